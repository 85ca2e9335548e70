// Finds where the tags of an XML text lie, and nothing more: enough to cut a document between two elements.
#pragma once

#include <optional>
#include <string_view>

#include "prepare/rdf/byte_marks.hpp"

namespace lodgraph {

struct XmlRoot {
  std::string_view name;  // with its prefix
  std::string_view tag;   // the whole start tag
  std::size_t end = 0;    // of the start tag
};

class XmlMarkup {
 public:
  void start(std::string_view text);

  // Nothing if the text ends before the root's start tag does.
  [[nodiscard]] std::optional<XmlRoot> find_root() const;

  // `from` lies between two children of the root. Returns the last such place that follows some markup, or
  // `from`.
  [[nodiscard]] std::size_t last_place_between_children(std::size_t from) const;

 private:
  // The position after the markup that starts at `begin`; npos if the text ends first.
  [[nodiscard]] std::size_t end_of_markup(std::size_t begin) const;
  [[nodiscard]] std::size_t next_of(char wanted, std::size_t from) const;

  std::string_view text_;
  ByteMarks stops_;
};

// The value of `encoding` in the XML declaration, or nothing.
std::string_view declared_encoding(std::string_view text);

}  // namespace lodgraph
