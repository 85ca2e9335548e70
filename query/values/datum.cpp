#include "query/values/datum.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "graph/term.hpp"
#include "prepare/rdf/terms.hpp"
#include "query/values/date_time.hpp"

namespace lodgraph::query {
namespace {

using Kind = Datum::Kind;

// In the order of NumberType.
constexpr std::array<std::string_view, 4> number_types{"integer", "decimal", "float", "double"};

struct IntegerType {
  std::string_view name;
  Fixed least;
  Fixed most;
};
constexpr Fixed no_bound = 100 * fixed_one;
constexpr auto integer_types = std::to_array<IntegerType>({
    {"int", INT32_MIN, INT32_MAX},
    {"long", INT64_MIN, INT64_MAX},
    {"short", INT16_MIN, INT16_MAX},
    {"byte", INT8_MIN, INT8_MAX},
    {"unsignedInt", 0, UINT32_MAX},
    {"unsignedLong", 0, UINT64_MAX},
    {"unsignedShort", 0, UINT16_MAX},
    {"unsignedByte", 0, UINT8_MAX},
    {"nonNegativeInteger", 0, no_bound},
    {"positiveInteger", 1, no_bound},
    {"nonPositiveInteger", -no_bound, 0},
    {"negativeInteger", -no_bound, -1},
});

std::string_view xsd_name(std::string_view datatype) {
  return datatype.starts_with(xsd_namespace) ? datatype.substr(xsd_namespace.size()) : "";
}
std::string xsd_iri(std::string_view name) { return std::string(xsd_namespace).append(name); }

std::optional<NumberType> number_type(std::string_view name) {
  const auto* const found = std::ranges::find(number_types, name);
  return found == number_types.end() ? std::nullopt
                                     : std::optional(static_cast<NumberType>(found - number_types.begin()));
}

std::optional<Number> number_in(std::string_view text, std::string_view type) {
  if (const std::optional<NumberType> primitive = number_type(type)) return parse_number(text, *primitive);
  const auto* const derived = std::ranges::find(integer_types, type, &IntegerType::name);
  const std::optional<Number> number =
      derived == integer_types.end() ? std::nullopt : parse_number(text, NumberType::integer);
  return number && number->fixed / fixed_one >= derived->least && number->fixed / fixed_one <= derived->most
             ? number
             : std::nullopt;
}

bool is_ordered_by_number(Kind kind) { return kind >= Kind::number && kind <= Kind::date; }

// As XPath casts it, which leaves out a fraction of 0, and an exponent between a millionth and a million.
std::string number_as_string(const Number& number) {
  const double size = std::abs(number.approximate());
  const bool is_plain = size == 0 || (size >= 1e-6 && size < 1e6);
  std::string text = is_plain && !number.is_exact() ? without_exponent(number) : spelled(number);
  return text.ends_with(".0") ? text.erase(text.size() - 2) : text;
}

std::string date_of(const std::string& date_time) {
  const DateTime time = parse_date_time(date_time).value_or(DateTime());
  const std::size_t zone = std::min(date_time.find_first_of("Z+-", date_time.find('T')), date_time.size());
  return fmt::format("{}{:04}-{:02}-{:02}{}", time.year < 0 ? "-" : "", std::abs(time.year), time.month,
                     time.day, date_time.substr(zone));
}

// A well-formed integer or decimal with more digits than a Number has.
bool is_too_large(std::string_view text, std::string_view type) {
  return is_one_of(type, {"integer", "decimal"}) &&
         text.find_first_of(type == "integer" ? ".eEN" : "eEN") == std::string_view::npos &&
         parse_number(text, NumberType::real);
}

}  // namespace

Datum Datum::of_term(std::string_view term) {
  if (!lodgraph::is_literal(term)) return {is_iri(term) ? Kind::iri : Kind::blank, value_of_term(term)};
  const LiteralParts parts = parts_of_literal(term);
  return parts.language.empty() ? literal(value_of_term(term), iri_of(parts.datatype))
                                : string(value_of_term(term), std::string(parts.language));
}

Datum Datum::literal(std::string text, std::string_view datatype) {
  const std::string_view type = xsd_name(datatype);
  if (type == "string") return string(std::move(text));
  Datum value{Kind::other, std::move(text), std::string(datatype)};
  if (const std::optional<Number> number = number_in(value.text, type)) {
    value.kind = Kind::number;
    value.number = *number;
  } else if (type == "boolean" && is_one_of(value.text, {"true", "1", "false", "0"})) {
    value.kind = Kind::boolean;
    value.number = Number::whole(is_one_of(value.text, {"true", "1"}) ? 1 : 0);
  } else if (const auto time = is_one_of(type, {"dateTime", "date"})
                                   ? parse_date_time(value.text, type != "date")
                                   : std::nullopt) {
    value.kind = type == "date" ? Kind::date : Kind::date_time;
    value.number.fixed = time->instant;
  }
  return value;
}

std::string Datum::lexical_form() const {
  if (!text.empty()) return text;
  return kind == Kind::number    ? spelled(number)
         : kind != Kind::boolean ? ""
         : number.fixed != 0     ? "true"
                                 : "false";
}

std::string Datum::datatype() const {
  if (is_string()) return std::string(iri_of(kind == Kind::string ? xsd_string_term : rdf_lang_string_term));
  return !tag.empty()
             ? tag
             : xsd_iri(kind == Kind::boolean ? "boolean" : number_types.at(std::to_underlying(number.type)));
}

std::string Datum::term() const {
  if (!is_literal()) return kind == Kind::iri ? '<' + text + '>' : text;
  std::string spelling;
  append_literal(spelling, lexical_form(), is_string() ? tag : "", is_string() ? "" : '<' + datatype() + '>');
  return spelling;
}

std::optional<bool> Datum::truth() const {
  if (is_string()) return !text.empty();
  if (kind == Kind::number || kind == Kind::boolean)
    return number.is_exact() ? number.fixed != 0 : std::abs(number.floating) > 0;
  const std::string_view type = xsd_name(tag);
  if (kind == Kind::other && is_too_large(text, type)) return true;
  const bool is_malformed =
      kind == Kind::other && (type == "boolean" || number_type(type) ||
                              std::ranges::contains(integer_types, type, &IntegerType::name));
  return is_malformed ? std::optional(false) : std::nullopt;
}

std::optional<bool> are_equal(const Datum& left, const Datum& right) {
  if (left.is_error() || right.is_error()) return std::nullopt;
  if (left.kind == right.kind && is_ordered_by_number(left.kind))
    return compare(left.number, right.number) == 0;
  if (left.kind == right.kind && left.text == right.text && left.tag == right.tag) return true;
  // Two literals may have the same value in a datatype that is not known here.
  const auto may_equal_other = [](const Datum& value) {
    return value.is_literal() && value.kind != Kind::language_string;
  };
  const bool is_unknown = (left.kind == Kind::other && may_equal_other(right)) ||
                          (right.kind == Kind::other && may_equal_other(left));
  return is_unknown ? std::nullopt : std::optional(false);
}

std::optional<std::partial_ordering> compare(const Datum& left, const Datum& right) {
  if (left.kind != right.kind) return std::nullopt;
  if (is_ordered_by_number(left.kind)) return compare(left.number, right.number);
  if (left.is_string() && left.tag == right.tag) return left.text <=> right.text;
  return std::nullopt;
}

// Promotion is not transitive, so numbers go by their nearest double first.
std::weak_ordering rank_order(const Datum& left, const Datum& right) {
  const auto family = [](Kind kind) { return kind == Kind::date ? Kind::date_time : kind; };
  if (family(left.kind) != family(right.kind)) return left.kind <=> right.kind;
  if (!is_ordered_by_number(left.kind))
    return std::tie(left.text, left.tag) <=> std::tie(right.text, right.tag);
  const std::weak_ordering roughly = std::weak_order(left.number.approximate(), right.number.approximate());
  if (roughly != 0) return roughly;
  const auto exactly = [](const Number& number) {
    return number.is_exact() ? number.fixed : converted(number, NumberType::decimal).value_or(Number()).fixed;
  };
  return exactly(left.number) <=> exactly(right.number);
}

bool can_cast_to(std::string_view type) {
  return number_type(type) || is_one_of(type, {"string", "boolean", "dateTime", "date"});
}

Datum cast(const Datum& value, std::string_view type) {
  const std::optional<NumberType> as_number = number_type(type);
  if (value.kind == Kind::number || value.kind == Kind::boolean) {
    if (type == "string")
      return Datum::string(value.kind == Kind::number ? number_as_string(value.number)
                                                      : Datum::of_truth(value.truth()).lexical_form());
    return as_number           ? Datum::of(converted(value.number, *as_number))
           : type == "boolean" ? Datum::of_truth(value.truth())
                               : Datum();
  }
  if (type == "string") return value.kind >= Kind::iri ? Datum::string(value.text) : Datum();
  std::string text(trimmed(value.text));
  if (value.kind == Kind::date && type == "dateTime") text.insert(text.find('-', 1) + 6, "T00:00:00");
  if (value.kind == Kind::date_time && type == "date") text = date_of(text);
  if (value.kind < Kind::date_time || value.kind > Kind::string) return {};
  Datum result = Datum::literal(text, xsd_iri(type));
  if (result.kind == Kind::number || result.kind == Kind::boolean) result.text.clear();
  return result.kind == Kind::other ? Datum() : result;
}

}  // namespace lodgraph::query
