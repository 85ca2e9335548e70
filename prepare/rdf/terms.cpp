#include "prepare/rdf/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace lodgraph {
namespace {

constexpr std::string_view escaped_characters = "\"\\\n\r\t\b\f";
constexpr std::string_view escape_letters = "\"\\nrtbf";
constexpr char stand_in_mark = '[';

}  // namespace

char* write_escape(char* out, char character) {
  const std::size_t short_form = escaped_characters.find(character);
  if (short_form == std::string_view::npos)
    return out + fmt::format("\\u{:04X}", static_cast<unsigned>(character)).copy(out, 6);
  *out++ = '\\';
  *out++ = escape_letters[short_form];
  return out;
}

void append_literal(std::string& out, std::string_view lexical_form, std::string_view language,
                    std::string_view datatype) {
  out += '"';
  if (holds_any(lexical_form, escaped_in_literal)) {
    for (const char c : lexical_form) {
      if (escaped_in_literal.contains(c)) {
        std::array<char, 6> escape{};
        out.append(escape.data(), write_escape(escape.data(), c));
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

std::string value_of_term(std::string_view term) {
  if (!term.starts_with('"'))
    return std::string(term.starts_with('<') ? term.substr(1, term.size() - 2) : term);
  std::string text;
  for (term.remove_prefix(1); term.front() != '"';) {
    const std::optional<CodePoint> escape = numeric_escape(term);
    const bool is_short_escape = !escape && term.front() == '\\';
    text += escape            ? static_cast<char>(escape->value)
            : is_short_escape ? escaped_characters[escape_letters.find(term[1])]
                              : term.front();
    term.remove_prefix(escape ? escape->length : is_short_escape ? 2 : 1);
  }
  return text;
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

void BlankNodeScope::append_any(std::string& out, std::string_view label) const {
  const bool is_spellable = std::ranges::all_of(label, [](char c) { return in_ascii_name.contains(c); }) &&
                            !label.empty() && !label.starts_with('-') && !label.starts_with('.') &&
                            !label.ends_with('.');
  if (is_spellable) return append_labelled(out, label);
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
  const auto replace_stand_in = [&](std::string_view& node) {
    if (!node.starts_with(stand_in_mark)) return;
    std::uint32_t number = 0;
    std::memcpy(&number, &node[1], sizeof number);
    name.resize(anonymous_prefix_.size());
    node = batch.store(name.append(std::to_string(first_number + number)));
  };
  std::ranges::for_each(batch.nodes, replace_stand_in);
  std::ranges::for_each(batch.graphs, replace_stand_in);
}

void append_anonymous_node(std::string& out, std::uint32_t number) {
  out += stand_in_mark;
  out.append(reinterpret_cast<const char*>(&number), sizeof number);
}

}  // namespace lodgraph
