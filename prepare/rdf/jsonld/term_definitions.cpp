// The Create Term Definition algorithm of JSON-LD 1.1.
#include "prepare/rdf/jsonld/term_definitions.hpp"

#include "runtime/url.hpp"

namespace lodgraph::jsonld {
namespace {

// An error that names its term already.
class TermError : public SyntaxError {
 public:
  using SyntaxError::SyntaxError;
};

bool names_resource(std::string_view iri) { return has_scheme(iri) || is_blank_node(iri); }

bool is_reserved(const Json& value) {
  return value.is_string() && looks_like_keyword(value.text) && keyword_called(value.text) == Keyword::absent;
}

KeywordSet container_of(const Json& mapping) {
  using enum Keyword;
  KeywordSet container;
  for (const Json& item : mapping.items()) container.add(item.is_string() ? keyword_called(item.text) : absent);
  constexpr std::array<KeywordSet, 5> widest{
      {{list}, {set, language}, {set, type}, {set, graph, id}, {set, graph, index}}};
  if (std::ranges::none_of(widest, [&](KeywordSet allowed) { return container.is_within(allowed); }))
    refuse("invalid container mapping", mapping);
  return container;
}

void check_definition_keys(const Json& value) {
  for (const Json& member : value.children()) {
    if (!is_one_of(member.key, {"@id", "@reverse", "@container", "@context", "@direction", "@index",
                                "@language", "@nest", "@prefix", "@protected", "@type"}))
      refuse("invalid term definition", json_string(member.key));
  }
}

// Of the keywords only @type may be defined, and only to protect it or to make it a set.
void check_keyword_definition(const Json& value) {
  bool is_allowed = value.key == "@type" && value.is_object() && value.extent > 1;
  for (const Json& member : value.children())
    is_allowed &= member.key == "@protected" || (member.key == "@container" && member.is("@set"));
  if (!is_allowed) fail<SyntaxError>("keyword redefinition");
}

bool is_same_definition(const TermDefinition& one, const TermDefinition& other) {
  if (static_cast<const TermMeaning&>(one) != other) return false;
  return one.scoped && other.scoped ? one.scoped->canonical == other.scoped->canonical
                                    : one.scoped == other.scoped;
}

void read_container(const Json& value, TermDefinition& definition) {
  const Json* const container = value.find("@container");
  if (container == nullptr || container->is_null()) return;
  definition.container = container_of(*container);
  if (definition.is_reverse && !definition.container.is_within({Keyword::set, Keyword::index}))
    refuse("invalid reverse property", *container);
  if (!definition.container.has(Keyword::type)) return;
  if (definition.type.empty()) definition.type = "@id";
  if (!is_one_of(definition.type, {"@id", "@vocab"}))
    refuse("invalid type mapping", json_string(definition.type));
}

void read_options(const Json& value, TermDefinition& definition) {
  if (value.find("@type") == nullptr) {
    if (const Json* language = value.find("@language"))
      definition.language = to_lower(require_string_or_null(*language, "invalid language mapping"));
    if (const Json* direction = value.find("@direction"))
      definition.direction = require_direction_or_null(*direction);
  }
  if (const Json* nest = value.find("@nest")) {
    definition.nest = require_string(*nest, "invalid @nest value");
    if (!KeywordSet{Keyword::nest, Keyword::absent}.has(keyword_called(nest->text)))
      refuse("invalid @nest value", *nest);
  }
  if (const Json* prefix = value.find("@prefix")) {
    definition.is_prefix = require_boolean(*prefix, "invalid @prefix value");
    if (definition.term.find_first_of(":/") != std::string::npos ||
        (definition.is_prefix && definition.keyword != Keyword::absent))
      fail<SyntaxError>("invalid term definition: it cannot be a prefix");
  }
}

class TermDefiner {
 public:
  TermDefiner(Context& context, std::span<const Json* const> members, const TermRules& rules)
      : context_(context), rules_(rules) {
    for (const Json* member : members) entries_[member->key] = {member};
  }

  // Does nothing if the term is not among the members, or is defined already.
  void define(std::string_view term) {
    const auto found = entries_.find(term);
    if (found == entries_.end() || found->second.state == State::defined) return;
    Entry& entry = found.value();
    try {
      if (entry.state == State::begun) fail<SyntaxError>("cyclic IRI mapping");
      if (++rules_.depth > max_nesting)
        fail<SyntaxError>("terms depend on one another more than {} deep", max_nesting);
      entry.state = State::begun;
      replace(term, *entry.value);
      entry.state = State::defined;
      --rules_.depth;
    } catch (const TermError&) {
      throw;
    } catch (const SyntaxError& error) {
      fail<TermError>("{}, in the definition of '{}'", error.what(), excerpt(term));
    }
  }

 private:
  enum class State { waiting, begun, defined };
  struct Entry {
    const Json* value = nullptr;
    State state = State::waiting;
  };

