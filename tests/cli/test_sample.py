"""`lodgraph sample`."""
import collections
import itertools

from harness import CommandLineTest, generated, triples


class SampleTest(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.lodgraph("prepare", "--from-file", "x", self.write("x.nt", generated("lexicon", 6000)))
        self.whole = self.triples_of("x")

    def triples_of(self, name):
        return {tuple(line[:-2].split(" ", 2)) for line in self.lodgraph("export", name, "--to", "ntriples").stdout.splitlines()}

    def sample(self, *words):
        self.lodgraph("sample", "x", "--as", "s", *words)
        return self.triples_of("s")

    def test_sizes_are_exact_and_samples_nested_and_seeded(self):
        for method in ("--edges", "--walk", "--forest-fire", "--subjects"):
            self.lodgraph("sample", "x", method, "0.5,10%", "1", "--as", "s")
            small, half, whole = (self.triples_of(f"s-{fraction}") for fraction in (0.1, 0.5, 1))
            self.assertEqual([len(small), len(half)], [int(len(self.whole) * fraction + 0.5) for fraction in (0.1, 0.5)], method)
            self.assertTrue(small < half < whole == self.whole, method)
            self.assertEqual(self.sample(method, "0.1", "--threads-openmp", "3"), small)
            self.assertNotEqual(self.sample(method, "0.1", "--seed", "2"), small)

    def test_each_method_keeps_what_it_should(self):
        def components(method):
            self.sample(method, "0.2")
            return self.records("analysis", "--from-file", "s", "--features", "weak_components")[0]["weak_components"]

        self.assertLess(3 * max(components("--walk"), components("--forest-fire")), components("--edges"))
        induced = self.sample("--vertices", "0.4")
        kept = {term for s, _, o in induced for term in (s, o)}
        self.assertEqual(induced, {(s, p, o) for s, p, o in self.whole if s in kept and o in kept})
        described = self.sample("--subjects", "0.3")
        subjects = {s for s, _, _ in described} | {o for _, _, o in described if o.startswith("_:")}
        self.assertEqual(described, {triple for triple in self.whole if triple[0] in subjects})

    def test_blank_nodes_in_cycles_are_described_too(self):
        self.lodgraph("prepare", "--from-file", "x", self.write("x.ttl", "<a:a> <a:p> _:z . _:z <a:p> 2 . _:x <a:p> _:y, 1 . _:y <a:p> _:x . _:s <a:p> _:s ."))
        self.assertEqual(self.sample("--subjects", "1"), self.triples_of("x"))

    def test_every_edge_is_as_likely(self):
        self.lodgraph("prepare", "--from-file", "x", self.write("x.nt", triples(4)))
        counts = collections.Counter(frozenset(self.sample("--edges", "0.5", "--seed", seed)) for seed in range(60))
        self.assertEqual(len(counts), 6)
        self.assertLess(sum((count - 10) ** 2 / 10 for count in counts.values()), 20.5)  # χ² at 99.9%

    def test_a_sample_is_a_dataset_like_any_other_and_can_be_compared(self):
        rows = {row.pop("measure"): row for row in self.records("sample", "x", "--edges", "0.3", "--as", "s", "--compare", "--features", "all")}
        again = self.measure("-", "--features", "all", stdin=self.lodgraph("export", "s", "--to", "ntriples").stdout)
        for name in ("n", "m", "predicates", "gini_coefficient", "weak_components"):
            self.assertEqual(rows[name]["s"], again[name])
        self.assertEqual(rows["m"]["x"], len(self.whole))
        degrees = [collections.Counter(term for s, _, o in self.triples_of(name) for term in (s, o)).values() for name in "xs"]
        shares = [[sum(degree <= most for degree in own) / len(own) for own in degrees] for most in set(itertools.chain(*degrees))]
        self.assertAlmostEqual(rows["ks_distance_degree"]["s"], max(abs(a - b) for a, b in shares))
        self.assertIn("up to date", self.lodgraph("prepare", "--from-db").stderr)

    def test_no_other_dataset_is_replaced(self):
        self.sample("--edges", "0.5")
        self.assertIn("it is no sample", self.lodgraph("sample", "s", "--edges", "0.5", "--as", "x", status=1).stderr)
        for words in (("--edges", "2"), ("--edges", "0.5", "--walk", "0.5"), ()):
            self.lodgraph("sample", "x", "--as", "t", *words, status=2)
        self.assertEqual(self.triples_of("x"), self.whole)
        self.write("dumps/lodcc/data.edgelist.csv", "1 2 3\n")
        self.assertIn("it is no sample", self.lodgraph("sample", "x", "--edges", "0.5", "--as", "lodcc", status=1).stderr)

    def test_the_name_may_follow_the_fractions(self):
        self.lodgraph("sample", "--edges", "0.5", "x", "--as", "t")
        self.assertEqual(self.triples_of("t"), self.sample("--edges", "0.5"))
        self.lodgraph("sample", "--edges", "0.5", "--as", "t", status=2)

    def test_a_sample_that_fails_is_not_listed(self):
        self.assertIn("leaves no edge", self.lodgraph("sample", "x", "--vertices", "0.0001", "--as", "s", status=1).stderr)
        self.assertEqual([row["name"] for row in self.records("catalog", "list")], ["x"])
