#include "prepare/rdf/trig_scanner.hpp"

#include "prepare/rdf/iri.hpp"
#include "runtime/byte_buffer.hpp"

namespace lodgraph {
namespace {

constexpr auto in_plain_name =
    byte_table([](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; });
constexpr auto in_plain_iri = byte_table([](char c) { return is_ascii(c) && !illegal_in_iri.contains(c); });
constexpr auto in_plain_string =
    byte_table([](char c) { return is_ascii(c) && !escaped_in_literal.contains(c); });
constexpr auto beyond_ascii = byte_table([](char c) { return !is_ascii(c); });
constexpr auto spaces = byte_table(is_space);
constexpr auto in_number = byte_table(is_digit);
constexpr auto ends_term =
    byte_table([](char c) { return is_space(c) || c == ',' || c == ';' || c == '{' || c == '}'; });

// Two overlapping moves serve most lengths, where memcpy would be a call. Returns the end of the copy.
inline char* copy_short(std::string_view text, char* out) {
  const auto both_ends = [&]<std::size_t Size>() {
    std::memcpy(out, text.data(), Size);
    std::memcpy(out + text.size() - Size, text.data() + text.size() - Size, Size);
    return out + text.size();
  };
  if (text.size() < 4 || text.size() > 64) return std::ranges::copy(text, out).out;
  return text.size() < 8    ? both_ends.operator()<4>()
         : text.size() < 16 ? both_ends.operator()<8>()
         : text.size() < 32 ? both_ends.operator()<16>()
                            : both_ends.operator()<32>();
}

// Each function that reads a term appends its one spelling, and returns false if it is not sure of it.
class TrigScanner {
 public:
  TrigScanner(std::string_view text, std::uint64_t first_line, TurtleContext& context,
              const BlankNodeScope& blank_nodes, StreamHandler& handler)
      : text_(text),
        context_(context),
        blank_nodes_(blank_nodes),
        handler_(handler),
        at_(text.data()),
        counted_(at_),
        line_(first_line) {}

  std::size_t run() {
    const char* taken = at_;
    while (statement()) taken = at_;
    return taken - text_.data();
  }

 private:
  // In `terms_`.
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  struct Pair {
    Span predicate;
    Span object;
  };

  std::string_view take_all(const std::array<bool, 256>& belongs) {
    const char* const begin = at_;
    const char* end = begin;
    while (belongs[static_cast<unsigned char>(*end)]) ++end;
    at_ = end;
    return {begin, end};
  }

  // The same, with any characters beyond ASCII.
  std::string_view take_text(const std::array<bool, 256>& belongs) {
    const char* const begin = at_;
    for (take_all(belongs); !is_ascii(*at_); take_all(belongs)) {
      const std::string_view others = take_all(beyond_ascii);
      if (!is_utf8(others)) return {begin, at_ = others.data()};
    }
    return {begin, at_};
  }

  // A comment that has not ended yet is left, and then nothing matches.
  char after_space() {
    while (true) {
      take_all(spaces);
      if (*at_ != '#') return *at_;
      const char* const end = at_ + std::strcspn(at_, "\r\n");
      if (*end == '\0') return '#';
      at_ = end;
    }
  }

  void append(std::string_view text) {
    copy_short(text, terms_.room(text.size()).data());
    terms_.resize(terms_.size() + text.size());
  }

  bool accept(char c) { return after_space() == c && (++at_, true); }

  [[nodiscard]] bool is_at_end_of_term() const {
    return ends_term[static_cast<unsigned char>(*at_)] || (*at_ == '.' && (is_space(at_[1]) || at_[1] == '}'));
  }

  [[gnu::noinline]] bool iri() {
    const char* const begin = at_++;
    if (!has_scheme(take_text(in_plain_iri)) || *at_ != '>') return false;
    append({begin, ++at_});
    return is_at_end_of_term();
  }

  [[gnu::noinline]] std::string_view look_up(std::string_view prefix) {
    constexpr std::size_t most_remembered = 16;
    if (prefixes_.size() == most_remembered) prefixes_.clear();
    const std::optional<std::string_view> declared = context_.namespace_of(prefix);
    return declared ? prefixes_.emplace_back(prefix, '<' + std::string(*declared)).second : std::string_view();
  }

  // With its opening bracket. Empty if it is not declared.
  std::string_view namespace_of(std::string_view prefix) {
    for (const auto& [name, start] : prefixes_) {
      if (std::ranges::equal(name, prefix, std::equal_to<>())) return start;  // too short to call memcmp
    }
    return look_up(prefix);
  }

  [[gnu::flatten]] bool named() {
    if (*at_ == '<') return iri();
    const std::string_view prefix = take_all(in_plain_name);
    if (*at_ != ':' || *++at_ == '-') return false;
    const std::string_view start = namespace_of(prefix);
    const std::string_view local = take_all(in_plain_name);
    char* const out = terms_.room(start.size() + local.size() + 1).data();
    *copy_short(local, copy_short(start, out)) = '>';
    terms_.resize(terms_.size() + start.size() + local.size() + 1);
    return !start.empty() && is_at_end_of_term();
  }

