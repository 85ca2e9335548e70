// What a resource probably is. Media types in catalogs are free text and often wrong, so the URL counts first.
#pragma once

#include <string>

#include "catalog/entry.hpp"

namespace lodgraph {

// In the order in which one is preferred to another: the fastest to read first.
enum class Serialisation { ntriples, nquads, turtle, unknown, rdfxml, jsonld, unreadable, none };

struct ResourceKind {
  Serialisation serialisation = Serialisation::unknown;  // none: it is not RDF
  bool is_packed = false;
  bool name_says_dump = false;  // by the extension of RDF or of an archive
  bool type_says_rdf = false;
  bool title_says_dump = false;
  bool is_ontology = false;
  bool is_page = false;     // an index, or the description of one thing
  std::string stem;         // the last part of the path, without the extensions of packing and syntax
  std::string sure_veto;    // why it is no dump, whatever the catalog calls it
  std::string likely_veto;  // why it is none, unless the catalog lists it as a full dump
};

ResourceKind kind_of(const Resource& resource, const std::string& dataset_name);

// Equal for the serialisations of one part: the URL without its scheme and without all that names a syntax.
std::string part_key(const std::string& url, const ResourceKind& kind);

}  // namespace lodgraph
