#include "prepare/rdf/iri.hpp"

#include <doctest/doctest.h>

#include "prepare/rdf/fault.hpp"
#include "tests/chance.hpp"

namespace lodgraph {

TEST_CASE("references resolve by RFC 3986") {
  const auto resolve = [](std::string_view reference) {
    return resolved("s://host/one/two/three?query#part", reference);
  };
  CHECK(resolve("") == "s://host/one/two/three?query");
  CHECK(resolve("#f") == "s://host/one/two/three?query#f");
  CHECK(resolve("?q") == "s://host/one/two/three?q");
  CHECK(resolve("g/../h") == "s://host/one/two/h");
  CHECK(resolve(".") == "s://host/one/two/");
  CHECK(resolve("../..") == "s://host/");
  CHECK(resolve("../../../../x") == "s://host/x");
  CHECK(resolve("/a/./b/../c?d/../e") == "s://host/a/c?d/../e");
  CHECK(resolve("//other/../x") == "s://other/x");
  CHECK(resolve("other:a/../b") == "other:a/../b");
  CHECK(resolved("s://host", "x") == "s://host/x");
}

TEST_CASE("illegal characters are percent-encoded, unless the IRI's end was missed") {
  std::string iri = "a:b c{|}%20";
  CHECK(mend_iri(iri, false));
  CHECK(iri == "a:b%20c%7B%7C%7D%20");
  CHECK_FALSE(mend_iri(iri, true));
  for (std::string broken : {"a:b <c", "a:b\nc"}) CHECK_THROWS_AS(mend_iri(broken, false), SyntaxError);
}

TEST_CASE("the marks find what a plain search finds") {
  Chance chance(3);
  ByteMarks marks;
  for (int round = 0; round < 300; ++round) {
    std::string text(chance.below(700), 'a');
    const std::size_t odds = 1 + chance.below(200);
    for (char& c : text) c = chance.one_in(odds) ? static_cast<char>(chance.below(256)) : c;
    const auto is_illegal = [](char c) { return (is_ascii(c) && c <= ' ') || "<>\"{}|^`\\"sv.contains(c); };
    marks.mark(text, illegal_in_iri);
    REQUIRE(holds_any(text, illegal_in_iri) == std::ranges::any_of(text, is_illegal));
    for (std::size_t from = 0; from <= text.size(); ++from) {
      REQUIRE(marks.next(from) ==
              std::find_if(text.data() + from, text.data() + text.size(), is_illegal) - text.data());
    }
  }
}

}  // namespace lodgraph