  bool resource() {
    if (*at_ != '_') return named();
    if (*++at_ != ':' || *++at_ == '-') return false;
    const std::string_view label = take_all(in_plain_name);
    spelling_.clear();
    blank_nodes_.append_labelled(spelling_, label);
    append(spelling_);
    return !label.empty() && is_at_end_of_term();
  }

  bool literal() {
    const char* const begin = at_++;
    take_text(in_plain_string);
    if (*at_ != '"') return false;
    append({begin, ++at_});
    const std::size_t plain_end = terms_.size();
    if (at_[0] == '^' && at_[1] == '^') {
      at_ += 2;
      append("^^");
      if (!named()) return false;
      if (terms_.view().substr(plain_end + 2) == xsd_string_term) terms_.resize(plain_end);
    } else if (*at_ == '@') {
      ++at_;
      const std::string_view tag = take_all(in_plain_name);
      if (tag.empty() || language_tag_length(tag) != tag.size()) return false;
      append('@' + to_lower(tag));
    }
    return is_at_end_of_term();
  }

  bool number() {
    const char* const begin = at_;
    at_ += *at_ == '-' || *at_ == '+' ? 1 : 0;
    if (take_all(in_number).empty()) return false;
    const bool has_point = at_[0] == '.' && is_digit(at_[1]);
    at_ += has_point ? 1 : 0;
    take_all(in_number);
    append("\"");
    append({begin, at_});
    append(has_point ? "\"^^<http://www.w3.org/2001/XMLSchema#decimal>"
                     : "\"^^<http://www.w3.org/2001/XMLSchema#integer>");
    return is_at_end_of_term();
  }

  bool verb() {
    if (at_[0] != 'a' || !is_space(at_[1])) return named();
    ++at_;
    append(rdf_type_term);
    return true;
  }

  bool object() {
    return *at_ == '"' ? literal() : is_digit(*at_) || *at_ == '-' || *at_ == '+' ? number() : resource();
  }

  template <bool (TrigScanner::*Term)()>
  bool read(Span& span) {
    after_space();
    span.begin = terms_.size();
    const bool is_read = (this->*Term)();
    span.end = terms_.size();
    return is_read;
  }
  [[nodiscard]] std::string_view text_of(Span span) const {
    return {terms_.view().data() + span.begin, span.end - span.begin};
  }

  bool predicates_and_objects() {
    constexpr std::size_t most_pairs = 4096;
    pairs_.clear();
    do {
      if (!pairs_.empty() && (after_space() == '.' || *at_ == '}')) break;
      Pair pair;
      if (!read<&TrigScanner::verb>(pair.predicate)) return false;
      do {
        if (!read<&TrigScanner::object>(pair.object) || pairs_.size() == most_pairs) return false;
        pairs_.push_back(pair);
      } while (accept(','));
    } while (accept(';'));
    if (*at_ == '}') return context_.is_in_graph();
    return *at_ == '.' && (is_space(*++at_) || *at_ == '}');
  }

  bool statement() {
    terms_.resize(0);
    if (context_.is_in_graph() && accept('}')) {
      context_.leave_graph();
      handler_.end_graph(false);
      return true;
    }
    const bool is_graph = after_space() == 'G' && std::strncmp(at_, "GRAPH ", 6) == 0;
    const char* const begin = at_;
    at_ += is_graph ? 6 : 0;
    Span subject;
    if (!read<&TrigScanner::resource>(subject)) return false;
    if (accept('{')) {
      if (context_.is_in_graph() || *at_ == '|' || *at_ == '\0') return false;
      context_.enter_graph(text_of(subject));
      graph_begin_ = begin;
      return true;
    }
    if (is_graph || !predicates_and_objects()) return false;
    const auto line = [&] {
      const char* const place = std::max(counted_, context_.is_in_graph() ? graph_begin_ : begin);
      return line_ += count_line_ends({std::exchange(counted_, place), place});
    };
    for (const auto& [predicate, object] : pairs_)
      handler_.take({text_of(subject), text_of(predicate), text_of(object), context_.graph()}, line);
    return true;
  }

  std::string_view text_;
  TurtleContext& context_;
  const BlankNodeScope& blank_nodes_;
  StreamHandler& handler_;
  const char* at_;
  const char* counted_;  // up to where lines are
  const char* graph_begin_ = counted_;
  std::uint64_t line_;
  ByteBuffer terms_;
  std::vector<Pair> pairs_;
  std::string spelling_;
  std::vector<std::pair<std::string_view, std::string>> prefixes_;
};

}  // namespace

std::size_t scan_trig(std::string_view text, std::uint64_t first_line, TurtleContext& context,
                      const BlankNodeScope& blank_nodes, StreamHandler& handler) {
  return TrigScanner(text, first_line, context, blank_nodes, handler).run();
}

}  // namespace lodgraph
