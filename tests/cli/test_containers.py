"""Compressions and archives: whole, nested, joined, damaged and hostile."""
import bz2
import gzip
import io
import lzma
import random
import subprocess
import tarfile
import zipfile

from harness import CommandLineTest, generated, triples
from packing import rar_of, tar_of, zip_of


def through(*command):
    return lambda data: subprocess.run(command, input=data, capture_output=True, check=True).stdout


COMPRESSORS = {"gz": gzip.compress, "bz2": lambda data: bz2.compress(data, 1), "xz": lambda data: lzma.compress(data, preset=0),
               "zst": through("zstd", "-c"), "lz4": through("lz4", "-c")}
DUMP = triples(12_000).encode()


def flipped(data, offset):
    return data[:offset] + bytes([data[offset] ^ 4]) + data[offset + 1:]


class CompressionTest(CommandLineTest):
    def test_the_content_decides_the_compression(self):
        rare = {"lzma": lambda data: lzma.compress(data, lzma.FORMAT_ALONE, preset=0), "Z": through("compress", "-c"),
                "old": through("lz4", "-lc"), "long": through("zstd", "--long=29", "-c")}
        for name, compress in (COMPRESSORS | rare).items():
            self.assertEqual(self.converted(self.write("dump", compress(DUMP))), DUMP.decode(), name)

    def test_every_member_of_a_joined_file_is_read(self):
        for name, compress in COMPRESSORS.items():
            joined = compress(DUMP[:1000]) + compress(b"") + b"\0" * 512 + compress(DUMP[1000:]) + b"\0\0\0\0\n"
            self.assertEqual(self.converted(self.write("dump", joined)), DUMP.decode(), name)

    def test_garbage_between_or_after_members_is_never_taken_for_the_end(self):
        for compress in COMPRESSORS.values():
            for rest in (b"garbage", b"garbage" + compress(DUMP)):
                self.assert_fails(self.write("dump", compress(triples(3).encode()) + rest), "followed by bytes", "--allow-partial")

    def test_a_file_cut_anywhere_fails(self):
        for name, compress in COMPRESSORS.items():
            packed = compress(DUMP)
            for size in (len(packed) - 1, len(packed) - 5, len(packed) // 2, 12):
                self.assert_fails(self.write(f"a.nt.{name}", packed[:size]), f"a.nt.{name}", "cut short", "--allow-partial")
            self.assert_fails(self.write(f"a.nt.{name}", b""), "cut short")

    def test_checksums_are_verified(self):
        for name, offset in {"gz": -6, "bz2": -3, "xz": -30, "zst": -2, "lz4": -2}.items():
            packed = COMPRESSORS[name](DUMP)
            self.assert_fails(self.write("dump", flipped(packed, len(packed) + offset)), "hecksum")
        self.assert_fails(self.write("dump", flipped(COMPRESSORS["bz2"](DUMP), 11)), "checksum")
        packed = gzip.compress(tar_of({"a.nt": DUMP}))
        self.assert_fails(self.write("a.tar.gz", flipped(packed, len(packed) - 6)), "checksum")

    def test_allow_partial_keeps_what_was_read_and_says_so(self):
        self.write("d/1.nt.gz", gzip.compress(DUMP)[:20_000])
        self.write("d/2.nt", triples(1, 50_000))
        self.lodgraph("prepare", "--from-file", "x", "d", "--allow-partial")
        (record,) = self.records("analysis", "--from-file", "x")
        self.assertEqual((record["complete"], record["rejected"]), (False, 0))
        self.assertEqual(self.lodgraph("export", "x", "--to", "ntriples").stdout, triples(record["m"] - 1) + triples(1, 50_000))
        self.assertGreater(record["m"], 2000)

    def test_bzip2_blocks_are_decoded_on_any_number_of_threads(self):
        dump = generated("encyclopedia", 8000)
        self.write("a.bz2", bz2.compress(dump, 1))
        for threads in (1, 5):
            self.lodgraph("unpack", "a.bz2", "-o", threads, "--threads-openmp", threads)
            self.assertEqual((self.folder / f"{threads}/a").read_bytes(), dump)

    def test_a_randomised_bzip2_block_is_read(self):
        """Old compressors write such blocks. Randomising changes nothing in the first 600 bytes."""
        packed = bytearray(bz2.compress(triples(3).encode()))
        packed[14] |= 0x80
        self.assert_counts(self.write("a.nt.bz2", bytes(packed)), m=3)

    def test_a_bzip2_block_may_hold_the_mark_of_a_block(self):
        """A block lists the bytes that it uses in bit maps, and these bytes make the maps spell the mark."""
        used = [16 * group + bit for group, bits in {2: 0x5926, 3: 0x5359, 7: 1, 9: 1, 15: 1}.items()
                for bit in range(16) if bits << bit & 0x8000]
        chance = random.Random(1)
        data = b"".join(bytes(chance.sample(used, len(used))) for _ in range(15_000))
        packed = bz2.compress(data, 1)
        self.assertEqual(f"{int.from_bytes(packed, 'big'):b}".count(f"{0x314159265359:048b}"), 6)
        self.lodgraph("unpack", self.write("a.bz2", packed), "-o", "out")
        self.assertEqual((self.folder / "out/a").read_bytes(), data)


class ArchiveTest(CommandLineTest):
    FILES = {"b/größe.nt": triples(2), "a.nt": triples(900, 2)}

    def archives(self):
        for name, content in self.FILES.items():
            self.write(name, content)
        self.tool("LC_ALL=C.UTF-8 7z a a.7z b a.nt && LC_ALL=C.UTF-8 7z a -mm=Deflate64 d64.zip b a.nt && "
                  "tar --format=v7 -cf v7.tar b a.nt && zip -qr -fz z64.zip b a.nt")
        made = {name: (self.folder / name).read_bytes() for name in ("a.7z", "d64.zip", "v7.tar", "z64.zip")}
        return made | {"tar": tar_of(self.FILES), "zip": zip_of(self.FILES), "rar": rar_of(self.FILES)}

    def test_every_kind_is_read_alone_nested_and_from_a_pipe(self):
        for name, archive in self.archives().items():
            with self.subTest(name):
                self.assert_counts(self.write("alone", archive), m=902)
                self.assert_counts(self.write("nested", gzip.compress(tar_of({"inner": archive}))), m=902)
                self.assertEqual(self.measure("-", stdin=archive)["m"], 902)
                self.assertEqual({row["path"] for row in self.records("unpack", "alone", "--list")}, set(self.FILES))

    def test_a_cut_or_corrupt_archive_fails(self):
        for name, archive in self.archives().items():
            with self.subTest(name):
                self.assert_fails(self.write("a", archive[:len(archive) // 2]), "cut short")
                if "tar" not in name:
                    self.assert_fails(self.write("a", flipped(archive, len(archive) // 2)), "--allow-partial")
        stored = zip_of(self.FILES, zipfile.ZIP_STORED)
        self.assert_fails(self.write("a.zip", stored.replace(b"/s500>", b"/S500>")), "a.zip/a.nt", "checksum")

    def test_a_tar_cut_between_entries_fails_and_joined_tars_are_read(self):
        self.assert_fails(self.write("a.tar", tar_of({"1.nt": triples(1), "2.nt": triples(1, 1)})[:1024]), "cut short")
        self.assert_counts(self.write("a.tar", tar_of({"1.nt": triples(1)}) + tar_of({"2.nt": triples(1, 1)})), m=2)

    def test_an_encrypted_archive_says_so(self):
        self.write("a.nt", triples(5))
        self.tool("zip -q -P secret a.zip a.nt && 7z a -psecret a.7z a.nt")
        for name in ("a.zip", "a.7z"):
            self.assert_fails(name, "encrypted")

    def test_an_archive_keeps_its_order_and_a_folder_goes_by_name(self):
        for name, content in self.FILES.items():
            self.write(f"d/{name}", content)
        (self.folder / "d/b/loop").symlink_to("..")
        self.assertEqual(self.converted(self.write("a.zip", zip_of(self.FILES))), triples(902))
        self.assertEqual(self.converted("d"), triples(900, 2) + triples(2))

    def test_eight_levels_are_read_and_nine_refused(self):
        archive = triples(1)
        for _ in range(8):
            archive = zip_of({"inner": archive})
        self.assert_counts(self.write("a.zip", archive), m=1)
        self.assert_fails(self.write("a.zip", zip_of({"inner": archive})), "more than 8 levels")

    def test_many_small_files(self):
        files = {f"{number % 97}/{number}.nt": f"_:x <a:p> <a:o{number}> .\n" for number in range(20_000)}
        self.assert_counts(self.write("a.zip", zip_of(files, zipfile.ZIP_STORED)), n=40_000, m=20_000)

    def test_members_are_chosen_by_globs_which_are_remembered(self):
        self.write("a.tar", tar_of({"x/a.nt.gz": gzip.compress(triples(1).encode()), "x/b.ttl": triples(2, 1),
                                    "old/c.zip": zip_of({"c.nt": triples(4, 3)})}))
        for words, edges in {("--include", "*.nt"): 5, ("--include", "b.ttl", "--include", "c.zip"): 6, ("--exclude", "old"): 3,
                             ("--include", "x/*", "--exclude", "*.gz"): 2}.items():
            self.assert_counts("a.tar", *words, m=edges)
        for words, edges in ((("--exclude", "old/"), 3), ((), 3), (("--include", "*.ttl"), 2), (("--exclude", "", "--include", ""), 7)):
            self.assertIn(f"and {edges} edges", self.lodgraph("prepare", "--from-file", "x", "a.tar", *words).stderr)

    def test_unpack_lists_each_member_with_its_syntax(self):
        files = {"a": triples(1), "b.txt": "@prefix a: <a:> . a:g { }", "c.nq.gz": gzip.compress(b"<a:s> <a:p> <a:o> <a:g> ."),
                 "README": "Hello"}
        listed = self.records("unpack", self.write("a.zip", zip_of(files)), "--list")
        self.assertEqual([(row["path"], row["syntax"], row["bytes"]) for row in listed],
                         [("a", "ntriples", 55), ("b.txt", "trig", 25), ("c.nq.gz", "nquads", 25), ("README", None, 5)])

    def test_unpack_stays_inside_its_folder_and_replaces_nothing(self):
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w") as archive:
            link = tarfile.TarInfo("link")
            link.type, link.linkname = tarfile.SYMTYPE, ".."
            archive.addfile(link)
        names = ["../up.nt", f"{self.folder}/absolute.nt", "link/through.nt", "there/through.nt", "..\\back.nt", "mine.nt"]
        self.write("a.tar", buffer.getvalue() + tar_of(dict.fromkeys(names, triples(1))))
        self.write("out/mine.nt", "mine")
        (self.folder / "out/there").symlink_to("..")
        for _ in range(2):
            self.lodgraph("unpack", "a.tar", "-o", "out")
            self.assertCountEqual(self.files(), ["a.tar", "out/up.nt", f"out{self.folder}/absolute.nt", "out/link/through.nt",
                                                 "out/there~2/through.nt", "out/back.nt", "out/mine.nt", "out/mine~2.nt"])
        self.assertEqual((self.folder / "out/mine.nt").read_text(), "mine")
