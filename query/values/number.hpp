// XML Schema's numbers, and XPath's arithmetic on them. Nothing stands for an error.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lodgraph::query {

// In the order of promotion.
enum class NumberType : std::uint8_t { integer, decimal, single, real };

// Integers and decimals are exact, with 18 digits after the point and up to 20 before it.
__extension__ using Fixed = __int128;
constexpr Fixed fixed_one = 1'000'000'000'000'000'000;

struct Number {
  NumberType type = NumberType::integer;
  Fixed fixed = 0;
  double floating = 0;

  static Number whole(std::int64_t value) { return {NumberType::integer, value * fixed_one, 0}; }
  [[nodiscard]] bool is_exact() const { return type <= NumberType::decimal; }
  [[nodiscard]] double approximate() const;
};

std::optional<Number> parse_number(std::string_view text, NumberType type);
// Canonical: 2, 2.0 or 2.0E0.
std::string spelled(const Number& number);
// Of a float or a double.
std::string without_exponent(const Number& number);
// An integer loses its fraction.
std::optional<Number> converted(const Number& number, NumberType type);

// `operation` is one of + - * /.
std::optional<Number> calculate(char operation, const Number& left, const Number& right);
std::partial_ordering compare(const Number& left, const Number& right);

enum class Rounding { down, up, nearest };
std::optional<Number> rounded(Number number, Rounding rounding);

}  // namespace lodgraph::query
