// From JSON to statements in one walk. It decides as the Expansion algorithm of JSON-LD 1.1 does, but where
// that would add a value to its result, this adds the statement.
#pragma once

#include <deque>

#include "prepare/rdf/jsonld/object_view.hpp"
#include "prepare/rdf/jsonld/statement_writer.hpp"

namespace lodgraph::jsonld {

// What the elements of a @graph take from the object that holds it.
struct Enclosure {
  SharedContext context;
  std::string graph;  // empty for the default graph, and for an anonymous one
  Term::State graph_state = Term::State::sound;
};

// Its functions throw a JsonError.
class Expansion {
 public:
  Expansion(ContextCache& cache, StatementWriter& writer) : cache_(cache), writer_(writer) {}

  // An object that nothing encloses.
  void read_document(const Json& object);
  // `enclosure` is null for an element of the outermost array.
  void read_element(const Json& element, const Enclosure* enclosure);
  // For a document's @graph, which is under `key`. Nothing if it is not, or if the graph has to be kept and is
  // an anonymous node.
  std::optional<Enclosure> enclosure_of(const Json& document, std::string_view key, bool keeps_graphs);

 private:
  struct List;
  struct Slot;
  struct Property;
  struct MapKey;

  void placing_errors(const Json& root, const std::function<void()>& work);
  const SharedContext& initial_context();
  const ObjectView& open_view(const Json& object, const Arrival& arrival);

  void fill(const Slot& slot, const Term& term);
  void fill_with_literal(const Slot& slot, const Term& literal);
  void read_list(const Json& items, const Property& property, const Slot& slot);
  void read_value(const Json& value, const Property& property, const Slot& slot);
  void read_scalar(const Json& value, const Property& property, const Slot& slot);
  void read_object(const Json& object, const Property& property, const Slot& slot);
  void read_value_object(const ObjectView& view, const Slot& slot);
  void read_collection(const ObjectView& view, const Property& property, const Slot& slot);
  Slot in_new_graph(const Slot& slot);
  Term place_node(const Slot& slot, Term id);
  void read_node(const ObjectView& view, const Slot& slot);
  Term id_of(const ObjectView& view);
  void read_types(const Member& member, const Context& context, const Term& node, const Term& graph);
  void read_reverse_map(const Member& member, const Term& node, const Term& graph);
  void read_property(const Member& member, const Term& node, const Term& graph, bool is_reversed);
  void read_language_map(const Json& map, const Context& context, const Slot& slot);
  void read_map(const Json& map, const Property& property, Slot slot);
  MapKey map_key(std::string_view key, const Property& property);

  ContextCache& cache_;
  StatementWriter& writer_;
  SharedContext initial_;
  std::deque<ObjectView> views_;  // one for each depth
  std::size_t open_views_ = 0;
};

}  // namespace lodgraph::jsonld
