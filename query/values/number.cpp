#include "query/values/number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

constexpr int fraction_digits = 18;
constexpr Fixed fixed_limit = fixed_one * fixed_one * 100;

std::optional<Number> exact(NumberType type, Fixed value) {
  return value > -fixed_limit && value < fixed_limit ? std::optional(Number{type, value, 0}) : std::nullopt;
}

Number inexact(NumberType type, double value) {
  return {type, 0, type == NumberType::single ? static_cast<float>(value) : value};
}

bool is_decimal_text(std::string_view digits, bool may_have_point) {
  const auto points = std::ranges::count(digits, '.');
  return points <= (may_have_point ? 1 : 0) && std::ssize(digits) > points &&
         std::ranges::count_if(digits, is_digit) == std::ssize(digits) - points;
}

std::string_view without_sign(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

std::optional<Number> parse_exact(std::string_view text, NumberType type) {
  const std::string_view digits = without_sign(text);
  if (!is_decimal_text(digits, type == NumberType::decimal)) return std::nullopt;
  const std::size_t point = std::min(digits.find('.'), digits.size());
  Fixed value = 0;
  for (const char digit : digits.substr(0, point)) {
    value = 10 * value + (digit - '0');
    if (value >= 100 * fixed_one) return std::nullopt;
  }
  for (std::size_t place = point + 1; place <= point + fraction_digits; ++place)
    value = 10 * value + (place < digits.size() ? digits[place] - '0' : 0);
  return exact(type, text.starts_with('-') ? -value : value);
}

std::optional<Number> parse_inexact(std::string_view text, NumberType type) {
  const std::string_view digits = without_sign(text);
  const std::size_t exponent = digits.find_first_of("eE");
  const bool is_valid = text == "NaN" || digits == "INF" ||
                        (is_decimal_text(digits.substr(0, exponent), true) &&
                         (exponent == std::string_view::npos ||
                          is_decimal_text(without_sign(digits.substr(exponent + 1)), false)));
  if (!is_valid) return std::nullopt;
  return inexact(type, std::strtod(std::string(text).c_str(), nullptr));
}

std::optional<Fixed> exact_product(Fixed a, Fixed b) {
  Fixed high = 0;
  Fixed middle = 0;
  const Fixed low = a % fixed_one * (b % fixed_one) / fixed_one;
  const bool overflows = __builtin_mul_overflow(a / fixed_one, b, &high) ||
                         __builtin_mul_overflow(a % fixed_one, b / fixed_one, &middle) ||
                         __builtin_add_overflow(high, middle + low, &high);
  return overflows ? std::nullopt : std::optional(high);
}

// Long division, with all digits in one step where the remainder leaves room for that.
std::optional<Fixed> exact_quotient(Fixed a, Fixed b) {
  if (b == 0) return std::nullopt;
  const bool is_small = b > -fixed_limit / fixed_one && b < fixed_limit / fixed_one;
  const Fixed factor = is_small ? fixed_one : 10;
  Fixed quotient = a / b;
  for (int step = 0; step < (is_small ? 1 : fraction_digits); ++step) {
    if (__builtin_mul_overflow(a % b, factor, &a) || __builtin_mul_overflow(quotient, factor, &quotient) ||
        __builtin_add_overflow(quotient, a / b, &quotient))
      return std::nullopt;
  }
  return quotient;
}

std::optional<Fixed> exact_sum(Fixed a, Fixed b) {
  return __builtin_add_overflow(a, b, &a) ? std::nullopt : std::optional(a);
}

}  // namespace

double Number::approximate() const {
  return is_exact() ? static_cast<double>(static_cast<long double>(fixed) / fixed_one) : floating;
}

std::optional<Number> parse_number(std::string_view text, NumberType type) {
  return type <= NumberType::decimal ? parse_exact(text, type) : parse_inexact(text, type);
}

std::string spelled(const Number& number) {
  if (number.type == NumberType::integer) return fmt::to_string(number.fixed / fixed_one);
  if (number.type == NumberType::decimal) {
    const Fixed size = number.fixed < 0 ? -number.fixed : number.fixed;
    std::string text =
        fmt::format("{}{}.{:018}", number.fixed < 0 ? "-" : "", size / fixed_one, size % fixed_one);
    return text.erase(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
  }
  if (std::isnan(number.floating)) return "NaN";
  if (std::isinf(number.floating)) return number.floating < 0 ? "-INF" : "INF";
  std::array<char, 32> buffer{};
  const auto shortest = [&](auto value) {
    return std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::scientific).ptr;
  };
  const std::string text(buffer.data(), number.type == NumberType::single
                                            ? shortest(static_cast<float>(number.floating))
                                            : shortest(number.floating));
  const std::size_t exponent = text.find('e');
  return fmt::format("{}{}E{}", text.substr(0, exponent), text.contains('.') ? "" : ".0",
                     std::stoi(text.substr(exponent + 1)));
}

std::string without_exponent(const Number& number) {
  std::array<char, 400> buffer{};
  const auto digits = [&](auto value) {
    return std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed).ptr;
  };
  return {buffer.data(), number.type == NumberType::single ? digits(static_cast<float>(number.floating))
                                                           : digits(number.floating)};
}

std::optional<Number> converted(const Number& number, NumberType type) {
  if (type > NumberType::decimal) return inexact(type, number.approximate());
  const std::optional<Number> result =
      number.is_exact() ? number : parse_exact(without_exponent(number), NumberType::decimal);
  if (!result) return result;
  return exact(type, type == NumberType::integer ? result->fixed / fixed_one * fixed_one : result->fixed);
}

std::optional<Number> calculate(char operation, const Number& left, const Number& right) {
  const NumberType type =
      std::max({left.type, right.type, operation == '/' ? NumberType::decimal : NumberType::integer});
  if (type <= NumberType::decimal) {
    const std::optional<Fixed> value =
        operation == '*'   ? exact_product(left.fixed, right.fixed)
        : operation == '/' ? exact_quotient(left.fixed, right.fixed)
                           : exact_sum(left.fixed, operation == '+' ? right.fixed : -right.fixed);
    return value ? exact(type, *value) : std::nullopt;
  }
  const double a = inexact(type, left.approximate()).floating;
  const double b = inexact(type, right.approximate()).floating;
  return inexact(type, operation == '*' ? a * b : operation == '/' ? a / b : operation == '+' ? a + b : a - b);
}

std::partial_ordering compare(const Number& left, const Number& right) {
  const NumberType type = std::max(left.type, right.type);
  if (type <= NumberType::decimal) return left.fixed <=> right.fixed;
  return inexact(type, left.approximate()).floating <=> inexact(type, right.approximate()).floating;
}

// Halves go up.
std::optional<Number> rounded(Number number, Rounding rounding) {
  if (!number.is_exact()) {
    const double down = std::floor(number.floating);
    const bool goes_up =
        rounding == Rounding::up || (rounding == Rounding::nearest && number.floating - down >= 0.5);
    return inexact(number.type, goes_up ? std::ceil(number.floating) : down);
  }
  const Fixed raised = number.fixed + (rounding == Rounding::up        ? fixed_one - 1
                                       : rounding == Rounding::nearest ? fixed_one / 2
                                                                       : 0);
  return exact(number.type, raised - (raised % fixed_one + fixed_one) % fixed_one);
}

}  // namespace lodgraph::query
