"""`lodgraph connectivity`, against brute force."""
import collections
import csv
import itertools
import random
import subprocess

from definitions import ntriples
from harness import BUILD, CommandLineTest, triples
from overlap import KINDS, LINKS, Overlap, random_triples

SAME_AS = next(iter(LINKS))


class ConnectivityTest(CommandLineTest):
    def prepare(self, datasets, *words):
        files = (("--from-file", name, self.write(f"{number}.nt", ntriples(content))) for number, (name, content) in enumerate(datasets.items()))
        self.lodgraph("prepare", *itertools.chain(*files), *words)

    def random_cloud(self, seed, count, size, iris, *words):
        chance = random.Random(seed)
        datasets = {f"d{number}": random_triples(chance, chance.randint(1, size), iris) for number in range(count)}
        self.prepare(datasets, *words)
        return datasets

    def lattice(self, kind, min_common=1, min_level=1, max_level=99, words=()):
        done = self.lodgraph("connectivity", "lattice", *words, "--of", kind, "--min-common", min_common, "--min-level", min_level,
                             "--max-level", max_level, "--format", "csv")
        header, *rows = csv.reader(done.stdout.splitlines())
        self.assertEqual(header, ["of", "level", "common", "datasets"])
        self.assertEqual([(of, int(level)) for of, level, _, _ in rows], [(kind, len(row[3].split())) for row in rows])
        self.assertEqual(len({row[3] for row in rows}), len(rows))
        return {names: int(common) for _, _, common, names in rows}

    def test_the_lattice_is_that_of_the_definitions(self):
        for seed in range(6):
            datasets = self.random_cloud(seed, 6, 120, 30 + 20 * seed, *(["--keep-duplicates"] if seed % 2 else []))
            extra = random_triples(random.Random(-seed), 60, 200)
            options = [{}, {"exact_literals": True}, {"without_links": ["d1"], "extra_links": extra}][seed % 3]
            words = [[], ["--exact-literals"], ["--without-links", "d1", "--links", self.write("extra.nt", ntriples(extra))]][seed % 3]
            expected = Overlap(datasets, **options)
            for kind in KINDS:
                self.assertEqual(self.lattice(kind, words=words), expected.lattice(kind), (seed, kind))
                self.assertEqual(self.lattice(kind, 3, 3, 4, words), expected.lattice(kind, 3, 3, 4), (seed, kind))

    def test_more_than_64_datasets_and_the_best_of_each_level(self):
        expected = Overlap(self.random_cloud(1, 70, 40, 400))
        for kind in KINDS:
            whole = expected.lattice(kind, 2, 1, 3)
            self.assertEqual(self.lattice(kind, 2, 1, 3), whole, kind)
            best = self.lattice(kind, 2, 1, 3, ["--top", "7"])
            self.assertLessEqual(best.items(), whole.items())
            for level in (1, 2, 3):
                found, all_ = ([common for names, common in rows.items() if len(names.split()) == level] for rows in (best, whole))
                self.assertEqual(found, sorted(all_, reverse=True)[:7])
        self.assertEqual(len(self.lattice("properties", 1, 1, 70, ["--top", "1"])), max(map(len, expected.held["properties"].values())))

        endless = self.start("connectivity", "lattice", "--of", "properties", stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.assertIn("billions of rows", endless.stderr.readline())
        self.assertEqual(endless.stdout.readline().split(), ["of", "level", "common", "datasets"])
        self.assertNotIn("billions", self.lodgraph("connectivity", "lattice", "--max-level", "3").stderr)

    def test_discover_finds_the_best_partners(self):
        datasets = self.random_cloud(2, 8, 100, 150)
        expected = Overlap(datasets)
        for kind, merit in itertools.product(("entities", "triples"), ("common", "overlap", "coverage", "enrichment")):
            alone, *rows = self.records("connectivity", "discover", "d3", "--of", kind, "--by", merit, "--top", "2")
            self.assertEqual((alone["coverage"], alone["unique"]), (expected.lattice(kind)["d3"], list(expected.held[kind].values()).count({"d3"})))
            for row in rows:
                self.assertLessEqual(expected.merits(kind, "d3", row["datasets"].split()).items(), row.items())
            useful = [name for name in datasets if name != "d3" and expected.merits(kind, "d3", [name])[merit.replace("coverage", "enrichment")]]
            for size in (1, 2, 3):
                values = sorted(filter(None, (expected.merits(kind, "d3", partners)[merit] for partners in itertools.combinations(useful, size))), reverse=True)
                self.assertEqual([row[merit] for row in rows if row["partners"] == size], values[:2], (kind, merit, size))

    def test_lookup_and_groups(self):
        self.prepare({"a": [("<a:athens>", SAME_AS, "<b:athina>"), ("<a:athens>", "<p:name>", '"Athens"@en'), ("<a:plato>", "<p:born>", "<a:athens>")],
                      "b": [("<b:athina>", "<p:name>", '"ATHENS"'), ("<b:athina>", "<p:at>", "_:point")], "c": [("<c:x>", SAME_AS, "<c:y>")]})
        links = ("--links", self.write("more.ttl", f"<b:athina> {SAME_AS} <z:z> ."))
        self.assertEqual([list(row.values()) for row in self.records("connectivity", "lookup", "<z:z>", *links)], [
            ["entity", "<z:z>", None, None, "a b"],
            ["iri", "<a:athens>", None, None, "a"], ["iri", "<b:athina>", None, None, "a b"], ["iri", "<z:z>", None, None, ""],
            ["fact", "<a:athens>", "<p:name>", '"Athens"@en', "a b"], ["fact", "<b:athina>", "<p:at>", "_:point", "b"],
            ["fact", "<a:plato>", "<p:born>", "<a:athens>", "a"]])
        self.assertIn("property in 2 datasets", self.lodgraph("connectivity", "lookup", "<p:name>").stdout)
        self.assertIn("no chosen dataset has <z:z>", self.lodgraph("connectivity", "lookup", "<z:z>", status=1).stderr)
        self.assertEqual([list(row.values()) for row in self.records("connectivity", "groups", *links)],
                         [["entities", 3, "<a:athens>", "a more.ttl", "a b"], ["entities", 2, "<c:x>", "c", "c"]])

    def test_the_largest_of_many_groups(self):
        sizes = [2 + (number * number % 1009) // 1000 * (number % 7) for number in range(40_000)]
        self.prepare({name: [(f"<g:{number}>", SAME_AS, f"<g:{number}-{other}>") for number, size in enumerate(sizes) for other in range(1, size) if other % 2 == parity]
                      for name, parity in (("a", 1), ("b", 0))})
        expected = [[size, f"<g:{number}>", "a b" if size > 2 else "a"] for number, size in sorted(enumerate(sizes), key=lambda pair: -pair[1])]
        for top in 1, 5000:
            rows = [list(row.values()) for row in self.records("connectivity", "groups", "--top", top)]
            self.assertEqual(rows, [["entities", *row, row[-1]] for row in expected[:top]])

    def test_every_exported_table(self):
        datasets = self.random_cloud(3, 5, 200, 120)
        expected = Overlap(datasets)
        for least, words in ((1, []), (2, ["--shared-only"])):
            self.lodgraph("connectivity", "export", "-o", "out", *words)
            tables = {path.stem: [line.split("\t") for line in path.read_text().split("\n")[1:-1]] for path in (self.folder / "out").iterdir()}
            held = {kind: {key: names for key, names in expected.held[kind].items() if len(names) >= least} for kind in KINDS}

            def check(table, rows, read):
                self.assertTrue(tables[table] or table.endswith("catalog"))
                self.assertCountEqual(itertools.starmap(read, tables.pop(table)), rows, table)

            def elements(*terms):
                return tuple(map(expected.element, terms))

            for kind, table in zip(KINDS, ("entity", "property", "class", "literal")):
                check(f"{table}-index", held[kind].items(), lambda term, names: (expected.element(term), set(names.split())))
                if kind != "literals":
                    check(f"{table}-catalog", [(iri, group) for group in held[kind] if len(group) > 1 for iri in group], lambda iri, term: (iri, expected.element(term)))
            check("triple-index", held["triples"].items(), lambda s, p, o, names: (elements(s, p, o), set(names.split())))
            check("real-world-triples", [(triple, name) for triple, names in held["triples"].items() for name in names], lambda s, p, o, name: (elements(s, p, o), name))
            check("entity-triples", [(role, turned, names) for triple, names in held["triples"].items()
                                     for role, turned in (("subject", triple), ("object", triple[::-1])) if turned[0] in held["entities"]],
                  lambda entity, role, p, other, names: (role, elements(entity, p, other), set(names.split())))
            check("direct-counts", collections.Counter((kind, frozenset(names)) for kind in KINDS for names in held[kind].values()).items(),
                  lambda kind, count, names: ((kind, frozenset(names.split())), int(count)))
            iris = {(term, name) for name, content in datasets.items() for triple in content for term in triple if term[0] == "<"}
            linked = {(iri, name) for iri, name in iris if expected.kind(iri) == "entities" and len(expected.element(iri)) > 1}
            for table, counted in (("prefixes", iris), ("sameas-prefixes", linked)):
                check(table, collections.Counter((iri[1:iri.index("/", 8)], name) for iri, name in counted).items(), lambda prefix, name, count: ((prefix, name), int(count)))
            self.assertEqual(tables, {})
        self.write("out/class-index.tsv", "mine")
        self.assertIn("is in the way", self.lodgraph("connectivity", "export", "-o", "out", status=1).stderr)

    def test_the_index_is_kept_until_a_member_changes_or_it_is_damaged(self):
        def builds(*words):
            return "indexed" in self.lodgraph("connectivity", "lattice", *words).stderr

        self.lodgraph("prepare", "--from-file", "a", self.write("a.nt", triples(3)), "--from-file", "=b, c", self.write("b.nt", triples(2)))
        self.assertEqual([builds(), builds(), builds("a"), builds(), builds("--rebuild")], [True, False, True, False, True])
        self.assertEqual(self.lattice("triples", min_level=2), {"%3Db%2C%20c a": 2})
        self.lodgraph("prepare", "--from-file", "a", self.write("a.nt", triples(1)))
        self.assertEqual(self.lattice("triples", min_level=2), {"%3Db%2C%20c a": 1})
        self.assertEqual(len(list(self.folder.glob("connectivity/index-*"))), 2)

        for path in self.folder.glob("connectivity/*/direct-counts.0"):
            path.write_bytes(bytes(64) + path.read_bytes()[64:])
        self.assertIn("is damaged", self.lodgraph("connectivity", "lattice", status=1).stderr)
        self.assertTrue(builds())

    def test_an_index_stays_while_a_command_uses_it(self):
        self.lodgraph("prepare", *(word for name in "abcdefghijklmno" for word in ("--from-file", name, self.write("a.nt", triples(3)))))
        whole = self.lodgraph("connectivity", "lattice", "--format", "csv").stdout.encode()
        self.assertGreater(len(whole), 1 << 19)  # so that a pipe cannot take it all
        reader = self.start("connectivity", "lattice", "--format", "csv", stdout=subprocess.PIPE)
        first = reader.stdout.readline()
        (index,) = self.folder.glob("connectivity/index-*")
        for name in "abcde":
            self.lodgraph("connectivity", "build", name)
        self.assertTrue(index.exists())
        builder = self.start("connectivity", "build", "--rebuild", stderr=subprocess.PIPE)
        self.assertIn(b"waiting for another command that uses this index", builder.stderr.readline())
        self.assertEqual((first + reader.stdout.read(), reader.wait(), builder.wait()), (whole, 0, 0))

    def test_threads_and_memory_do_not_change_the_output(self):
        for seed, size in enumerate((300_000, 20_000, 3000)):
            self.tool(f"'{BUILD}/lodgen' member {size} {seed} > {seed}.nt")
            self.lodgraph("prepare", "--from-file", f"d{seed}", f"{seed}.nt")
        for folder, words in (("one", ("--threads-openmp", "1", "--memory", "1M")), ("five", ("--threads-openmp", "5"))):
            self.lodgraph("connectivity", "export", "--rebuild", "-o", folder, *words)
        self.tool("diff -r one five")
        self.assertEqual(self.lattice("triples", max_level=1)["d0"], (self.folder / "one/real-world-triples.tsv").read_text().count("\td0\n"))
