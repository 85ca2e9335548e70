#include <doctest/doctest.h>

#include "tests/in_memory.hpp"
#include "tests/prepare/random_rdf.hpp"

namespace lodgraph {
namespace {

// Blocks of a few bytes put a cut at every place.
void check_cuts_change_nothing(const std::string& text, Chance& chance) {
  CAPTURE(text);
  const Converted whole = convert_text(text);
  REQUIRE(whole.error.empty());
  const std::string graph = prepare_text(text);
  for (const std::size_t block_size : {std::size_t{1}, 2 + chance.below(30), 32 + chance.below(500)}) {
    CAPTURE(block_size);
    const ReadSetup setup{{}, block_size, static_cast<unsigned>(1 + chance.below(4))};
    REQUIRE(convert_text(text, setup).nquads == whole.nquads);
    REQUIRE((prepare_text(text, setup) == graph));
  }
}

void check_fault_stays_in_place(const std::string& text, Chance& chance) {
  CAPTURE(text);
  const std::string error = convert_text(text).error;
  REQUIRE_FALSE(error.empty());
  const std::string kept = convert_text(text, {.syntax = {}, .allow_partial = true}).nquads;
  ReadSetup setup{{}, 1 + chance.below(100), 3};
  CAPTURE(setup.block_size);
  REQUIRE(convert_text(text, setup).error == error);
  setup.allow_partial = true;
  REQUIRE(convert_text(text, setup).nquads == kept);
}

}  // namespace

TEST_CASE("input cut into blocks anywhere gives the same bytes, on any number of threads") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    RandomRdf random(seed);
    check_cuts_change_nothing("<a:s> <a:p> <a:o> .\n" + random.lines(25), random.chance());
    check_cuts_change_nothing(random.trig(15), random.chance());
    check_cuts_change_nothing(random.rdfxml(15), random.chance());
    const std::string lines =
        "<a:s> <a:p> <a:o> .\n" + random.lines(5) + "\n_:a\n  <a:p> [\n] ;\n  <a:q> 1 .\n";
    check_cuts_change_nothing(lines + random.trig(5), random.chance());
  }
}

TEST_CASE("JSON-LD gives the same bytes, and the same fault, wherever the cuts fall") {
  const std::string node =
      R"({"@context": {"@vocab": "a:"}, "p": ["\\\"]}", "\\", {"@graph": {"q": [1, {}]}}]})";
  const std::string text = "[" + node + ",\r\n\"]\", 12, [" + node + "]]\r\n" + node + node + "\r\n";
  RandomRdf random(0);
  for (int round = 0; round < 20; ++round) {
    check_cuts_change_nothing(text, random.chance());
    for (const char* end : {"[{} {}]", R"({"@id": 1})", R"({"@context": {}, "@graph": [{"a:p": 1}, {"a:p)"})
      check_fault_stays_in_place(text + end, random.chance());
  }
}

TEST_CASE("a root called RDF in another namespace is one node, however the file is cut") {
  const std::string text = R"(<x:RDF xmlns:x="a:"><x:p>1</x:p><x:p>2</x:p></x:RDF>)";
  const Converted whole = convert_text(text, {.syntax = Syntax::rdfxml});
  CHECK(whole.counts.statements == 3);
  CHECK(convert_text(text, {.syntax = Syntax::rdfxml, .block_size = 5}).nquads == whole.nquads);
}

TEST_CASE("a fault is reported at the same line, and the same is kept, wherever the cuts fall") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    RandomRdf random(seed);
    std::string trig = random.trig(10);
    trig += random.chance().pick(
        {":s :p\nno:o .\n", ":s :p :o\n:q .\n", "}\n", ":s :p \"\\x\" .\n", ":s :p [ :q 1, 2 ;\n3 ] .\n"});
    check_fault_stays_in_place(trig + random.trig(3), random.chance());
    std::string xml = random.rdfxml(10);
    xml.insert(xml.rfind("</r:RDF>"),
               random.chance().pick({"\n<C></D>", "\n<r:li/>", "<<C/>", "\n<C>\n<p>&none;</p></C>"}));
    check_fault_stays_in_place(xml, random.chance());
  }
}

}  // namespace lodgraph
