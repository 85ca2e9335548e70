"""Converts RDF/XML to N-Triples in Oxigraph, and throws the result away.

    python oxigraph_convert.py DUMP.rdf
"""
import os
import sys

import pyoxigraph as ox

with open(os.devnull, "wb") as nowhere:
    ox.serialize(ox.parse(path=sys.argv[1], format=ox.RdfFormat.RDF_XML), nowhere, ox.RdfFormat.N_TRIPLES)
