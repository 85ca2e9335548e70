// Markup is a type of its own, and any other string is escaped on its way in. So text cannot become markup by
// an oversight.
#pragma once

#include <fmt/core.h>

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace lodgraph::report {

struct Html {
  std::string markup;

  Html& operator+=(const Html& more) {
    markup += more.markup;
    return *this;
  }
  [[nodiscard]] bool empty() const { return markup.empty(); }
};

std::string as_markup(std::string_view text);
inline std::string_view as_markup(const Html& part) { return part.markup; }
template <class Number>
  requires std::is_arithmetic_v<Number>
Number as_markup(Number number) {
  return number;
}

// Like fmt::format. Attributes that take an argument must be in double quotes.
template <std::size_t Size, class... Args>
Html html(const char (&pattern)[Size], const Args&... args) {
  return {fmt::format(fmt::runtime(pattern), as_markup(args)...)};
}

// A link if `place` is a whole URL of the web or of FTP, and otherwise text.
Html link_or_text(std::string_view place);

// 1,234,567 or 0.1235 or 3.87×10⁻⁶; a dash for nothing.
std::string figure(std::optional<double> number);
// With the exact value, by which the script sorts.
Html number_cell(std::optional<double> number);

// "life sciences" for life_sciences.
std::string domain_label(std::string domain);

struct Column {
  std::string_view heading;
  bool is_number = false;
  std::string_view hint{};
};
Html table(std::string_view classes, std::span<const Column> columns, const Html& rows);

// Nothing if `body` is empty.
Html subsection(std::string_view heading, const Html& body);

}  // namespace lodgraph::report
