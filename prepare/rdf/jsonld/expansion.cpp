#include "prepare/rdf/jsonld/expansion.hpp"

#include "graph/vocabulary.hpp"
#include "prepare/rdf/jsonld/values.hpp"

namespace lodgraph::jsonld {
namespace {

constexpr Term type_term{rdf_type_term};
constexpr Term first_term{"<http://www.w3.org/1999/02/22-rdf-syntax-ns#first>"};
constexpr Term rest_term{"<http://www.w3.org/1999/02/22-rdf-syntax-ns#rest>"};
constexpr Term nil_term{"<http://www.w3.org/1999/02/22-rdf-syntax-ns#nil>"};

bool is_default_graph(const ObjectView& document) { return document.keywords() == KeywordSet{Keyword::graph}; }

}  // namespace

// What a key of an id, type or index map says about each node under it. Any term may be empty.
struct Expansion::MapKey {
  Term id;
  Term predicate;
  Term object;
};

// Where the values that are being read belong.
struct Expansion::Slot {
  enum class Role { free, document, included, forward, reverse, list_item };
  // What a container puts around each value.
  enum class Wrap { nothing, list, graph, graph_unless_one };

  Role role = Role::free;
  Term graph{};
  Term node{};
  Term predicate{};
  Wrap wrap = Wrap::nothing;
  List* list = nullptr;
  const MapKey* key = nullptr;

  [[nodiscard]] bool wraps_in_graph() const { return wrap == Wrap::graph || wrap == Wrap::graph_unless_one; }
  [[nodiscard]] bool is_free() const { return role == Role::free || role == Role::document; }

  // For a literal or a list.
  void check_takes_value() const {
    if (role == Role::included) fail<SyntaxError>("invalid @included value: it is not a node");
    if (role == Role::reverse) fail<SyntaxError>("invalid reverse property value: it is not a node");
    if (key != nullptr && !(key->id.empty() && key->predicate.empty()))
      fail<SyntaxError>("invalid value object: the key of its map can only describe a node");
  }
};

struct Expansion::List {
  explicit List(const Slot& owner) : end(owner) {
    owner.check_takes_value();
    end.wrap = Slot::Wrap::nothing;
  }
  Slot inside() { return {.role = Slot::Role::list_item, .graph = end.graph, .list = this}; }

  Slot end;  // takes the next cell, or rdf:nil
};

// The key whose values are being read.
struct Expansion::Property {
  const SharedContext& context;
  std::string_view key{};
  const TermDefinition* definition = nullptr;
  bool is_from_map = false;

