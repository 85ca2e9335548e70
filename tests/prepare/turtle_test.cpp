#include <doctest/doctest.h>

#include "runtime/text.hpp"
#include "tests/in_memory.hpp"

namespace lodgraph {
namespace {

std::string read_turtle(std::string_view triples) {
  const Converted converted = convert_text("@prefix : <a:> .\n" + std::string(triples));
  return converted.error.empty() ? converted.nquads : converted.error.substr(converted.error.find(':') + 1);
}

}  // namespace

TEST_CASE("what Serd misreads by itself is read right") {
  CHECK(read_turtle(R"(:s :p """x"\ny""" .)") == "<a:s> <a:p> \"x\\\"\\ny\" .\n");
  CHECK(read_turtle("_:b1 :p _:B1, [] .") == "_:b1 <a:p> _:B1 .\n_:b1 <a:p> _:f0-0 .\n");
  CHECK(read_turtle("_:B1 :p _:b1 .") == "_:B1 <a:p> _:b1 .\n");
  CHECK(read_turtle("<base> :p <g/../h> .") == "<http://base/dir/base> <a:p> <http://base/dir/h> .\n");
  CHECK(read_turtle("_:prefix :p 42.") ==
        "_:prefix <a:p> \"42\"^^<http://www.w3.org/2001/XMLSchema#integer> .\n");
  CHECK(read_turtle("@prefix true: <t:> . @prefix Z: <z:> . :s Z:sameAs true:x .") ==
        "<a:s> <z:sameAs> <t:x> .\n");
  CHECK(read_turtle(":s :p 'x' # why\n @EN, 'y' ^^ :t .") ==
        "<a:s> <a:p> \"x\"@en .\n<a:s> <a:p> \"y\"^^<a:t> .\n");
  CHECK(read_turtle(std::string(":s :p 'a") + '\0' + "b' . #" + '\0') == "<a:s> <a:p> \"a\\u0000b\" .\n");
  CHECK(read_turtle("\xEF\xBB\xBF:s :p :o .") == "<a:s> <a:p> <a:o> .\n");
  CHECK(convert_text("<a:s> <a:p> _:é _:g.\n").nquads == "<a:s> <a:p> _:é _:g .\n");
}

TEST_CASE("what Serd lets pass is refused, with its line") {
  CHECK(read_turtle(":s :p '\xC0\xAF' .").starts_with("2: the line is not UTF-8"));
  CHECK(read_turtle("\n:s :p '\\uDC00' .").starts_with("3: \\uDC00 is not a character"));
  CHECK(read_turtle("word :p :o .").starts_with("2: unexpected 'word'"));
  CHECK(read_turtle(":s :p\n\nother:o .").starts_with("4: the prefix 'other:' is not declared"));
  CHECK(read_turtle(":s :p 'x'@en- .").starts_with("2: '@en-' is not a language tag"));
  CHECK(read_turtle(":s :p = .").starts_with("2: '=' can only be a predicate"));
  CHECK(read_turtle(":s :p ( :a. ) .").starts_with("2: unexpected '.'"));
  CHECK(read_turtle(":g { :s :p :o .").starts_with("2: the file is cut short"));
}

TEST_CASE("brackets may be nested 1,000 deep and no more") {
  const auto nested = [](std::size_t depth) {
    std::string text = ":s :p ";
    for (std::size_t level = 0; level < depth; ++level) text += "[ :p ";
    return read_turtle(text + ":o" + std::string(depth, ']') + " .");
  };
  CHECK(count_line_ends(nested(1000)) == 1001);
  CHECK(nested(50'000).starts_with("2: brackets are nested more than 1000 deep"));
}

TEST_CASE("nothing is kept of a statement with a syntax error") {
  const Converted converted = convert_text("@prefix : <a:> .\n:a :p :b .\n:c :p :d, :e :f .\n:g :p :h .\n",
                                           {.syntax = {}, .allow_partial = true});
  CHECK(converted.nquads == "<a:a> <a:p> <a:b> .\n");
  CHECK_FALSE(converted.counts.complete);
}

}  // namespace lodgraph
