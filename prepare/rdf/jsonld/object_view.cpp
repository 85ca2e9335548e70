#include "prepare/rdf/jsonld/object_view.hpp"

namespace lodgraph::jsonld {
namespace {

constexpr KeywordSet repeatable{Keyword::absent, Keyword::type, Keyword::included, Keyword::nest,
                                Keyword::other};

// A value and a bare reference still belong to the node that holds them.
bool starts_new_node(const Json& object, const Context& context) {
  bool has_value = false;
  bool is_reference = false;
  for (const Json& member : object.children()) {
    const Keyword keyword = context.keyword_of(member.key);
    has_value |= keyword == Keyword::value;
    is_reference |= keyword == Keyword::id && member.extent + 1 == object.extent;
  }
  return !has_value && !is_reference;
}

// These are checked even in an object that has no use for them.
void check_annotation(Keyword keyword, const Json& value) {
  if (keyword == Keyword::index) require_string(value, "invalid @index value");
  if (keyword == Keyword::language) require_string_or_null(value, "invalid language-tagged string");
  if (keyword == Keyword::direction) require_direction_or_null(value);
}

bool is_meaningful(std::string_view key, const TermDefinition* definition, const Context& context) {
  if (definition != nullptr) return !definition->iri.empty();
  return !looks_like_keyword(key) && (!context.vocabulary.empty() || key.contains(':'));
}

}  // namespace

const Member* ObjectView::find(Keyword keyword) const {
  return keywords_.has(keyword) ? &*std::ranges::find(members_, keyword, &Member::keyword) : nullptr;
}

const SharedContext* ObjectView::keep(SharedContext context) { return &kept_.emplace_back(std::move(context)); }

void ObjectView::read(const Json& object, const Arrival& arrival, ContextCache& cache, const Json*& place) {
  if (!kept_.empty()) kept_.clear();
  place = &object;
  context_ = &arrival.context;
  if (arrival.context->previous && !arrival.is_from_map && starts_new_node(object, *arrival.context))
    context_ = &arrival.context->previous;
  if (arrival.property != nullptr && arrival.property->scoped)
    context_ = keep(cache.with_scoped(*context_, *arrival.property->scoped, Scope::property));
  for (const Json& member : object.children()) {
    if (member.key != "@context") continue;
    place = &member;
    context_ = keep(cache.with_embedded(*context_, member));
  }
  context_of_types_ = context_;
  if (context_of_types().has_scoped_terms) apply_type_contexts(object, cache, place);

  members_.clear();
  keywords_ = {};
  gather(object, *context_, place);
  // The members of a @nest join the end of the list, so theirs are reached too.
  for (std::size_t next = 0; next < members_.size();) {
    if (const Member member = members_[next++]; member.keyword == Keyword::nest)
      gather_nested(member, cache, place);
  }
  place = &object;
}

// In the order of the keys, and then of the types.
void ObjectView::apply_type_contexts(const Json& object, ContextCache& cache, const Json*& place) {
  const Context& context = context_of_types();
  std::vector<std::pair<std::string_view, std::string_view>> types;
  for (const Json& member : object.children()) {
    if (context.keyword_of(member.key) != Keyword::type) continue;
    place = &member;
    for (const Json& type : member.items()) {
      const TermDefinition* const definition = type.is_string() ? context.find(type.text) : nullptr;
      if (definition != nullptr && definition->scoped) types.emplace_back(member.key, type.text);
    }
  }
  std::ranges::sort(types);
  for (const auto& [key, type] : types)
    context_ = keep(cache.with_scoped(*context_, *context.find(type)->scoped, Scope::type));
}

void ObjectView::gather(const Json& object, const SharedContext& context, const Json*& place) {
  for (const Json& member : object.children()) {
    Keyword keyword = keyword_called(member.key);
    const TermDefinition* const definition = keyword == Keyword::absent ? context->find(member.key) : nullptr;
    if (definition != nullptr) keyword = definition->keyword;
    if (keyword == Keyword::context ||
        (keyword == Keyword::absent && !is_meaningful(member.key, definition, *context)))
      continue;
    if (keyword == Keyword::absent && member.is_null() &&
        (definition == nullptr || definition->type != "@json"))
      continue;
    place = &member;
    if (keywords_.has(keyword) && !repeatable.has(keyword))
      refuse("colliding keywords", json_string(member.key));
    check_annotation(keyword, member);
    if (keyword != Keyword::nest) keywords_.add(keyword);
    members_.push_back({&member, &context, definition, keyword});
  }
}

void ObjectView::gather_nested(const Member& nest, ContextCache& cache, const Json*& place) {
  place = nest.value;
  const SharedContext* context = nest.context;
  if (nest.definition != nullptr && nest.definition->scoped)
    context = keep(cache.with_scoped(*context, *nest.definition->scoped, Scope::property));
  for (const Json& nested : nest.value->items()) {
    if (!nested.is_object()) refuse("invalid @nest value", nested);
    gather(nested, *context, place);
    if (keywords_.has(Keyword::value)) refuse("invalid @nest value", nested);
  }
}

}  // namespace lodgraph::jsonld
