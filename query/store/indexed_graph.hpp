#pragma once

#include <random>

#include "query/store/hub_cache.hpp"
#include "query/store/query_index.hpp"
#include "query/terms.hpp"

namespace lodgraph::query {

// A prepared graph with its query index. A vertex's id is its TermId. Any thread may use it.
class IndexedGraph : public TripleSource, public StoredTerms {
 public:
  IndexedGraph(const PreparedGraph& graph, const File& index);

  bool match(const Triple& pattern, OnTriple visit) const override;
  [[nodiscard]] double estimate(const Triple& pattern) const override;
  bool for_each_node(OnTerm visit) const override;
  std::optional<bool> for_each_count(TermId predicate, std::size_t place, OnCount visit) const override;

  // Up to `count` of the matches, drawn at random. It may draw one twice.
  bool match_some(const Triple& pattern, std::size_t count, std::mt19937_64& random, OnTriple visit) const;

  [[nodiscard]] TermId bound() const override { return out_.vertex_count + predicate_terms_.size(); }
  [[nodiscard]] std::optional<TermId> find(std::string_view term) const override;
  [[nodiscard]] std::string_view term(TermId id) const override;

 private:
  // In place of a predicate's number.
  static constexpr std::uint64_t any = unbound;
  static constexpr std::uint64_t none = some_term;

  struct Edges {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    [[nodiscard]] std::uint64_t size() const { return end - begin; }
  };

  [[nodiscard]] std::uint64_t number_of(TermId predicate) const;
  [[nodiscard]] Edges leaving(TermId subject, TermId object) const;
  [[nodiscard]] Edges arriving(TermId object, std::uint64_t predicate) const;
  [[nodiscard]] std::span<const VertexId> objects_of(std::uint64_t predicate) const;
  bool match_leaving(TermId subject, std::uint64_t predicate, TermId object, OnTriple visit) const;
  bool match_at_hub(TermId subject, std::uint64_t predicate, Edges edges, OnTriple visit) const;
  bool search_leaving(TermId subject, std::uint64_t predicate, Edges edges, OnTriple visit) const;
  bool scan_leaving(TermId subject, std::uint64_t predicate, Edges edges, OnTriple visit) const;
  bool match_arriving(TermId object, std::uint64_t predicate, OnTriple visit) const;

  const PreparedGraph& graph_;
  GraphFile index_;
  Adjacency out_;
  PackedColumn out_labels_;
  Adjacency in_;
  PackedColumn in_labels_;
  TermList predicate_terms_;
  std::span<const PredicateFacts> predicates_;
  std::span<const VertexId> objects_;
  std::span<const VertexId> term_table_;
  HashMap<TermId, PredicateId> numbers_;                // of the predicates that are vertices
  HashMap<std::string_view, TermId> other_predicates_;  // the rest
  mutable HubCache hubs_;
};

// False also if it is damaged.
bool is_index_of(const PreparedGraph& graph, const fs::path& path);

}  // namespace lodgraph::query
