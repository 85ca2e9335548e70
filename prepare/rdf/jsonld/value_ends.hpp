#pragma once

#include <string_view>

#include "prepare/rdf/byte_marks.hpp"

namespace lodgraph::jsonld {

// Finds where a JSON value ends, without checking it. Of an object or an array it looks only at the brackets
// and the backslashes.
class ValueEnds {
 public:
  static constexpr std::size_t unfinished = std::string_view::npos;

  void start(std::string_view text);

  // The position after the value that starts at `from`, or `unfinished`.
  [[nodiscard]] std::size_t of_value(std::size_t from) const;
  // The same for the object or array within which `from` lies, outside any string.
  [[nodiscard]] std::size_t of_enclosing(std::size_t from) const;

 private:
  std::string_view text_;
  ByteMarks quotes_;
  ByteMarks others_;
};

}  // namespace lodgraph::jsonld
