"""Converts RDF/XML to N-Triples in Oxigraph, and throws the result away.

    python oxigraph_convert.py DUMP.rdf
"""
import os
import sys

import pyoxigraph as ox

ox.serialize(ox.parse(path=sys.argv[1], format=ox.RdfFormat.RDF_XML), os.devnull, ox.RdfFormat.N_TRIPLES)