  void replace(std::string_view term, const Json& value) {
    if (term.empty()) fail<SyntaxError>("invalid term definition");
    if (keyword_called(term) != Keyword::absent) {
      check_keyword_definition(value);
    } else if (looks_like_keyword(term)) {
      return;
    }
    std::shared_ptr<const TermDefinition> previous;
    if (const auto found = context_.terms.find(term); found != context_.terms.end()) {
      previous = found->second;
      context_.terms.erase(found);
    }
    std::shared_ptr<const TermDefinition> definition = definition_from(term, value);
    if (previous && previous->is_protected && !rules_.may_override_protected) {
      if (!definition || !is_same_definition(*definition, *previous))
        fail<SyntaxError>("protected term redefinition");
      definition = previous;
    }
    if (!definition) return;
    context_.has_scoped_terms |= definition->scoped != nullptr;
    context_.terms.emplace(definition->term, definition);
  }

  // Null for one that is to be ignored.
  std::shared_ptr<const TermDefinition> definition_from(std::string_view term, const Json& value) {
    if (!value.is_null() && !value.is_string() && !value.is_object()) refuse("invalid term definition", value);
    const Json* const id = value.is_object() ? value.find("@id") : &value;
    const Json* const reverse = value.find("@reverse");
    if (reverse != nullptr && (id != nullptr || value.find("@nest") != nullptr))
      fail<SyntaxError>("invalid reverse property: it has @id or @nest");
    if ((id != nullptr && is_reserved(*id)) || (reverse != nullptr && is_reserved(*reverse))) return nullptr;

    auto definition = std::make_shared<TermDefinition>();
    definition->term = term;
    const Json* const protects = value.find("@protected");
    definition->is_protected =
        protects != nullptr ? require_boolean(*protects, "invalid @protected value") : rules_.are_protected;
    if (const Json* type = value.find("@type")) definition->type = type_mapping(*type);
    if (reverse != nullptr) {
      definition->is_reverse = true;
      definition->iri = expand(require_string(*reverse, "invalid IRI mapping"));
      if (!names_resource(definition->iri)) refuse("invalid IRI mapping", *reverse);
    } else if (id == nullptr || id->is(term)) {
      definition->iri = implied_iri(term);
    } else if (!id->is_null()) {
      read_id(*id, value.is_string(), *definition);
    }
    definition->keyword = keyword_called(definition->iri);
    read_container(value, *definition);
    read_index(value, *definition);
    if (const Json* scoped = value.find("@context")) definition->scoped = checked_scope(*scoped);
    read_options(value, *definition);
    check_definition_keys(value);
    return definition;
  }

  std::string expand(std::string_view word) {
    if (!looks_like_keyword(word)) define(word);
    if (const std::string_view prefix = prefix_of(word); !prefix.empty() && context_.find(word) == nullptr)
      define(prefix);
    return expanded(context_, word, RelativeTo::vocabulary);
  }

  std::string type_mapping(const Json& value) {
    std::string type = expand(require_string(value, "invalid type mapping"));
    if (!has_scheme(type) && !is_one_of(type, {"@id", "@vocab", "@json", "@none"}))
      refuse("invalid type mapping", value);
    return type;
  }

  void read_id(const Json& id, bool is_simple, TermDefinition& definition) {
    const std::string_view term = definition.term;
    const std::string& iri = definition.iri = expand(require_string(id, "invalid IRI mapping"));
    if (iri == "@context") refuse("invalid keyword alias", id);
    if (!names_resource(iri) && keyword_called(iri) == Keyword::absent) refuse("invalid IRI mapping", id);
    if (term.find(':', 1) < term.size() - 1 || term.contains('/')) {
      entries_.at(term).state = State::defined;
      if (expand(term) != iri) fail<SyntaxError>("invalid IRI mapping: the term is itself another IRI");
    } else if (is_simple && !term.contains(':')) {
      definition.is_prefix = ":/?#[]@"sv.contains(iri.back()) || is_blank_node(iri);
    }
  }

  // Of a term whose definition names none.
  std::string implied_iri(std::string_view term) {
    if (term.find(':', 1) != std::string_view::npos) {
      const std::string_view prefix = prefix_of(term);
      if (!prefix.empty()) define(prefix);
      const TermDefinition* const start = context_.find(prefix);
      return start == nullptr ? std::string(term) : start->iri + std::string(term.substr(prefix.size() + 1));
    }
    if (term == "@type") return std::string(term);
    if (context_.vocabulary.empty()) fail<SyntaxError>("invalid IRI mapping: there is neither @id nor @vocab");
    return context_.vocabulary + std::string(term);
  }

  void read_index(const Json& value, TermDefinition& definition) {
    const Json* const index = value.find("@index");
    if (index == nullptr) return;
    definition.index = require_string(*index, "invalid term definition");
    if (!definition.container.has(Keyword::index) || !has_scheme(expand(definition.index)))
      fail<SyntaxError>("invalid term definition: @index must name a property, in an @index container");
  }

  [[nodiscard]] std::shared_ptr<const StoredContext> checked_scope(const Json& scoped) const {
    try {
      return rules_.store_scoped(scoped);
    } catch (const SyntaxError& error) {
      fail<SyntaxError>("invalid scoped context: {}", excerpt(error.what(), 1000));
    }
  }

  Context& context_;
  const TermRules& rules_;
  tsl::robin_map<std::string_view, Entry, WordHash> entries_;
};

}  // namespace

void define_terms(Context& context, std::span<const Json* const> members, const TermRules& rules) {
  TermDefiner definer(context, members, rules);
  for (const Json* member : members) definer.define(member->key);
}

}  // namespace lodgraph::jsonld
