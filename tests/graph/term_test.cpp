#include "graph/term.hpp"

#include <doctest/doctest.h>

#include "graph/vocabulary.hpp"
#include "runtime/error.hpp"

namespace lodgraph {

TEST_CASE("an IRI has a site, a space and a namespace") {
  struct Case {
    std::string_view iri, site, space, name;
  };
  for (const Case& each : std::initializer_list<Case>{
           {"http://d.org/resource/AC/DC", "http://d.org", "http://d.org/resource/",
            "http://d.org/resource/AC/"},
           {"http://d.org/person/7#me", "http://d.org", "http://d.org/person/", "http://d.org/person/7#"},
           {"http://geo.org/123/", "http://geo.org", "http://geo.org/", "http://geo.org/123/"},
           {"http://d.org:80/Category:X", "http://d.org:80", "http://d.org:80/", "http://d.org:80/"},
           {"http://d.org#a", "http://d.org", "http://d.org#", "http://d.org#"},
           {"http://d.org", "http://d.org", "http://d.org", "http://d.org"},
           {"urn:isbn:123", "urn:isbn", "urn:isbn:", "urn:isbn:"},
           {"mailto:a@b.org", "mailto", "mailto:", "mailto:"}}) {
    CHECK(site_of(each.iri) == each.site);
    CHECK(space_of(each.iri) == each.space);
    CHECK(namespace_of(each.iri) == each.name);
  }
}

TEST_CASE("a literal's text may look like its suffix") {
  CHECK(parts_of_literal(R"("a\"@de"@en)").language == "en");
  CHECK(parts_of_literal(R"("a\"^^<x:y>")").datatype == xsd_string_term);
  CHECK(parts_of_literal(R"(""^^<x:y>)").datatype == "<x:y>");
}

TEST_CASE("an IRI may be typed in several ways") {
  for (const char* typed : {"a", "rdf:type", "RDF:type", " <http://www.w3.org/1999/02/22-rdf-syntax-ns#type>",
                            "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"}) {
    CHECK(term_of_typed_iri(typed) == rdf_type_term);
  }
  CHECK(term_of_typed_iri("<rdf:type>") == "<rdf:type>");
  CHECK(abbreviated(rdf_type_term) == "rdf:type");
  for (const char* typed : {"type", "rdg:type", "http://a b"})
    CHECK_THROWS_AS(term_of_typed_iri(typed), UsageError);
}

}  // namespace lodgraph
