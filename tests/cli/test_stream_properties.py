"""What `stream` maintains equals recomputing each window."""
import collections
import random

from harness import CommandLineTest
from streams import TYPE, Window, closure, in_functional_syntax, in_turtle, iri, moment, spelled

PROPERTIES, CLASSES = [iri(name) for name in "pqr"], [iri(name) for name in "ABC"]


def any_triple(chance, nodes=7):
    subject, other = (iri(f"n{chance.randrange(nodes)}") for _ in range(2))
    return (subject, TYPE, chance.choice(CLASSES)) if chance.random() < 0.15 else (subject, chance.choice(PROPERTIES), other)


def any_events(chance, count=25):
    time, events = chance.randrange(-50, 1000), []
    for _ in range(count):
        time += chance.choice([0, 1, 1, 2, 3, 5, 8, 40])
        events.append((time, [any_triple(chance) for _ in range(chance.randrange(4))]))
    return events


def any_axiom(chance):
    def link(may_be_inverse=True):
        return chance.choice(PROPERTIES), may_be_inverse and chance.random() < 0.25

    return chance.choice([
        ("SubObjectPropertyOf", link(), link()), ("SubObjectPropertyOf", link(), link(), link()), ("SubObjectPropertyOf", link(), link(), link(), link()),
        ("TransitiveObjectProperty", link()), ("TransitiveObjectProperty", link()), ("SymmetricObjectProperty", link()),
        ("InverseObjectProperties", link(False), link(False)), ("SubClassOf", *chance.sample(CLASSES, 2)),
        ("ObjectPropertyDomain", link(), chance.choice(CLASSES)), ("ObjectPropertyRange", link(), chance.choice(CLASSES))])


def any_window(chance, origin=0):
    return Window(chance.randrange(1, 30), chance.randrange(1, 12), origin)


def closes_of(windows, events):
    first, last = min(seconds for seconds, _ in events), max(seconds for seconds, _ in events)
    return sorted({close for window in windows for close in window.closes(first, last)})


def expected_rows(operator, closes, rows_at):
    rows, before = [], collections.Counter()
    for close in closes:
        now = collections.Counter(rows_at(close))
        shown = {"RSTREAM": now, "ISTREAM": now - before, "DSTREAM": before - now}[operator]
        rows, before = rows + [(moment(close), *row) for row in shown.elements()], now
    return sorted(rows)


