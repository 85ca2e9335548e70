#include "prepare/rdf/jsonld/statement_writer.hpp"

#include "prepare/rdf/iri.hpp"
#include "prepare/rdf/jsonld/lexical_forms.hpp"
#include "prepare/rdf/terms.hpp"

namespace lodgraph::jsonld {
namespace {

constexpr std::string_view double_iri = "http://www.w3.org/2001/XMLSchema#double";
constexpr Term double_type{"<http://www.w3.org/2001/XMLSchema#double>"};
constexpr Term integer_type{"<http://www.w3.org/2001/XMLSchema#integer>"};
constexpr Term boolean_type{"<http://www.w3.org/2001/XMLSchema#boolean>"};
constexpr Term json_type{"<http://www.w3.org/1999/02/22-rdf-syntax-ns#JSON>"};

}  // namespace

Term StatementWriter::anonymous() {
  spelling_.clear();
  append_anonymous_node(spelling_, batch_.anonymous_nodes++);
  return {batch_.store(spelling_)};
}

Term StatementWriter::iri_term(std::string_view iri) {
  if (!has_scheme(iri)) return ill_formed(fmt::format("'{}' is not an absolute IRI", excerpt(iri)));
  if (holds_any(iri, illegal_in_iri)) {
    try {
      std::string mended(iri);
      mend_iri(mended, settings_.strict);
      return {iri_term(mended).text, Term::State::mended};
    } catch (const SyntaxError& error) {
      return ill_formed(error.what());
    }
  }
  char* const out = batch_.room(iri.size() + 2);
  out[0] = '<';
  out[1 + iri.copy(out + 1, iri.size())] = '>';
  return {batch_.keep(iri.size() + 2)};
}

Term StatementWriter::resource(const Context& context, std::string_view word, RelativeTo relative_to) {
  iri_.clear();
  append_expanded(iri_, context, word, relative_to);
  if (iri_.empty()) return ill_formed(fmt::format("'{}' stands for no IRI", excerpt(word)));
  if (!is_blank_node(iri_)) return iri_term(iri_);
  spelling_.clear();
  settings_.blank_nodes.append_any(spelling_, std::string_view(iri_).substr(2));
  return {batch_.store(spelling_)};
}

Term StatementWriter::predicate(const Context& context, std::string_view key,
                                const TermDefinition* definition) {
  if (definition != nullptr) return iri_term(definition->iri);
  iri_.clear();
  append_expanded(iri_, context, key, RelativeTo::vocabulary);
  return iri_term(iri_);
}

Term StatementWriter::spelled_literal(std::string_view text, std::string_view language, const Term& datatype) {
  if (datatype.state == Term::State::ill_formed) return datatype;
  spelling_.clear();
  append_literal(spelling_, text, language, datatype.text);
  return {batch_.store(spelling_), datatype.state};
}

Term StatementWriter::tagged_literal(std::string_view text, std::string_view language) {
  if (language_tag_length(language) == language.size()) return spelled_literal(text, language, {});
  std::string mended(language);
  std::ranges::replace(mended, '_', '-');
  if (settings_.strict || language_tag_length(mended) != mended.size())
    return ill_formed(fmt::format("'{}' is not a language tag", excerpt(language)));
  return {spelled_literal(text, mended, {}).text, Term::State::mended};
}

Term StatementWriter::literal(const Json& value, std::string_view language, std::string_view datatype) {
  const auto datatype_or = [&](const Term& implied) { return datatype.empty() ? implied : iri_term(datatype); };
  if (value.is_boolean()) return spelled_literal(value.text, {}, datatype_or(boolean_type));
  if (value.is_number()) {
    const NumberForm number = number_form(value.text, datatype == double_iri);
    return spelled_literal(number.text, {}, datatype_or(number.is_double ? double_type : integer_type));
  }
  return datatype.empty() ? tagged_literal(value.text, language)
                          : spelled_literal(value.text, {}, iri_term(datatype));
}

Term StatementWriter::json_literal(const Json& value) {
  return spelled_literal(canonical_json(value), {}, json_type);
}

void StatementWriter::add(const Term& subject, const Term& predicate, const Term& object, const Term& graph) {
  bool is_mended = false;
  for (const Term* term : {&subject, &predicate, &object, &graph}) {
    is_mended |= term->state == Term::State::mended;
    if (term->state != Term::State::ill_formed) continue;
    if (settings_.strict) fail<SyntaxError>("{}", term->text);
    return rejections.push_back({place, term->text});
  }
  batch_.add({subject.text, predicate.text, object.text, graph.text});
  batch_.repaired += is_mended ? 1 : 0;
}

}  // namespace lodgraph::jsonld
