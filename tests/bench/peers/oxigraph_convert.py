"""Converts RDF/XML or JSON-LD to N-Triples in Oxigraph, and throws the result away.

    python oxigraph_convert.py DUMP.rdf|DUMP.jsonld
"""
import os
import sys

import pyoxigraph as ox

with open(os.devnull, "wb") as nowhere:
    ox.serialize(ox.parse(path=sys.argv[1]), nowhere, ox.RdfFormat.N_TRIPLES)
