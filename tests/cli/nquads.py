"""Reads N-Quads and compares graphs, with none of lodgraph's code."""
import collections
import re

TERM = re.compile(r'<([^>]*)>|_:([^\s<"]*[^\s<".])|"((?:[^"\\]|\\.)*)"(?:@([-\w]+)|\^\^<([^>]*)>)?|(#.*)')
ESCAPE = re.compile(r"\\(?:u(.{4})|U(.{8})|(.))")
SHORT_ESCAPES = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f"}


def unescaped(text):
    return ESCAPE.sub(lambda m: SHORT_ESCAPES.get(m[3], m[3]) if m[3] else chr(int(m[1] or m[2], 16)), text)


def term_of(match):
    iri, label, text, language, datatype, _ = match.groups()
    if text is None:
        return ("blank", label) if iri is None else ("iri", unescaped(iri))
    return "literal", unescaped(text), (language or "").lower(), unescaped(datatype or "http://www.w3.org/2001/XMLSchema#string")


def parse(text):
    lines = (tuple(term_of(match) for match in TERM.finditer(line) if not match[6]) for line in re.split("[\r\n]", text))
    return [quad for quad in lines if quad]


def canonical(text):
    """The quads, with each blank node named after its surroundings. Equal for isomorphic graphs."""
    quads = set(parse(text))
    colours = {term: 0 for quad in quads for term in quad if term[0] == "blank"}
    for _ in range(min(len(colours), 30)):
        around = collections.defaultdict(list)
        for quad in quads:
            shape = hash(tuple(colours.get(term, term) for term in quad))
            for place, term in enumerate(quad):
                around[term].append((place, shape))
        colours = {term: hash(tuple(sorted(around[term]))) for term in colours}
    return len(colours), collections.Counter(tuple(colours.get(term, term) for term in quad) for quad in quads)
