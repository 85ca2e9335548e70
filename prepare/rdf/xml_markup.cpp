#include "prepare/rdf/xml_markup.hpp"

#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr ByteSet markup_stops("<>\"'");

}  // namespace

void XmlMarkup::start(std::string_view text) {
  text_ = text;
  stops_.mark(text, markup_stops);
}

std::size_t XmlMarkup::next_of(char wanted, std::size_t from) const {
  for (std::size_t at = stops_.next(from); at < text_.size(); at = stops_.next(at + 1)) {
    if (text_[at] == wanted) return at;
  }
  return nowhere;
}

// The start of a DOCTYPE ends where its first declaration begins, so each declaration is markup of its own.
std::size_t XmlMarkup::end_of_markup(std::size_t begin) const {
  const std::string_view rest = text_.substr(begin);
  const auto through = [&](std::string_view opening, std::string_view closing) {
    const std::size_t found = text_.find(closing, begin + opening.size());
    return found == nowhere ? nowhere : found + closing.size();
  };
  if (rest.starts_with("<!--")) return through("<!--", "-->");
  if (rest.starts_with("<![CDATA[")) return through("<![CDATA[", "]]>");
  if (rest.starts_with("<?")) return through("<?", "?>");
  for (std::size_t at = stops_.next(begin + 1); at < text_.size(); at = stops_.next(at + 1)) {
    if (text_[at] == '>') return at + 1;
    if (text_[at] == '<') return at;
    at = next_of(text_[at], at + 1);
    if (at == nowhere) break;
  }
  return nowhere;
}

std::optional<XmlRoot> XmlMarkup::find_root() const {
  for (std::size_t begin = next_of('<', 0); begin != nowhere;) {
    const std::size_t end = end_of_markup(begin);
    if (end == nowhere) break;
    const std::string_view tag = text_.substr(begin, end - begin);
    if (!tag.starts_with("<!") && !tag.starts_with("<?")) {
      return XmlRoot{tag.substr(1, tag.find_first_of(" \t\r\n/>") - 1), tag, end};
    }
    begin = next_of('<', end);
  }
  return std::nullopt;
}

std::size_t XmlMarkup::last_place_between_children(std::size_t from) const {
  std::size_t place = from;
  std::size_t depth = 0;
  for (std::size_t begin = next_of('<', from); begin != nowhere;) {
    const std::size_t end = end_of_markup(begin);
    if (end == nowhere) break;
    const char kind = text_[begin + 1];
    if (kind == '/' && depth-- == 0) break;
    if (kind != '/' && kind != '!' && kind != '?' && !text_.substr(0, end).ends_with("/>")) ++depth;
    if (depth == 0) place = end;
    begin = next_of('<', end);
  }
  return place;
}

std::string_view declared_encoding(std::string_view text) {
  text = trimmed(text);
  if (!text.starts_with("<?xml")) return {};
  const std::string_view declaration = text.substr(0, text.find('>'));
  const std::size_t open = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (open == nowhere) return {};
  return declaration.substr(open + 1, declaration.find(declaration[open], open + 1) - open - 1);
}

}  // namespace lodgraph
