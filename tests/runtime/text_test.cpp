#include "runtime/text.hpp"

#include <doctest/doctest.h>

#include "runtime/svg_chart.hpp"

namespace lodgraph {

TEST_CASE("every character survives encoding and decoding") {
  for (char32_t value = 0; value <= 0x10FFFF; value += value < 0x900 ? 1 : 257) {
    std::string text;
    append_utf8(text, value);
    REQUIRE(is_utf8(text) == (value < 0xD800 || value > 0xDFFF));
    REQUIRE(decode_utf8(text.data()).value == value);
    REQUIRE(decode_utf8(text.data()).length == text.size());
  }
  CHECK(utf8_prefix_length("caf\xC3\xA9 \xE9!") == 6);
  CHECK(utf8_prefix_length("\xC0\x80") == 0);
}

TEST_CASE("LF, CRLF and CR each end one line") {
  CHECK(count_line_ends("a\nb\r\nc\rd\r") == 4);
  CHECK(count_line_ends(std::string(1000, '\n')) == 1000);
}

TEST_CASE("text for a terminal has no control character") {
  CHECK(printable("a\x1B[2J\xE9\xC2\x9B\xC3\xA9") == "a\\x1B[2J\\xE9\\xC2\\x9B\xC3\xA9");
  CHECK(excerpt("ab\xC3\xA9", 3) == "ab...");
}

TEST_CASE("numbers for people") {
  CHECK(with_commas(1234567) == "1,234,567");
  CHECK(human_bytes(3 << 29) == "1.5 GiB");
  CHECK(human_duration(125) == "2 min 5 s");
  CHECK(did_you_mean("pagrank", {"degree", "pagerank"}) == "; did you mean 'pagerank'?");
  CHECK(did_you_mean("basic", {"degree", "gini"}) == "; there are: degree, gini");
}

TEST_CASE("a chart keeps its title as text, and leaves out what a logarithm cannot show") {
  const std::string svg = to_svg({"<b>&", "x", "y", {{0, 5}, {1, 1}, {10, 10}}});
  CHECK(svg.contains("&lt;b&gt;&amp;"));
  CHECK(svg.contains(R"(d="M58 294h.1M402 52h.1")"));
}

}  // namespace lodgraph
