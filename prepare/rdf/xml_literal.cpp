#include "prepare/rdf/xml_literal.hpp"

#include <algorithm>
#include <tuple>

namespace lodgraph {
namespace {

void append_xml_escaped(std::string& out, std::string_view text, std::string_view escaped) {
  for (const char c : text) {
    switch (escaped.contains(c) ? c : '\0') {
      case '\0': out += c; break;
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      default: out += fmt::format("&#x{:X};", static_cast<unsigned>(c));
    }
  }
}

void append_xml_value(std::string& out, std::string_view value) {
  out += "=\"";
  append_xml_escaped(out, value, "&<\"\t\n\r");
  out += '"';
}

}  // namespace

// A namespace is declared on the outermost element that uses it.
void XmlLiteral::declare(const XmlName& name) {
  if (name.prefix == "xml") return;
  const auto in_force = std::find_if(declared_.rbegin(), declared_.rend(),
                                     [&](const auto& declaration) { return declaration.first == name.prefix; });
  if (name.space != (in_force == declared_.rend() ? "" : in_force->second))
    declared_.emplace_back(name.prefix, name.space);
}

void XmlLiteral::append_name(const XmlName& name) {
  if (!name.prefix.empty()) text_.append(name.prefix).append(":");
  text_ += name.local;
}

void XmlLiteral::start_element(const XmlName& name, std::span<XmlAttribute> attributes,
                               std::uint64_t /*line*/) {
  scope_starts_.push_back(declared_.size());
  declare(name);
  for (const XmlAttribute& attribute : attributes) {
    if (!attribute.name.prefix.empty()) declare(attribute.name);
  }
  const auto new_declarations = std::span(declared_).subspan(scope_starts_.back());
  std::ranges::sort(new_declarations);
  std::ranges::sort(attributes, {},
                    [](const XmlAttribute& one) { return std::tie(one.name.space, one.name.local); });

  text_ += '<';
  append_name(name);
  for (const auto& [prefix, space] : new_declarations) {
    text_.append(prefix.empty() ? " xmlns" : " xmlns:").append(prefix);
    append_xml_value(text_, space);
  }
  for (const XmlAttribute& attribute : attributes) {
    text_ += ' ';
    append_name(attribute.name);
    append_xml_value(text_, attribute.value);
  }
  text_ += '>';
}

void XmlLiteral::end_element(const XmlName& name) {
  text_ += "</";
  append_name(name);
  text_ += '>';
  declared_.resize(scope_starts_.back());
  scope_starts_.pop_back();
}

void XmlLiteral::text(std::string_view text) { append_xml_escaped(text_, text, "&<>\r"); }

void XmlLiteral::comment(std::string_view text) { text_ += fmt::format("<!--{}-->", text); }

void XmlLiteral::instruction(std::string_view target, std::string_view data) {
  text_ += fmt::format("<?{}{}{}?>", target, data.empty() ? "" : " ", data);
}

}  // namespace lodgraph
