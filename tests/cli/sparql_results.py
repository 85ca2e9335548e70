"""Reads SPARQL results in each of their forms into rows of terms, with none of lodgraph's code."""
import collections
import json
import xml.etree.ElementTree as xml

XSD = "http://www.w3.org/2001/XMLSchema#"
RESULTS = "{http://www.w3.org/2005/sparql-results#}"
RESULT_SET = "http://www.w3.org/2001/sw/DataAccess/tests/result-set#"


def term(kind, text, language, datatype):
    if kind in ("uri", "bnode"):
        return ("iri" if kind == "uri" else "blank"), text
    return "literal", text or "", (language or "").lower(), datatype or XSD + "string"


def from_json(text):
    """A boolean, or a list of dicts."""
    document = json.loads(text)
    if "boolean" in document:
        return document["boolean"]
    return [{name: term(cell["type"], cell["value"], cell.get("xml:lang"), cell.get("datatype")) for name, cell in row.items()}
            for row in document["results"]["bindings"]]


def from_xml(text):
    root = xml.fromstring(text)
    if (boolean := root.find(RESULTS + "boolean")) is not None:
        return boolean.text == "true"
    return [{binding.get("name"): term(cell.tag.removeprefix(RESULTS), cell.text, cell.get("{http://www.w3.org/XML/1998/namespace}lang"), cell.get("datatype"))
             for binding in row for cell in binding} for row in root.iter(RESULTS + "result")]


def descriptions(triples):
    about = collections.defaultdict(lambda: collections.defaultdict(list))
    for subject, predicate, value in triples:
        about[subject][predicate[1].rpartition("#")[2]].append(value)
    return about


def from_rdf(triples):
    """None if the graph is no result set."""
    about = descriptions(triples)
    root = next((node for node in about.values() if ("iri", RESULT_SET + "ResultSet") in node["type"]), None)
    if root is None or root["boolean"]:
        return root and root["boolean"][0][1] == "true"
    rows = sorted((about[row] for row in root["solution"]), key=lambda row: [int(index[1]) for index in row["index"]])
    return [{about[cell]["variable"][0][1]: about[cell]["value"][0] for cell in row["binding"]} for row in rows]


def comparable(rows):
    """Numbers go by their type and value, and blank nodes by how often they occur."""
    uses = collections.Counter(cell for row in rows for cell in row.values())

    def plain(cell):
        if cell[0] == "literal" and cell[3].removeprefix(XSD) in ("integer", "decimal", "float", "double"):
            return cell[3], f"{float(cell[1]):.12g}"
        return ("blank", uses[cell]) if cell[0] == "blank" else cell

    return [sorted((name, plain(cell)) for name, cell in row.items()) for row in rows]
