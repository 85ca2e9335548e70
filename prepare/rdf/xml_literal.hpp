#pragma once

#include <string>
#include <utility>
#include <vector>

#include "prepare/rdf/xml_reader.hpp"

namespace lodgraph {

// Writes the content of a parseType="Literal" element in Exclusive XML Canonicalization, with comments.
class XmlLiteral : public XmlHandler {
 public:
  void start_element(const XmlName& name, std::span<XmlAttribute> attributes, std::uint64_t line) override;
  void end_element(const XmlName& name) override;
  void text(std::string_view text) override;
  void comment(std::string_view text) override;
  void instruction(std::string_view target, std::string_view data) override;

  [[nodiscard]] bool is_inside_element() const { return !scope_starts_.empty(); }
  std::string take() { return std::exchange(text_, {}); }

 private:
  void declare(const XmlName& name);
  void append_name(const XmlName& name);

  std::string text_;
  std::vector<std::pair<std::string, std::string>> declared_;  // prefix and namespace, outermost first
  std::vector<std::size_t> scope_starts_;                      // in `declared_`, for each open element
};

}  // namespace lodgraph
