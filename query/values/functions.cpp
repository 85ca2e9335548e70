#include "query/values/functions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "prepare/rdf/iri.hpp"
#include "prepare/rdf/terms.hpp"
#include "query/values/date_time.hpp"
#include "query/values/regex.hpp"

namespace lodgraph::query {
namespace {

bool all_are(Arguments values, Datum::Kind kind) {
  return std::ranges::all_of(values, [&](const Datum& value) { return value.kind == kind; });
}

template <char Operation>
Datum arithmetic(Arguments a) {
  if (!all_are(a, Datum::Kind::number)) return {};
  if (a.size() == 2) return Datum::of(calculate(Operation, a[0].number, a[1].number));
  return Datum::of(calculate('*', Number::whole(Operation == '-' ? -1 : 1), a[0].number));
}

template <auto Holds>
Datum comparison(Arguments a) {
  const std::optional<std::partial_ordering> order = compare(a[0], a[1]);
  return order ? Datum::of_truth(Holds(*order)) : Datum();
}

std::optional<bool> negated(std::optional<bool> truth) { return truth ? std::optional(!*truth) : truth; }

template <Rounding How>
Datum round(Arguments a) {
  return all_are(a, Datum::Kind::number) ? Datum::of(rounded(a[0].number, How)) : Datum();
}

Datum absolute(Arguments a) {
  return std::signbit(a[0].number.approximate()) ? arithmetic<'-'>(a) : arithmetic<'+'>(a);
}

template <auto Field>
Datum time_part(Arguments a) {
  const bool has_time = a[0].kind == Datum::Kind::date_time;
  const std::optional<DateTime> time =
      has_time || a[0].kind == Datum::Kind::date ? parse_date_time(a[0].text, has_time) : std::nullopt;
  if (!time) return {};
  if constexpr (std::is_same_v<decltype(Field), Fixed DateTime::*>) {
    return Datum::of(Number{NumberType::decimal, (*time).*Field, 0});
  } else {
    return Datum::of(Number::whole((*time).*Field));
  }
}

// The second has no language, or that of the first.
bool are_compatible(Arguments a) {
  return a[0].is_string() && a[1].is_string() && (a[1].tag.empty() || a[1].tag == a[0].tag);
}

Datum if_compatible(Arguments a, bool truth) { return are_compatible(a) ? Datum::of_truth(truth) : Datum(); }

template <bool Before>
Datum split(Arguments a) {
  if (!are_compatible(a)) return {};
  const std::size_t place = a[0].text.find(a[1].text);
  if (place == std::string::npos) return Datum::string({});
  return Datum::string(Before ? a[0].text.substr(0, place) : a[0].text.substr(place + a[1].text.size()),
                       a[0].tag);
}

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

// Characters count from 1.
Datum substring(Arguments a) {
  if (!a[0].is_string() || !all_are(a.subspan(1), Datum::Kind::number)) return {};
  const double first = std::floor(a[1].number.approximate() + 0.5);
  const double end = a.size() == 3 ? first + std::floor(a[2].number.approximate() + 0.5) : HUGE_VAL;
  std::string text;
  double place = 0;
  for (const char byte : a[0].text) {
    place += starts_character(byte) ? 1 : 0;
    if (place >= first && place < end) text += byte;
  }
  return Datum::string(text, a[0].tag);
}

Datum concatenated(Arguments a) {
  if (!std::ranges::all_of(a, &Datum::is_string)) return {};
  std::string text;
  for (const Datum& part : a) text += part.text;
  const bool has_one_language = !a.empty() && std::ranges::count(a, a[0].tag, &Datum::tag) == std::ssize(a);
  return Datum::string(text, has_one_language ? a[0].tag : "");
}

template <auto Mapping>
Datum in_case(Arguments a) {
  std::string buffer;
  return a[0].is_string() ? Datum::string(std::string(Mapping(a[0].text, buffer)), a[0].tag) : Datum();
}

Datum encoded_for_iri(Arguments a) {
  const auto is_reserved = [](char c) { return !is_letter(c) && !is_digit(c) && !"-_.~"sv.contains(c); };
  return a[0].is_string() ? Datum::string(percent_encoded(a[0].text, is_reserved)) : Datum();
}

Datum language_matches(Arguments a) {
  if (!all_are(a, Datum::Kind::string)) return {};
  return Datum::of_truth(a[1].text == "*" ? !a[0].text.empty()
                                          : to_lower(a[0].text + '-').starts_with(to_lower(a[1].text + '-')));
}

Datum matches(Arguments a) {
  if (!a[0].is_string() || !all_are(a.subspan(1), Datum::Kind::string)) return {};
  return Datum::of_truth(regex_matches(a[0].text, a[1].text, a.size() == 3 ? a[2].text : ""));
}

Datum replaced(Arguments a) {
  if (!a[0].is_string() || !all_are(a.subspan(1), Datum::Kind::string)) return {};
  std::optional<std::string> text =
      regex_replaced(a[0].text, a[1].text, a[2].text, a.size() == 4 ? a[3].text : "");
  return text ? Datum::string(std::move(*text), a[0].tag) : Datum();
}

Datum as_iri(Arguments a) {
  if (a[0].kind != Datum::Kind::string) return a[0].kind == Datum::Kind::iri ? a[0] : Datum();
  return holds_any(a[0].text, illegal_in_iri) ? Datum()
                                              : Datum{Datum::Kind::iri, resolved(a[1].text, a[0].text)};
}

Datum with_language(Arguments a) {
  const bool is_valid = all_are(a, Datum::Kind::string) && !a[1].text.empty() &&
                        language_tag_length(a[1].text) == a[1].text.size();
  return is_valid ? Datum::string(a[0].text, to_lower(a[1].text)) : Datum();
}

Datum with_datatype(Arguments a) {
  return a[0].kind == Datum::Kind::string && a[1].kind == Datum::Kind::iri
             ? Datum::literal(a[0].text, a[1].text)
             : Datum();
}

template <Datum::Kind Wanted>
Datum is_of_kind(Arguments a) {
  return Datum::of_truth(a[0].kind == Wanted);
}

// clang-format off
constexpr auto functions = std::to_array<Function>({
  {"+", 1, 2, arithmetic<'+'>}, {"-", 1, 2, arithmetic<'-'>}, {"*", 2, 2, arithmetic<'*'>}, {"/", 2, 2, arithmetic<'/'>},
  {"<", 2, 2, comparison<std::is_lt>}, {"<=", 2, 2, comparison<std::is_lteq>},
  {">", 2, 2, comparison<std::is_gt>}, {">=", 2, 2, comparison<std::is_gteq>},
  {"=", 2, 2, [](Arguments a) { return Datum::of_truth(are_equal(a[0], a[1])); }},
  {"!=", 2, 2, [](Arguments a) { return Datum::of_truth(negated(are_equal(a[0], a[1]))); }},
  {"!", 1, 1, [](Arguments a) { return Datum::of_truth(negated(a[0].truth())); }},

  {"sameterm", 2, 2, [](Arguments a) { return Datum::of_truth(a[0].term() == a[1].term()); }},
  {"isiri", 1, 1, is_of_kind<Datum::Kind::iri>}, {"isuri", 1, 1, is_of_kind<Datum::Kind::iri>},
  {"isblank", 1, 1, is_of_kind<Datum::Kind::blank>}, {"isnumeric", 1, 1, is_of_kind<Datum::Kind::number>},
  {"isliteral", 1, 1, [](Arguments a) { return Datum::of_truth(a[0].is_literal()); }},
  {"str", 1, 1, [](Arguments a) { return a[0].kind == Datum::Kind::blank ? Datum() : Datum::string(a[0].lexical_form()); }},
  {"lang", 1, 1, [](Arguments a) { return a[0].is_literal() ? Datum::string(a[0].is_string() ? a[0].tag : "") : Datum(); }},
  {"datatype", 1, 1, [](Arguments a) { return a[0].is_literal() ? Datum{Datum::Kind::iri, a[0].datatype()} : Datum(); }},
  {"iri", 1, 1, as_iri}, {"uri", 1, 1, as_iri}, {"strlang", 2, 2, with_language}, {"strdt", 2, 2, with_datatype},
  {"(cast)", 1, 1, [](Arguments a) { return cast(a[0], a[1].text); }},

  {"strlen", 1, 1, [](Arguments a) { return a[0].is_string() ? Datum::of(Number::whole(std::ranges::count_if(a[0].text, starts_character))) : Datum(); }},
  {"contains", 2, 2, [](Arguments a) { return if_compatible(a, a[0].text.contains(a[1].text)); }},
  {"strstarts", 2, 2, [](Arguments a) { return if_compatible(a, a[0].text.starts_with(a[1].text)); }},
  {"strends", 2, 2, [](Arguments a) { return if_compatible(a, a[0].text.ends_with(a[1].text)); }},
  {"strbefore", 2, 2, split<true>}, {"strafter", 2, 2, split<false>}, {"substr", 2, 3, substring},
  {"concat", 0, SIZE_MAX, concatenated}, {"lcase", 1, 1, in_case<in_lower_case>}, {"ucase", 1, 1, in_case<in_upper_case>},
  {"encode_for_uri", 1, 1, encoded_for_iri}, {"langmatches", 2, 2, language_matches},
  {"regex", 2, 3, matches}, {"replace", 3, 4, replaced},

  {"abs", 1, 1, absolute}, {"floor", 1, 1, round<Rounding::down>}, {"ceil", 1, 1, round<Rounding::up>},
  {"round", 1, 1, round<Rounding::nearest>},
  {"year", 1, 1, time_part<&DateTime::year>}, {"month", 1, 1, time_part<&DateTime::month>}, {"day", 1, 1, time_part<&DateTime::day>},
  {"hours", 1, 1, time_part<&DateTime::hour>}, {"minutes", 1, 1, time_part<&DateTime::minute>},
  {"seconds", 1, 1, time_part<&DateTime::second>},
});
// clang-format on

}  // namespace

const Function* function_named(std::string_view name) {
  const auto* const found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : found;
}

}  // namespace lodgraph::query