  [[nodiscard]] Property in(const SharedContext& other, bool from_map = false) const {
    return {other, key, other == context ? definition : other->find(key), from_map};
  }
};

void Expansion::placing_errors(const Json& root, const std::function<void()>& work) {
  writer_.place = &root;
  open_views_ = 0;
  try {
    work();
  } catch (const SyntaxError& error) {
    throw JsonError(error.what(), writer_.place->offset);
  }
}

const SharedContext& Expansion::initial_context() {
  if (!initial_) initial_ = cache_.initial();
  return initial_;
}

void Expansion::read_document(const Json& object) {
  placing_errors(object, [&] { read_value(object, {initial_context()}, {Slot::Role::document}); });
}

void Expansion::read_element(const Json& element, const Enclosure* enclosure) {
  placing_errors(element, [&] {
    if (enclosure == nullptr) return read_value(element, {initial_context()}, {});
    read_value(element, {enclosure->context},
               {Slot::Role::free, writer_.kept({enclosure->graph, enclosure->graph_state})});
  });
}

std::optional<Enclosure> Expansion::enclosure_of(const Json& document, std::string_view key,
                                                 bool keeps_graphs) {
  std::optional<Enclosure> enclosure;
  placing_errors(document, [&] {
    const ObjectView& view = open_view(document, {initial_context()});
    const Member* const graph = view.find(Keyword::graph);
    if (graph == nullptr || graph->value != document.find(key)) return;
    const Term name = id_of(view);
    if (keeps_graphs && name.empty() && !is_default_graph(view)) return;
    enclosure = {view.context(), std::string(name.text), name.state};
  });
  return enclosure;
}

// The caller closes it, by counting `open_views_` down.
const ObjectView& Expansion::open_view(const Json& object, const Arrival& arrival) {
  if (open_views_ == views_.size()) views_.emplace_back();
  ObjectView& view = views_[open_views_++];
  view.read(object, arrival, cache_, writer_.place);
  return view;
}

// --- Values

void Expansion::fill(const Slot& slot, const Term& term) {
  if (slot.wrap == Slot::Wrap::list) {
    List list(slot);
    fill(list.inside(), term);
    return fill(list.end, nil_term);
  }
  if (slot.role == Slot::Role::reverse) return writer_.add(term, slot.predicate, slot.node, slot.graph);
  if (slot.role == Slot::Role::forward) return writer_.add(slot.node, slot.predicate, term, slot.graph);
  if (slot.role != Slot::Role::list_item) return;
  const Term cell = writer_.anonymous();
  fill(slot.list->end, cell);
  writer_.add(cell, first_term, term, slot.graph);
  slot.list->end = {Slot::Role::forward, slot.graph, cell, rest_term};
}

// A literal alone in a graph says nothing, so that graph stays empty.
void Expansion::fill_with_literal(const Slot& slot, const Term& literal) {
  if (slot.wraps_in_graph()) {
    in_new_graph(slot);
    return;
  }
  slot.check_takes_value();
  fill(slot, literal);
}

void Expansion::read_list(const Json& items, const Property& property, const Slot& slot) {
  const Slot owner = slot.wraps_in_graph() ? in_new_graph(slot) : slot;
  if (owner.is_free()) return;
  List list(owner);
  for (const Json& item : items.items()) read_value(item, property, list.inside());
  fill(list.end, nil_term);
}

void Expansion::read_value(const Json& value, const Property& property, const Slot& slot) {
  writer_.place = &value;
  if (value.is_null()) return;
  if (value.is_object()) return read_object(value, property, slot);
  if (value.is_scalar()) return read_scalar(value, property, slot);
  if (slot.wrap == Slot::Wrap::list || slot.role == Slot::Role::list_item)
    return read_list(value, property, slot);
  for (const Json& item : value.children()) read_value(item, property, slot);
}

void Expansion::read_scalar(const Json& value, const Property& property, const Slot& slot) {
  if (slot.is_free()) return;
  const Context* context = property.context.get();
  const TermDefinition* definition = property.definition;
  SharedContext scoped;
  if (definition != nullptr && definition->scoped) {
    scoped = cache_.with_scoped(property.context, *definition->scoped, Scope::property);
    context = scoped.get();
    definition = scoped->find(property.key);
  }
  const Term term = term_of_scalar(value, definition, *context, writer_);
  if (!is_reference(value, definition)) return fill_with_literal(slot, term);
  place_node(slot.wraps_in_graph() ? in_new_graph(slot) : slot, term);
}

void Expansion::read_object(const Json& object, const Property& property, const Slot& slot) {
  const ObjectView& view = open_view(object, {property.context, property.definition, property.is_from_map});
  const KeywordSet keywords = view.keywords();
  if (keywords.has(Keyword::value)) {
    read_value_object(view, slot);
  } else if (keywords.has_any({Keyword::list, Keyword::set})) {
    read_collection(view, property, slot);
  } else if (keywords != KeywordSet{Keyword::language}) {
    const bool is_wrapped = slot.wrap == Slot::Wrap::graph || (slot.wraps_in_graph() && !view.is_graph());
    read_node(view, is_wrapped ? in_new_graph(slot) : slot);
  }
  --open_views_;
}

void Expansion::read_value_object(const ObjectView& view, const Slot& slot) {
  const Term literal = term_of_value_object(view, writer_);
  if (!literal.empty()) fill_with_literal(slot, literal);
}

void Expansion::read_collection(const ObjectView& view, const Property& property, const Slot& slot) {
  const Keyword kind = view.keywords().has(Keyword::list) ? Keyword::list : Keyword::set;
  if (!view.keywords().is_within({kind, Keyword::index}))
    fail<SyntaxError>("invalid set or list object: only @index may stand beside @set or @list");
  const Json& items = *view.find(kind)->value;
  if (kind == Keyword::list) return read_list(items, property.in(view.context()), slot);
  read_value(items, property.in(view.context()), slot);
}

// --- Nodes

Expansion::Slot Expansion::in_new_graph(const Slot& slot) { return {Slot::Role::free, place_node(slot, {})}; }

// Gives the node a name if `id` is empty, and says of it all that its place does.
Term Expansion::place_node(const Slot& slot, Term id) {
  if (id.empty()) id = slot.key != nullptr && !slot.key->id.empty() ? slot.key->id : writer_.anonymous();
  fill(slot, id);
  if (slot.key != nullptr && !slot.key->predicate.empty())
    writer_.add(id, slot.key->predicate, slot.key->object, slot.graph);
  return id;
}

// Empty if it has none.
Term Expansion::id_of(const ObjectView& view) {
  const Member* const id = view.find(Keyword::id);
  if (id == nullptr) return {};
  writer_.place = id->value;
  return writer_.resource(**id->context, require_string(*id->value, "invalid @id value"), RelativeTo::base);
}

void Expansion::read_node(const ObjectView& view, const Slot& slot) {
  const bool is_nameless = slot.role == Slot::Role::document && is_default_graph(view);
  const Term node = is_nameless ? Term() : place_node(slot, id_of(view));
  for (const Member& member : view.members()) {
    writer_.place = member.value;
    switch (member.keyword) {
      case Keyword::absent: read_property(member, node, slot.graph, false); break;
      case Keyword::type: read_types(member, view.context_of_types(), node, slot.graph); break;
      case Keyword::reverse: read_reverse_map(member, node, slot.graph); break;
      case Keyword::graph: read_value(*member.value, {*member.context}, {Slot::Role::free, node}); break;
      case Keyword::included:
        read_value(*member.value, {*member.context}, {Slot::Role::included, slot.graph});
        break;
      default: break;
    }
  }
}

void Expansion::read_types(const Member& member, const Context& context, const Term& node, const Term& graph) {
  for (const Json& type : member.value->items()) {
    const Term term = writer_.resource(context, require_string(type, "invalid type value"), RelativeTo::either);
    writer_.add(node, type_term, term, graph);
  }
}

void Expansion::read_reverse_map(const Member& member, const Term& node, const Term& graph) {
  if (!member.value->is_object()) refuse("invalid @reverse value", *member.value);
  for (const Member& property : open_view(*member.value, {*member.context}).members()) {
    writer_.place = property.value;
    if (property.keyword != Keyword::absent)
      refuse("invalid reverse property map", json_string(property.value->key));
    read_property(property, node, graph, true);
  }
  --open_views_;
}

// --- Properties

void Expansion::read_property(const Member& member, const Term& node, const Term& graph, bool is_reversed) {
  const Json& value = *member.value;
  const TermDefinition* const definition = member.definition;
  const Property property{*member.context, value.key, definition};
  const bool is_reverse = is_reversed != (definition != nullptr && definition->is_reverse);
  Slot slot{is_reverse ? Slot::Role::reverse : Slot::Role::forward, graph, node,
            writer_.predicate(*property.context, value.key, definition)};
  if (definition == nullptr) return read_value(value, property, slot);

  const KeywordSet container = definition->container;
  if (container.has(Keyword::list)) slot.wrap = Slot::Wrap::list;
  if (container.has(Keyword::graph) && !container.has_any({Keyword::id, Keyword::index}))
    slot.wrap = Slot::Wrap::graph;
  if (std::string_view(definition->type) == "@json")
    return fill_with_literal(slot, writer_.json_literal(value));
  if (value.is_object() && container.has(Keyword::language))
    return read_language_map(value, *property.context, slot);
  if (value.is_object() && container.has_any({Keyword::index, Keyword::id, Keyword::type}))
    return read_map(value, property, slot);
  read_value(value, property, slot);
}

void Expansion::read_language_map(const Json& map, const Context& context, const Slot& slot) {
  for (const Json& entry : map.children()) {
    const std::string_view language = context.keyword_of(entry.key) == Keyword::none ? "" : entry.key;
    for (const Json& item : entry.items()) {
      writer_.place = &item;
      if (item.is_null()) continue;
      require_string(item, "invalid language map value");
      fill_with_literal(slot, writer_.literal(item, language, {}));
    }
  }
}

void Expansion::read_map(const Json& map, const Property& property, Slot slot) {
  const KeywordSet container = property.definition->container;
  if (container.has(Keyword::graph)) slot.wrap = Slot::Wrap::graph_unless_one;
  const bool holds_new_nodes = !container.has(Keyword::index) && property.context->previous;
  const SharedContext& context = holds_new_nodes ? property.context->previous : property.context;
  for (const Json& entry : map.children()) {
    writer_.place = &entry;
    const MapKey key = map_key(entry.key, property);
    slot.key = &key;
    const TermDefinition* const type = container.has(Keyword::type) ? context->find(entry.key) : nullptr;
    if (type != nullptr && type->scoped) {
      read_value(entry, property.in(cache_.with_scoped(context, *type->scoped, Scope::plain), true), slot);
    } else {
      read_value(entry, property.in(context, true), slot);
    }
  }
}

Expansion::MapKey Expansion::map_key(std::string_view key, const Property& property) {
  const Context& context = *property.context;
  const TermDefinition& map = *property.definition;
  if (context.keyword_of(key) == Keyword::none) return {};
  if (map.container.has(Keyword::id)) return {writer_.resource(context, key, RelativeTo::base), {}, {}};
  if (map.container.has(Keyword::type))
    return {{}, type_term, writer_.resource(context, key, RelativeTo::either)};
  if (map.index.empty()) return {};
  const TermDefinition* const index = context.find(map.index);
  return {{},
          writer_.predicate(context, map.index, index),
          term_of_scalar(json_string(key), index, context, writer_)};
}

}  // namespace lodgraph::jsonld
