#pragma once

#include <string>
#include <string_view>

namespace lodgraph::query {

struct Token {
  enum class Kind {
    end,
    iri,
    prefixed_name,
    blank_node,
    variable,
    placeholder,
    string,
    language,
    number,
    word,
    sign
  };
  Kind kind = Kind::end;
  // Without brackets, quotes or escapes. A word or a language is in lower case, and a variable starts with `?`.
  std::string text;
  std::size_t offset = 0;
  std::size_t size = 0;
};

// SPARQL's tokens, with one to look at. Every failure names the file, the line and the column.
class Tokens {
 public:
  Tokens(std::string_view text, std::string name);

  [[nodiscard]] const Token& peek() const { return next_; }
  Token take();
  // The next tokens as they were typed, up to a space or a bracket.
  std::string_view take_run();
  [[nodiscard]] std::string_view source_of(const Token& token) const {
    return text_.substr(token.offset, token.size);
  }

  // Of a word or a sign.
  [[nodiscard]] bool is_at(std::string_view text) const {
    return next_.kind >= Token::Kind::word && next_.text == text;
  }
  bool accept(std::string_view text) { return is_at(text) && (take(), true); }
  void expect(std::string_view text);

  [[noreturn]] void fail_at(std::size_t offset, const std::string& message) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;
  // For what SPARQL has, and the subset does not.
  [[noreturn]] void refuse(const Token& token, std::string_view construct) const;

 private:
  void scan();
  void refuse_no_break_space() const;
  bool scan_iri();
  void scan_string();
  bool scan_number();
  void scan_name();
  std::string take_name(bool is_local);
  void take_escape(std::string& out);

  std::string_view text_;
  std::string name_;
  std::string_view rest_;
  Token next_;
};

}  // namespace lodgraph::query
