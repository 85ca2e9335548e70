#include "query/term_text.hpp"

#include "graph/term.hpp"
#include "prepare/rdf/terms.hpp"
#include "query/values/datum.hpp"
#include "runtime/csv_text.hpp"
#include "runtime/json_fields.hpp"

namespace lodgraph::query {
namespace {

bool is_typed(std::string_view term) { return term.ends_with('>') && is_literal(term); }

// Its text, if it is a number or a boolean.
std::optional<std::string> bare_text(std::string_view term) {
  Datum value = is_typed(term) ? Datum::of_term(term) : Datum();
  const bool is_bare = value.kind == Datum::Kind::number || value.kind == Datum::Kind::boolean;
  return is_bare ? std::optional(std::move(value.text)) : std::nullopt;
}

}  // namespace

std::string for_people(std::string_view term, const Prefixes& prefixes) {
  if (term.empty()) return "-";
  if (std::optional<std::string> bare = bare_text(term)) return std::move(*bare);
  const std::size_t iri = is_typed(term) ? term.rfind('<') : 0;
  return printable(abbreviated(term.substr(iri), prefixes).insert(0, term.substr(0, iri)));
}

// A negative number is no formula.
void append_csv_term(std::string& text, std::string_view term) {
  if (const std::optional<std::string> bare = bare_text(term)) {
    text += *bare;
  } else {
    append_csv_text(text, value_of_term(term));
  }
}

// The escapes of N-Triples are also JSON's.
void append_json_term(std::string& text, std::string_view term) {
  if (!is_literal(term)) {
    text.append(is_iri(term) ? R"({"type":"uri","value":")" : R"({"type":"bnode","value":")")
        .append(is_iri(term) ? iri_of(term) : term.substr(2));
  } else {
    const LiteralParts parts = parts_of_literal(term);
    text.append(R"({"type":"literal","value":")").append(parts.text);
    if (!parts.language.empty()) text.append(R"(","xml:lang":")").append(parts.language);
    if (term.back() == '>') text.append(R"(","datatype":")").append(iri_of(parts.datatype));
  }
  text += "\"}";
}

// XML Schema has spellings that JSON lacks, such as +1, .5 and INF.
void append_json_value(std::string& text, std::string_view term) {
  const std::optional<std::string> bare = bare_text(term);
  text += term.empty() ? "null" : bare && nlohmann::json::accept(*bare) ? *bare : to_text(term);
}

}  // namespace lodgraph::query
