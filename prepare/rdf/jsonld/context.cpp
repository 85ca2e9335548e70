#include "prepare/rdf/jsonld/context.hpp"

#include "prepare/rdf/jsonld/lexical_forms.hpp"
#include "runtime/url.hpp"

namespace lodgraph::jsonld {

Fingerprint fingerprint(const Fingerprint& before, std::string_view more) {
  const XXH128_hash_t own = hash128(more);
  const std::array<std::uint64_t, 4> both{before[0], before[1], own.low64, own.high64};
  const XXH128_hash_t hash = hash128({reinterpret_cast<const char*>(both.data()), sizeof both});
  return {hash.low64, hash.high64};
}

StoredContext::StoredContext(const Json& context, std::string url)
    : base_url(std::move(url)),
      canonical(canonical_json(context)),
      identity(fingerprint(fingerprint({}, base_url), canonical)),
      json(tree.parse(canonical)) {}

Keyword Context::keyword_of(std::string_view word) const {
  if (const Keyword keyword = keyword_called(word); keyword != Keyword::absent) return keyword;
  const TermDefinition* const definition = find(word);
  return definition == nullptr ? Keyword::absent : definition->keyword;
}

std::string_view prefix_of(std::string_view word) {
  const std::size_t colon = word.find(':', 1);
  if (colon == std::string_view::npos || is_blank_node(word) || word.substr(colon).starts_with("://"))
    return {};
  return word.substr(0, colon);
}

void append_expanded(std::string& out, const Context& context, std::string_view word, RelativeTo relative_to) {
  if (looks_like_keyword(word)) {
    if (keyword_called(word) != Keyword::absent) out += word;
    return;
  }
  const bool uses_vocabulary = relative_to != RelativeTo::base;
  const std::string_view prefix = prefix_of(word);
  if (const TermDefinition* const term = uses_vocabulary ? context.find(word) : nullptr) {
    out += term->iri;
  } else if (const TermDefinition* const start = prefix.empty() ? nullptr : context.find(prefix);
             start != nullptr && start->is_prefix && !start->iri.empty()) {
    out.append(start->iri).append(word.substr(prefix.size() + 1));
  } else if (has_scheme(word) || is_blank_node(word)) {
    out += word;
  } else if (relative_to == RelativeTo::vocabulary || (uses_vocabulary && !context.vocabulary.empty()) ||
             context.base.empty()) {
    if (uses_vocabulary) out += context.vocabulary;
    out += word;
  } else {
    append_resolved(out, context.base, word);
  }
}

std::string expanded(const Context& context, std::string_view word, RelativeTo relative_to) {
  std::string iri;
  append_expanded(iri, context, word, relative_to);
  return iri;
}

void refuse(std::string_view error, const Json& value) { fail<SyntaxError>("{}: {}", error, shown(value)); }

std::string_view require_string(const Json& value, std::string_view error) {
  if (!value.is_string()) fail<SyntaxError>("{}: {} is not a string", error, shown(value));
  return value.text;
}

std::string_view require_string_or_null(const Json& value, std::string_view error) {
  return value.is_null() ? std::string_view() : require_string(value, error);
}

std::string_view require_direction_or_null(const Json& value) {
  if (value.is_null()) return {};
  if (!value.is("ltr") && !value.is("rtl")) refuse("invalid base direction", value);
  return value.text;
}

bool require_boolean(const Json& value, std::string_view error) {
  if (!value.is_boolean()) fail<SyntaxError>("{}: {} is neither true nor false", error, shown(value));
  return value.is_true();
}

}  // namespace lodgraph::jsonld
