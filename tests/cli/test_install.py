"""The installed program, its man page and its completion."""
import subprocess

from harness import BUILD, CommandLineTest


class InstallTest(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.tool(f"cmake --install '{BUILD}' --prefix usr")

    def shell(self, script):
        return subprocess.run(["bash", "-c", script], cwd=self.folder, capture_output=True, text=True, check=True).stdout

    def test_it_runs_outside_the_checkout(self):
        self.assertIn('"m":37,', self.shell("usr/bin/lodgraph run usr/share/doc/lodgraph/docs/example.ttl --format json"))

    def test_it_brings_its_own_cxx_library(self):
        self.assertRegex(self.shell("ldd usr/bin/lodgraph"), r"libstdc\+\+\.so\.6 => \S*/usr/bin/\.\./lib/lodgraph/")

    def test_the_man_page_has_every_command_and_flag(self):
        page = (self.folder / "usr/share/man/man1/lodgraph.1").read_text().replace("\\-", "-")
        for phrase in (".SS lodgraph catalog import", "--ipfs-gateway", "--workspace", "lodgraph run dump.nt.gz"):
            self.assertIn(phrase, page)

    def test_completion(self):
        for typed, expected in {"lodgraph pre": "prepare", "lodgraph catalog res": "results", "lodgraph download --dry": "--dry-run",
                                "lodgraph run a.nt --format j": "json", "lodgraph analysis --features pag": "pagerank"}.items():
            words = typed.split()
            self.assertEqual(self.shell(f"source usr/share/bash-completion/completions/lodgraph; COMP_WORDS=({typed}); COMP_CWORD={len(words) - 1};"
                                        f"_lodgraph lodgraph {words[-1]} {words[-2]}; echo ${{COMPREPLY[@]}}"), expected + "\n")
