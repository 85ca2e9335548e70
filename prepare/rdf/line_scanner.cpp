#include "prepare/rdf/line_scanner.hpp"

#include <utility>

#include "prepare/rdf/iri.hpp"

namespace lodgraph {
namespace {

// Labels in other scripts are rare enough to be left to Serd.
constexpr std::array<bool, 256> in_ascii_label =
    byte_table([](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.'; });
constexpr ByteSet canonical_escapes("\"\\nrtbf");

constexpr std::size_t short_run = 32;

// Dumps in other scripts escape every letter, so the runs between escapes are short: they are copied in one
// step of a fixed size, which may write too much.
char* copy_run(char* out, std::string_view text, std::size_t at, std::size_t length) {
  if (length <= short_run && at + short_run <= text.size()) {
    std::memcpy(out, &text[at], short_run);
  } else {
    std::memcpy(out, &text[at], length);
  }
  return out + length;
}

// The usual escape: a \uXXXX that takes two or three bytes of UTF-8.
std::optional<char32_t> escaped_letter(std::string_view text, std::size_t at) {
  if (at + 6 > text.size() || std::memcmp(&text[at], "\\u", 2) != 0) return std::nullopt;
  const std::int32_t value = four_hex_digits(&text[at + 2]);
  return value >= 0x80 && (value & 0xF800) != 0xD800 ? std::optional<char32_t>(value) : std::nullopt;
}

// Without a branch, since a script's letters and its punctuation differ in length. It writes four bytes.
char* write_two_or_three_bytes(char* out, char32_t letter) {
  const std::uint32_t three = 0x8080E0U | letter >> 12U | (letter << 2U & 0x3F00U) | (letter & 0x3FU) << 16U;
  const std::uint32_t bytes = letter < 0x800 ? three >> 8U | 0x40U : three;
  std::memcpy(out, &bytes, sizeof bytes);
  return out + (letter < 0x800 ? 2 : 3);
}

}  // namespace

// A place in the text. It lives in registers: all its functions are inlined, and what is rare is left to the
// scanner's, which take a position and never the cursor's address.
//
// Each function moves past what it reads, and returns an empty view or false for what it cannot prove valid.
class LineScanner::Cursor {
 public:
  Cursor(LineScanner& scanner, std::size_t at)
      : scanner_(scanner), text_(scanner.text_.data()), iri_stops_(scanner.iri_stops_.view()), at_(at) {}

  [[nodiscard]] std::size_t position() const { return at_; }
  [[nodiscard]] bool is_at_statement() const { return text_[at_] == '<' || text_[at_] == '_'; }

  void skip_blanks() {
    while (is_blank(text_[at_])) ++at_;
  }

  // Moves past `term` if the text goes on with it and a space.
  bool skip_if_repeated(std::string_view term) {
    const std::size_t end = at_ + term.size();
    if (end >= scanner_.text_.size() || text_[end] != ' ' || !same_bytes(text_ + at_, term.data(), term.size()))
      return false;
    at_ = end;
    return true;
  }

  std::string_view resource() { return text_[at_] == '<' ? iri() : blank_node(); }

  // All after the subject, up to the start of the next line.
  bool rest_of_statement(Quad& quad) {
    skip_separator();
    if (text_[at_] != '<' || (quad.predicate = iri()).empty()) return false;
    skip_separator();
    if ((quad.object = text_[at_] == '"' ? literal() : resource()).empty()) return false;
    skip_separator();
    if (text_[at_] != '.') {
      if (!scanner_.allows_graphs_ || (quad.graph = resource()).empty()) return false;
      skip_separator();
    }
    return text_[at_++] == '.' && end_of_line();
  }

  bool end_of_line() {
    if (text_[at_] != '\n') [[unlikely]] {
      skip_blanks();
      if (text_[at_] == '#') {
        while (!is_line_end(text_[at_])) at_ = scanner_.literal_stops_.next(at_ + 1);
      }
      if (!is_line_end(text_[at_])) return false;
      if (text_[at_] == '\r' && at_ + 1 < scanner_.text_.size() && text_[at_ + 1] == '\n') ++at_;
    }
    ++at_;
    return true;
  }

  bool literal_suffix(std::string_view& language, std::string_view& datatype) {
    if (text_[at_] == '@') {
      language = {text_ + at_ + 1, language_tag_length({text_ + at_ + 1, scanner_.text_.size() - at_ - 1})};
      at_ += 1 + language.size();
      return !language.empty();
    }
    if (text_[at_] != '^') return true;
    if (text_[at_ + 1] != '^' || text_[at_ + 2] != '<') return false;
    at_ += 2;
    return !(datatype = iri()).empty();
  }

 private:
  void skip_separator() {
    if (text_[at_] == ' ' && text_[at_ + 1] > ' ') [[likely]] {
      ++at_;
    } else {
      skip_blanks();
    }
  }

  std::string_view take_until(std::size_t end) {
    const std::size_t begin = std::exchange(at_, end);
    return {text_ + begin, end - begin};
  }

  std::string_view take(const Respelled& respelled) {
    at_ = respelled.end;
    return respelled.term;
  }

  std::string_view iri() {
    const std::size_t stop = iri_stops_.next(at_ + 1);
    if (text_[stop] != '>') [[unlikely]]
      return take(scanner_.respell_iri(at_));
    if (!has_scheme({text_ + at_ + 1, stop - at_})) [[unlikely]]
      return {};
    return take_until(stop + 1);
  }

  std::string_view blank_node() {
    if (text_[at_] != '_' || text_[at_ + 1] != ':') return {};
    std::size_t end = at_ + 2;
    while (in_ascii_label[static_cast<unsigned char>(text_[end])]) ++end;
    while (text_[end - 1] == '.') --end;
    const std::string_view term = take_until(end);
    const std::string_view label(term.data() + 2, term.size() - 2);
    if (label.empty() || label.front() == '-' || label.front() == '.') return {};
    return scanner_.blank_nodes_->keeps(label) ? term : scanner_.respell_label(label);
  }

  std::string_view literal() {
    const ByteMarks::View stops = scanner_.literal_stops_.view();
    const std::size_t begin = at_;
    std::size_t quote = stops.next(begin + 1);
    for (; text_[quote] != '"'; quote = stops.next(quote + 2)) {
      if (text_[quote] != '\\' || !canonical_escapes.contains(text_[quote + 1]))
        return take(scanner_.respell_literal(begin));
    }
    at_ = quote + 1;
    std::string_view language;
    std::string_view datatype;
    if (!literal_suffix(language, datatype)) return {};
    if (datatype == xsd_string_term) return {text_ + begin, quote + 1 - begin};
    const bool datatype_has_escapes = !datatype.empty() && datatype.data() != text_ + quote + 3;
    if (datatype_has_escapes || std::ranges::any_of(language, is_upper))
      return take(scanner_.respell_literal(begin));
    return {text_ + begin, at_ - begin};
  }

  LineScanner& scanner_;
  const char* text_;
  ByteMarks::View iri_stops_;
  std::size_t at_;
};

void LineScanner::start(std::string_view text, const BlankNodeScope& blank_nodes, bool allows_graphs) {
  text_ = text;
  blank_nodes_ = &blank_nodes;
  allows_graphs_ = allows_graphs;
  ByteMarks::mark_both(text, iri_stops_, illegal_in_iri, literal_stops_, escaped_in_literal);
  text_is_utf8_ = is_utf8(text);
}

[[gnu::noinline]] std::string_view LineScanner::respell_label(std::string_view label) {
  spelling_.clear();
  blank_nodes_->append_labelled(spelling_, label);
  return batch_->store(spelling_);
}

// An escape is longer than its character, so the IRI only shrinks.
[[gnu::noinline, gnu::flatten]] LineScanner::Respelled LineScanner::respell_iri(std::size_t at) {
  std::size_t end = iri_stops_.next(at + 1);
  while (text_[end] == '\\') end = iri_stops_.next(end + 1);
  if (text_[end++] != '>') return {};
  char* const spelling = batch_->room(end - at);
  char* out = spelling;
  for (std::size_t stop = iri_stops_.next(at + 1); text_[stop] == '\\'; stop = iri_stops_.next(at)) {
    const std::optional<CodePoint> escape = numeric_escape({&text_[stop], end - stop});
    if (!escape || !is_scalar_value(escape->value)) return {};
    if (escape->value < 0x80 && illegal_in_iri.contains(static_cast<char>(escape->value))) return {};
    out = write_utf8(std::copy(&text_[at], &text_[stop], out), escape->value);
    at = stop + escape->length;
  }
  out = std::copy(&text_[at], &text_[end], out);
  if (!has_scheme({spelling + 1, out})) return {};
  return {batch_->keep(out - spelling), end};
}

// Only a control character makes a literal longer, so nothing else needs to ask for room.
[[gnu::noinline, gnu::flatten]] LineScanner::Respelled LineScanner::respell_literal(std::size_t at) {
  const std::string_view text = text_;
  const ByteMarks::View stops = literal_stops_.view();
  ByteBuffer& spelling = literal_spelling_;
  spelling.resize(0);
  char* out = spelling.room(text.size() - at + short_run).data();
  *out++ = text[at++];
  while (true) {
    const std::size_t stop = stops.next(at);
    out = copy_run(out, text, at, stop - at);
    at = stop + 1;
    if (const std::optional<char32_t> letter = escaped_letter(text, stop)) [[likely]] {
      out = write_two_or_three_bytes(out, *letter);
      at = stop + 6;
    } else if (text[stop] == '"') {
      break;
    } else if (const std::optional<CodePoint> escape = numeric_escape({&text[stop], text.size() - stop})) {
      if (!is_scalar_value(escape->value)) return {};
      out = write_literal_character(out, escape->value);
      at = stop + escape->length;
    } else if (text[stop] == '\\') {
      if (text[at] != '\'' && !canonical_escapes.contains(text[at])) return {};
      if (text[at] != '\'') *out++ = '\\';
      *out++ = text[at++];
    } else {
      if (is_line_end(text[stop])) return {};
      spelling.resize(write_literal_character(out, text[stop]) - spelling.data());
      out = spelling.room(text.size() - at + short_run).data();
    }
  }
  *out++ = '"';
  spelling.resize(out - spelling.data());

  Cursor cursor(*this, at);
  std::string_view language;
  std::string_view datatype;
  if (!cursor.literal_suffix(language, datatype)) return {};
  spelling_.clear();
  append_literal_suffix(spelling_, language, datatype);
  spelling.append(spelling_);
  return {batch_->store(spelling.view()), cursor.position()};
}

// Most lines have the subject of the line before, which then needs neither a scan nor a place in the batch.
[[gnu::flatten]] LineScanner::Stop LineScanner::scan(std::size_t from, StatementBatch& batch) {
  batch_ = &batch;
  Stop stop{from, 0};
  std::string_view written_subject;
  for (Cursor cursor(*this, from); stop.position < text_.size(); stop = {cursor.position(), stop.lines + 1}) {
    Quad quad;
    const bool has_same_subject = !written_subject.empty() && cursor.skip_if_repeated(written_subject);
    if (!has_same_subject) {
      cursor.skip_blanks();
      if (!cursor.is_at_statement()) {
        if (cursor.end_of_line()) continue;
        break;
      }
      const std::size_t begin = cursor.position();
      if ((quad.subject = cursor.resource()).empty()) break;
      written_subject = {&text_[begin], cursor.position() - begin};
    }
    if (!cursor.rest_of_statement(quad) ||
        !(text_is_utf8_ || is_utf8({&text_[stop.position], cursor.position() - stop.position})))
      break;
    if (!has_same_subject) batch.start_subject(quad.subject);
    batch.add_to_subject(quad);
  }
  return stop;
}

bool LineScanner::takes_statement(std::size_t from, StatementBatch& batch) {
  batch_ = &batch;
  Cursor cursor(*this, from);
  cursor.skip_blanks();
  Quad quad;
  return !cursor.resource().empty() && cursor.rest_of_statement(quad) &&
         (text_is_utf8_ || is_utf8({&text_[from], cursor.position() - from}));
}

}  // namespace lodgraph
