// What an object of the document is, which only its contexts can tell.
#pragma once

#include <deque>

#include "prepare/rdf/jsonld/context_cache.hpp"

namespace lodgraph::jsonld {

struct Member {
  const Json* value;
  const SharedContext* context;      // in which its key is read
  const TermDefinition* definition;  // of its key, or null
  Keyword keyword;
};

// How an object was reached.
struct Arrival {
  const SharedContext& context;
  const TermDefinition* property = nullptr;  // whose value it is
  bool is_from_map = false;                  // of ids, types or indexes
};

// One is used for many objects in turn, which saves allocating.
class ObjectView {
 public:
  // `place` follows the value that is being read, for the line of an error.
  void read(const Json& object, const Arrival& arrival, ContextCache& cache, const Json*& place);

  // With those of its @nest objects, and without those whose keys mean nothing.
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  // A property counts as Keyword::absent.
  [[nodiscard]] KeywordSet keywords() const { return keywords_; }
  [[nodiscard]] const Member* find(Keyword keyword) const;
  [[nodiscard]] const SharedContext& context() const { return *context_; }
  // In which its types are read: without their own contexts.
  [[nodiscard]] const Context& context_of_types() const { return **context_of_types_; }

  [[nodiscard]] bool is_graph() const {
    return keywords_.has(Keyword::graph) && keywords_.is_within({Keyword::graph, Keyword::id, Keyword::index});
  }

 private:
  const SharedContext* keep(SharedContext context);
  void apply_type_contexts(const Json& object, ContextCache& cache, const Json*& place);
  void gather(const Json& object, const SharedContext& context, const Json*& place);
  void gather_nested(const Member& nest, ContextCache& cache, const Json*& place);

  std::vector<Member> members_;
  KeywordSet keywords_;
  const SharedContext* context_ = nullptr;
  const SharedContext* context_of_types_ = nullptr;
  std::deque<SharedContext> kept_;  // those that were made for this object
};

}  // namespace lodgraph::jsonld
