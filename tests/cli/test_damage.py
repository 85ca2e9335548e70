"""Stored files with a flipped bit or a lost end: a command gives the undamaged answer, or fails and names the file."""
import struct

from mishaps import TIME, MishapTest

DATABASE = "lodgraph.db"


def flipped(content, offset):
    return content[:offset] + bytes([content[offset] ^ 1]) + content[offset + 1:]


class DamageTest(MishapTest):
    statements = 1000

    def answer(self, done):
        return TIME.sub(b"", done.stdout.encode()).decode()

    def assert_noticed(self, name, damages, *commands, named=None):
        """`damages` has the file's content under a description of each."""
        self.reset()
        answers = [self.answer(self.lodgraph(*words)) for words in commands]
        for damage, content in damages.items():
            with self.subTest(name, damage=damage):
                self.reset()
                for words, answer in zip(commands, answers):
                    self.write(name, content)
                    done = self.lodgraph(*words, status=None)
                    if done.returncode == 0:
                        self.assertTrue(self.answer(done) == answer, f"{words} gave another answer: {done.stderr}")
                    else:
                        self.assertEqual(done.returncode, 1, f"{words}: {done.stderr}")
                        self.assertIn(named or name, done.stderr, words)

    def stored(self, name):
        return (self.outside / "kept" / name).read_bytes()

    def damages(self, content, **parts):
        """A flip and a cut in each part, which is a range of offsets."""
        found = {}
        for part, offsets in parts.items():
            if offsets:
                offset = self.random.choice(offsets)
                found |= {f"flip at {offset} in {part}": flipped(content, offset), f"cut at {offset} in {part}": content[:offset]}
        return found

    def damaged_sections(self, name):
        content = self.stored(name)
        sections = [struct.unpack_from("<QQ", content, 48 + 24 * number) for number in range(8)]
        return {"empty": b""} | self.damages(content, magic=range(8), version=range(8, 12), header=range(12, 248), checksums=range(len(content))[-8:],
                                            **{f"section {number}": range(start, start + size) for number, (start, size) in enumerate(sections)})

    def test_a_prepared_graph(self):
        name = "dumps/b/graph.lodgraph"
        damages, export = self.damaged_sections(name), ("export", "b", "--to", "ntriples")
        flips = {damage: damages.pop(damage) for damage in list(damages) if damage.startswith("flip") and "section" in damage}
        self.assert_noticed(name, damages, export)
        self.assert_noticed(name, flips, export, ("query", "b", self.outside / "all.rq"),
                            ("analysis", "--from-db", "b", "--recompute", "--format", "json"),
                            ("sample", "b", "--edges", 0.5, "--as", "half", "--compare"), ("connectivity", "lattice", "a", "b", "--rebuild"))

    def test_prepare_mends_a_damaged_graph(self):
        name = "dumps/b/graph.lodgraph"
        self.write(name, flipped(self.stored(name), 5000))
        self.lodgraph("prepare", "--from-db", "b", "--overwrite-nt")
        self.assertTrue((self.folder / name).read_bytes() == self.stored(name))

    def test_a_query_index(self):
        name = "dumps/b/query-index.lodgraph"
        self.assert_noticed(name, self.damaged_sections(name), ("query", "b", self.outside / "all.rq"),
                            ("query", "b", min((self.outside / "kept/queries").glob("*.rq"))))

    def test_a_connectivity_index(self):
        entity = (self.outside / "b.nt").read_text().split()[0]
        for name in [name for name in self.files() if name.startswith("connectivity/index-")]:
            content = self.stored(name)
            self.assert_noticed(name, self.damages(content, file=range(len(content))),
                                ("connectivity", "lattice", "a", "b"), ("connectivity", "groups", "a", "b"),
                                ("connectivity", "lookup", entity, "a", "b"), named=name.rpartition("/")[0])

    def test_the_web_cache(self):
        self.serve_pages("old")
        walk = ("walk", self.site.root + "/0", "--web", "--path", f"<{self.site.root}/next>*/<{self.site.root}/text>|<{self.site.root}/next>*", "--delay", 0)
        name = next(name for name in self.files() if name.endswith(".trig") and f"/1> <{self.site.root}/text>".encode() in self.stored(name))
        content = self.stored(name)
        first, second, _ = map(len, content.split(b"\n", 2))
        damages = self.damages(content, checksum=range(first), record=range(first + 1, first + second), graph=range(first + second + 2, len(content)))
        self.assert_noticed(name, damages, walk)
        self.write(name, flipped(content, len(content) - 9))
        self.assertIn(name, self.lodgraph(*walk, "--offline", status=None).stderr)

    def test_a_download(self):
        name = next(name for name in self.files() if name.endswith("/remote.nt"))
        content = self.stored(name)
        self.site.serve("/remote.nt", content)
        damages = {"flip in a term": flipped(content, content.index(b"s7>")), "cut after a line": content[:content.index(b"\n", 500) + 1]}
        expected = self.converted(name)
        for damage, damaged in damages.items():
            with self.subTest(damage):
                self.reset()
                self.write(name, damaged)
                done = self.lodgraph("prepare", "--from-db", "remote", status=None)
                if done.returncode == 0:
                    self.assertTrue(self.lodgraph("export", "remote", "--to", "ntriples").stdout == expected, "the graph is not the dump's")
                else:
                    self.assertIn("remote.nt", done.stderr)

    def assert_noticed_in_database(self, damages):
        self.assert_noticed(DATABASE, damages, ("catalog", "list"), ("catalog", "results"), ("analysis", "--from-db", "a", "--format", "json"))

    def test_the_header_of_the_database(self):
        content = self.stored(DATABASE)
        fields = {"magic": 3, "page size": 16, "pages": 31, "schema version": 63, "application": 70}
        self.assert_noticed_in_database({f"flip in {field}": flipped(content, offset) for field, offset in fields.items()})

    def test_a_database_that_is_cut_short(self):
        content = self.stored(DATABASE)
        self.assert_noticed_in_database({f"cut at {size}": content[:size] for size in (0, 50, 4096, len(content) // 2, len(content) - 4096, len(content) - 100)})

    def test_the_pages_of_the_database(self):
        content = self.stored(DATABASE)
        self.assert_noticed_in_database({f"zeros at {start}": content[:start] + bytes(4096) + content[start + 4096:]
                                         for start in range(4096, len(content), 4096)})

    def test_the_values_in_the_database(self):
        content, (row,) = self.stored(DATABASE), self.records("catalog", "results", "a")
        values = {"a result": struct.pack(">d", row["mean_degree"]), "a measure's name": b"h_index_u",
                  "a graph's checksum": row["graph_checksum"].encode(), "a graph's counts": b'"statements":%d' % row["statements"]}
        self.assert_noticed_in_database({f"flip in {what}": content.replace(value, flipped(value, len(value) - 1)) for what, value in values.items()})
