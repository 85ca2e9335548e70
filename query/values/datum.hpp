// The value of an expression: an RDF term, with what its datatype means, or an error.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "query/values/number.hpp"

namespace lodgraph::query {

constexpr std::string_view xsd_namespace = "http://www.w3.org/2001/XMLSchema#";

struct Datum {
  // In the order of ORDER BY. `other` is a literal of an unknown datatype, or with a text that its own forbids.
  enum class Kind : std::uint8_t {
    error,
    blank,
    iri,
    number,
    boolean,
    date_time,
    date,
    string,
    language_string,
    other
  };

  Kind kind = Kind::error;
  std::string text{};  // an IRI, a label with its _:, or a lexical form; empty for a number that was calculated
  std::string tag{};   // a language, or the IRI of a datatype; the same
  Number number{};     // also 0 or 1 for a boolean, and the instant of a time

  static Datum of_term(std::string_view term);
  static Datum literal(std::string text, std::string_view datatype);
  static Datum of(std::optional<Number> number) {
    return number ? Datum{Kind::number, {}, {}, *number} : Datum();
  }
  static Datum of_truth(std::optional<bool> truth) {
    return truth ? Datum{Kind::boolean, {}, {}, Number::whole(*truth ? 1 : 0)} : Datum();
  }
  static Datum string(std::string text, std::string language = {}) {
    return {language.empty() ? Kind::string : Kind::language_string, std::move(text), std::move(language)};
  }

  [[nodiscard]] bool is_error() const { return kind == Kind::error; }
  [[nodiscard]] bool is_literal() const { return kind > Kind::iri; }
  [[nodiscard]] bool is_string() const { return kind == Kind::string || kind == Kind::language_string; }

  [[nodiscard]] std::string lexical_form() const;
  [[nodiscard]] std::string datatype() const;
  [[nodiscard]] std::string term() const;
  // The effective boolean value.
  [[nodiscard]] std::optional<bool> truth() const;
};

// By `=`, and by `<`. Nothing is an error.
std::optional<bool> are_equal(const Datum& left, const Datum& right);
std::optional<std::partial_ordering> compare(const Datum& left, const Datum& right);
// An order of all values, for ORDER BY, MIN and MAX.
std::weak_ordering rank_order(const Datum& left, const Datum& right);

// `type` is a name in XML Schema.
bool can_cast_to(std::string_view type);
Datum cast(const Datum& value, std::string_view type);

}  // namespace lodgraph::query
