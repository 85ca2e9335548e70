"""Writes a small corpus for each fuzz target:  seeds.py FOLDER"""
import bz2
import gzip
import json
import lzma
import pathlib
import sys

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "cli"))
from jsonld_samples import VALID  # noqa: E402
from packing import rar_of, tar_of, zip_of  # noqa: E402

LINES = [
    b'<a:s> <a:p> "x\\n\\u00e9\\uD83C\\uDF32"@en-GB <a:g> . # c\r\n_:b1 <a:p> "1"^^<a:t> _:g.\n',
    b'<a:s b> <a:\\u0070> <rel> .\njunk\n<a:s>\n <a:p> """x\ny""" ;\n a 1 .\n@prefix e: <e:> .\n',
    b"<a:s> <a:p> <<( <a:s> <a:p> <a:o> )>> .\n<a:g> {\n<a:s> <a:p> <a:o> }\n",
]
TURTLE = [
    b":s a :o, 'x' @en, \"\"\"a\"\\n.\n\"\"\" ; :p [ :q ( 1 -2.5 .5e3 true ) ], _:b1 .\nBASE <../d/>\n<base> = :a\\.b%20 .\n",
    b"PREFIX true: <t x>\nGRAPH :g { :s :p true:x . [] :p '''y'''^^:t }\n[] { }\n_:g { }\n{ :s :p 1.}\n@base <#> .",
]
ROOT = b'<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="a:" xml:lang="en" xml:base="b/">'
RDFXML = [
    b'<!DOCTYPE r:RDF [<!ENTITY e "a:"><!ENTITY f "<p>&e;</p>"><!ENTITY % p "<!ENTITY g \'x\'>">%p;<!ATTLIST C q CDATA "1">]>'
    + ROOT + b'<C r:about="&e;s">&f;<r:li r:resource="o" r:type="t"/></C>\n<!-- c --><?p i?><r:Description r:nodeID="n"/></r:RDF>',
    ROOT + b'<C r:ID="i"><p r:ID="j" r:parseType="Collection"><C/></p><p r:parseType="Literal"><b a="1">x</b></p></C>\n'
    b'<C><p r:parseType="Resource"><q r:datatype="t"><![CDATA[<]]>&#233;</q></p><p><C/></p></C></r:RDF>',
]
JSONLD = [json.dumps(document).encode() for document in VALID.values()]
OTHERS = [b"<!DOCTYPE html><html></html>", b'{"@context": {}}', b"$HDT", b"PREFIX a: <a:> SELECT *", b"<TriX></TriX>",
          b'<?xml version="1.0" encoding="ISO-8859-1"?>' + RDFXML[1], LINES[0].decode().encode("utf-16")]
FILES = {"a.nt": LINES[0], "d/b.ttl.gz": gzip.compress(TURTLE[0])}
CONTAINERS = [gzip.compress(LINES[0]) * 2, bz2.compress(LINES[0]) + bz2.compress(b"") + bz2.compress(LINES[1]),
              lzma.compress(LINES[0]), tar_of(FILES)[:3072], zip_of(FILES), rar_of(FILES), *OTHERS[-2:]]

for target, seeds in {"lines": LINES, "turtle": TURTLE, "rdfxml": RDFXML, "jsonld": JSONLD, "containers": CONTAINERS,
                      "sniffer": LINES + TURTLE + RDFXML + OTHERS + CONTAINERS}.items():
    folder = pathlib.Path(sys.argv[1], target)
    folder.mkdir(parents=True, exist_ok=True)
    options = b"\x11" if target in ("lines", "turtle", "rdfxml", "jsonld") else b""
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(options + seed)
