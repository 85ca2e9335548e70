#include "prepare/rdf/terms.hpp"

#include <fmt/core.h>

#include <array>

namespace lodgraph {
namespace {

constexpr char stand_in_mark = '[';
constexpr std::uint8_t not_hexadecimal = 0xFF;

constexpr std::array<std::uint8_t, 256> hexadecimal_values = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(not_hexadecimal);
  for (std::uint8_t value = 0; value < 16; ++value) {
    values.at("0123456789abcdef"[value]) = values.at("0123456789ABCDEF"[value]) = value;
  }
  return values;
}();

}  // namespace

void append_literal_character(std::string& out, char32_t character) {
  if (character >= 0x80 || !escaped_in_literal.contains(static_cast<char>(character)))
    return append_utf8(out, character);
  const std::size_t short_form = std::string_view("\"\\\n\r\t\b\f").find(static_cast<char>(character));
  if (short_form == std::string_view::npos) {
    out += fmt::format("\\u{:04X}", static_cast<unsigned>(character));
  } else {
    out += {'\\', "\"\\nrtbf"[short_form]};
  }
}

void append_literal(std::string& out, std::string_view lexical_form, std::string_view language,
                    std::string_view datatype) {
  out += '"';
  if (holds_any(lexical_form, escaped_in_literal)) {
    for (const char c : lexical_form) {
      if (escaped_in_literal.contains(c)) {
        append_literal_character(out, c);
      } else {
        out += c;
      }
    }
  } else {
    out += lexical_form;
  }
  out += '"';
  append_literal_suffix(out, language, datatype);
}

void append_literal_suffix(std::string& out, std::string_view language, std::string_view datatype) {
  if (!language.empty()) {
    out += '@';
    for (const char c : language) out += to_lower(c);
  } else if (!datatype.empty() && datatype != xsd_string_term) {
    out += "^^";
    out += datatype;
  }
}

std::optional<CodePoint> numeric_escape(std::string_view text) {
  const unsigned length = text.starts_with("\\u") ? 6 : text.starts_with("\\U") ? 10 : 0;
  if (length == 0 || text.size() < length) return std::nullopt;
  char32_t value = 0;
  unsigned all_digits = 0;
  for (unsigned i = 2; i < length; ++i) {
    const unsigned digit = hexadecimal_values[static_cast<unsigned char>(text[i])];
    all_digits |= digit;
    value = value << 4U | digit;
  }
  if (all_digits == not_hexadecimal) return std::nullopt;
  return CodePoint{value, length};
}

BlankNodeScope::BlankNodeScope(std::uint64_t file_number, bool labels_are_shared)
    : keeps_labels_(labels_are_shared || file_number == 0),
      label_prefix_(fmt::format("_:f{}", labels_are_shared ? 0 : file_number)),
      anonymous_prefix_(fmt::format("_:f{}-", file_number)) {}

void BlankNodeScope::append_labelled(std::string& out, std::string_view label) const {
  if (keeps(label)) {
    out += "_:";
  } else {
    out += label_prefix_;
    out += '_';
  }
  out += label;
}

void BlankNodeScope::append_encoded(std::string& out, std::string_view label) const {
  out += label_prefix_;
  out += "-x";
  for (const char c : label) out += fmt::format("{:02x}", static_cast<unsigned char>(c));
}

std::string BlankNodeScope::anonymous_graph(std::uint64_t number) const {
  return fmt::format("{}g{}", anonymous_prefix_, number);
}

void BlankNodeScope::name_anonymous_nodes(StatementBatch& batch, std::uint64_t first_number) const {
  if (batch.anonymous_nodes == 0) return;
  std::string name = anonymous_prefix_;
  for (std::string_view& node : batch.nodes) {
    if (node.front() != stand_in_mark) continue;
    std::uint32_t number = 0;
    std::memcpy(&number, &node[1], sizeof number);
    name.resize(anonymous_prefix_.size());
    node = batch.store(name.append(std::to_string(first_number + number)));
  }
}

void append_anonymous_node(std::string& out, std::uint32_t number) {
  out += stand_in_mark;
  out.append(reinterpret_cast<const char*>(&number), sizeof number);
}

}  // namespace lodgraph
