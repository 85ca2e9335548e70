#include "query/values/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <map>

#include "runtime/error.hpp"
#include "runtime/handle.hpp"
#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

constexpr std::size_t most_patterns_kept = 256;

PCRE2_SPTR units_of(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

// In PCRE2 10.42, \w lacks the marks, without which many scripts have no words.
std::string translated_escape(std::string_view escape, bool is_in_class) {
  if (escape != "\\w" && escape != "\\W") return std::string(escape);
  const std::string members =
      escape == "\\w" ? R"(\p{L}\p{M}\p{N}\p{Pc})" : R"(\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}\p{S}\p{Z}\p{C})";
  return is_in_class ? members : '[' + members + ']';
}

// Drops white space outside classes if asked, and refuses what PCRE2 would read as something else.
std::string translated(std::string_view pattern, bool ignores_space) {
  std::string result;
  bool is_in_class = false;
  for (; !pattern.empty(); pattern.remove_prefix(1)) {
    const std::string_view two = pattern.substr(0, 2);
    if ((is_in_class && two == "-[") || is_one_of(two, {"\\i", "\\I", "\\c", "\\C"}) ||
        pattern.starts_with("\\p{Is") || pattern.starts_with("\\P{Is"))
      fail("regular expressions with {} are not supported", two == "-["              ? "class subtraction"
                                                            : to_lower(two) == "\\p" ? "Unicode blocks"
                                                                                     : two);
    if (two.size() == 2 && two[0] == '\\') {
      result += translated_escape(two, is_in_class);
      pattern.remove_prefix(1);
      continue;
    }
    is_in_class = two[0] == '[' || (is_in_class && two[0] != ']');
    if (is_in_class || !ignores_space || !is_space(two[0])) result += two[0];
  }
  return result;
}

struct Compiled {
  Handle<pcre2_code, pcre2_code_free> code;
  Handle<pcre2_match_data, pcre2_match_data_free> match;
};

Compiled compile(const std::string& pattern, const std::string& flags) {
  if (flags.find_first_not_of("smixq") != std::string::npos) return {};
  const auto option = [&](const char* flag, std::uint32_t bits) { return flags.contains(flag) ? bits : 0; };
  const bool is_literal = flags.contains('q');
  const std::string text = is_literal ? pattern : translated(pattern, flags.contains('x'));
  const std::uint32_t options = PCRE2_UTF | option("i", PCRE2_CASELESS) |
                                (is_literal ? PCRE2_LITERAL
                                            : PCRE2_UCP | PCRE2_DOLLAR_ENDONLY | option("s", PCRE2_DOTALL) |
                                                  option("m", PCRE2_MULTILINE));
  const Handle<pcre2_compile_context, pcre2_compile_context_free> context(
      pcre2_compile_context_create(nullptr));
  pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);
  int error = 0;
  std::size_t offset = 0;
  Compiled compiled;
  compiled.code.reset(pcre2_compile(units_of(text), text.size(), options, &error, &offset, context.get()));
  if (compiled.code) compiled.match.reset(pcre2_match_data_create_from_pattern(compiled.code.get(), nullptr));
  return compiled;
}

const Compiled& compiled_pattern(const std::string& pattern, const std::string& flags) {
  thread_local std::map<std::tuple<std::string, std::string>, Compiled, std::less<>> known;
  if (const auto found = known.find(std::tie(pattern, flags)); found != known.end()) return found->second;
  if (known.size() == most_patterns_kept) known.clear();
  return known.emplace(std::tie(pattern, flags), compile(pattern, flags)).first->second;
}

// To take that for no match would lose answers silently.
void require_finished(int code, const std::string& pattern) {
  if (code < 0 && code != PCRE2_ERROR_NOMATCH)
    fail("the regular expression '{}' takes too many steps", excerpt(pattern));
}

// From XPath's $1, \$ and \\.
std::optional<std::string> translated_replacement(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char next = i + 1 < text.size() ? text[i + 1] : ' ';
    if ((text[i] == '$' && !is_digit(next)) || (text[i] == '\\' && next != '$' && next != '\\'))
      return std::nullopt;
    result += text[i] != '\\' ? text.substr(i, 1) : text[++i] == '$' ? "$$" : "\\";
  }
  return result;
}

}  // namespace

std::optional<bool> regex_matches(std::string_view text, const std::string& pattern, const std::string& flags) {
  const Compiled& regex = compiled_pattern(pattern, flags);
  if (!regex.match) return std::nullopt;
  const int code = pcre2_match(regex.code.get(), units_of(text), text.size(), 0, PCRE2_NO_UTF_CHECK,
                               regex.match.get(), nullptr);
  require_finished(code, pattern);
  return code >= 0;
}

std::optional<std::string> regex_replaced(std::string_view text, const std::string& pattern,
                                          std::string_view replacement, const std::string& flags) {
  const bool is_literal = flags.contains('q');
  const std::optional<std::string> substitute =
      is_literal ? std::string(replacement) : translated_replacement(replacement);
  if (!substitute || regex_matches("", pattern, flags) != false) return std::nullopt;
  const Compiled& regex = compiled_pattern(pattern, flags);
  const std::uint32_t options = PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH |
                                PCRE2_SUBSTITUTE_UNKNOWN_UNSET | PCRE2_SUBSTITUTE_UNSET_EMPTY |
                                (is_literal ? PCRE2_SUBSTITUTE_LITERAL : 0);
  std::string result(2 * text.size() + 1, '\0');
  while (true) {
    std::size_t size = result.size();
    const int code = pcre2_substitute(regex.code.get(), units_of(text), text.size(), 0, options,
                                      regex.match.get(), nullptr, units_of(*substitute), substitute->size(),
                                      reinterpret_cast<PCRE2_UCHAR*>(result.data()), &size);
    if (code != PCRE2_ERROR_NOMEMORY) require_finished(code, pattern);
    result.resize(size);
    if (code >= 0) return result;
  }
}

}  // namespace lodgraph::query