class Recomputed(CommandLineTest):
    def rows(self, query, *words):
        lines = self.lodgraph("stream", self.write("q.rspql", query), "--format", "tsv", *words).stdout.splitlines()[1:]
        return sorted(tuple(line.split("\t")) for line in lines)

    def stream(self, chance, name, events):
        return self.write(name, spelled(events, chance.choice(["trig", "nq"]), chance.random() < 0.5, chance.choice([0, 330, -480])))

    def test_reasoning(self):
        for seed in range(120):
            chance = random.Random(seed)
            events, axioms = any_events(chance), [any_axiom(chance) for _ in range(chance.randrange(1, 5))]
            windows = [any_window(chance) for _ in range(chance.choice([1, 1, 2]))]
            static = [any_triple(chance) for _ in range(chance.choice([0, 0, 4]))]
            words = ["--input", self.stream(chance, "in", events)]
            if static:
                self.write("static.nt", "".join(f"{' '.join(triple)} .\n" for triple in static))
                if seed % 2:
                    self.lodgraph("prepare", "--from-file", "static", "static.nt")
                words += ["--static-dataset", "static"] if seed % 2 else ["--static", "static.nt"]
            as_rdf = seed % 3 == 0
            words += ["--ontology", self.write("ontology.ttl", in_turtle(axioms))] if as_rdf else []
            operator, only = chance.choice(["RSTREAM", "ISTREAM", "DSTREAM"]), chance.choice([None, TYPE, *PROPERTIES])
            query = (("" if as_rdf else in_functional_syntax(axioms)) + f"SELECT {operator} ?s ?o {'' if only else '?p'} "
                     + "".join(window.clause(f"w{n}", "in") for n, window in enumerate(windows)) + f"{{ ?s {only or '?p'} ?o }}")

            def rows_at(close):
                triples = closure(static + [triple for window in windows for triple in window.content(events, close)], axioms)
                return [(s, o) if only else (s, o, p) for s, p, o in triples if only in (None, p)]

            self.assertEqual(self.rows(query, *words), expected_rows(operator, closes_of(windows, events), rows_at), f"seed {seed}")

    def test_what_given_vertices_reach(self):
        p, n0, n1 = PROPERTIES[0], iri("n0"), iri("n1")
        for seed in range(60):
            chance = random.Random(seed)
            events, window = any_events(chance), any_window(chance)
            axioms = [("TransitiveObjectProperty", (p, False)), *(any_axiom(chance) for _ in range(seed % 3))]
            static = [any_triple(chance) for _ in range(chance.choice([1, 8]))]
            self.write("static.nt", "".join(f"{' '.join(triple)} .\n" for triple in static))
            patterns = chance.sample([(n0, "?x"), (n1, "?x"), ("?x", n0), ("?x", n1)], chance.choice([1, 2]))
            query = (in_functional_syntax(axioms) + "SELECT RSTREAM ?x " + window.clause("w", "in")
                     + "{" + " UNION ".join(f"{{ {s} {p} {o} }}" for s, o in patterns) + "}")

            def rows_at(close):
                pairs = [(s, o) for s, own, o in closure(static + list(window.content(events, close)), axioms) if own == p]
                return [(o if first == s else s,) for s, o in pairs for first, last in patterns if first == s or last == o]

            rows = self.rows(query, "--input", self.stream(chance, "in", events), "--static", "static.nt")
            self.assertEqual(rows, expected_rows("RSTREAM", closes_of([window], events), rows_at), f"seed {seed}")

    def test_two_streams_and_late_events(self):
        for seed in range(80):
            chance = random.Random(seed)
            origin, lateness = chance.randrange(100), chance.choice([0, 0, 3, 10])
            windows, words, admitted = [any_window(chance, origin) for _ in range(2)], [], []
            timely = []  # for a window on any stream
            for name, window in zip("ab", windows):
                events = [(seconds % 300 - chance.choice([0, 0, 0, 2, 9]), triples) for seconds, triples in any_events(chance)]
                words += ["--input", f":{name}={self.stream(chance, name, events)}"]
                passed = [max(time for time, _ in events[:number + 1]) - lateness for number in range(len(events))]
                admitted.append([event for event, time in zip(events, passed) if window.first_close_from(event[0]) >= time])
                timely += [event for event, time in zip(events, passed) if min(other.first_close_from(event[0]) for other in windows) >= time]
            operator = chance.choice(["RSTREAM", "ISTREAM", "DSTREAM"])
            query = (f"REGISTER STREAM :out AS SELECT {operator} ?x {windows[0].clause('v', 'a')} {windows[1].clause('w', 'b')}"
                     "WHERE { WINDOW :v { ?x :p ?y } OPTIONAL { WINDOW :w { ?y :q ?z } } }")

            def rows_at(close):
                one, other = (set(window.content(events, close)) for window, events in zip(windows, admitted))
                return [(s,) for s, p, o in one if p == iri("p") for _ in range(max(1, sum(triple[:2] == (o, iri("q")) for triple in other)))]

            self.assertEqual(self.rows(query, *words, "--origin", moment(origin), "--lateness", f"PT{lateness}S"),
                             expected_rows(operator, closes_of(windows, timely), rows_at), f"seed {seed}")

    def test_terms_that_are_forgotten_and_come_again(self):
        chance, window = random.Random(1), Window(25, 10)
        names = [iri("x" * 60 + str(number)) for number in range(6000)]
        events = [(time, [(chance.choice(names), iri("p"), chance.choice(names)) for _ in range(10)]) for time in range(1500)]
        query = f"SymmetricObjectProperty(:p) SELECT ISTREAM ?s ?o {window.clause('w', 'in')} {{ ?s :p ?o }}"
        self.assertEqual(self.rows(query, "--input", self.stream(chance, "in", events)), expected_rows(
            "ISTREAM", closes_of([window], events), lambda close: {pair for s, _, o in window.content(events, close) for pair in ((s, o), (o, s))}))

    def test_measures_are_those_of_each_window_as_a_dump(self):
        chance, window = random.Random(3), Window(20, 8)
        events = any_events(chance, 40)
        for words in ("--features", "all"), ("--features", "degree", "--without-predicate", "rdf:type", "--engine", "igraph"):
            records = self.records("stream", "--range", "PT20S", "--step", "8s", "--input", self.stream(chance, "in", events), *words)
            self.assertEqual([record.pop("time") for record in records], [moment(close) for close in closes_of([window], events)])
            contents = [window.content(events, close) for close in closes_of([window], events)]
            dumps = [self.write(f"{n}.nt", "".join(f"{' '.join(triple)} .\n" for triple in triples)) for n, triples in enumerate(contents) if triples]
            expected = iter(self.records("run", *dumps, *words))
            for record, triples in zip(records, contents):
                self.assertLessEqual(record.items(), next(expected).items()) if triples else self.assertEqual((record["n"], record["max_degree"]), (0, None))
