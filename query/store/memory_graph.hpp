#pragma once

#include <span>
#include <vector>

#include "prepare/rdf/reader.hpp"
#include "query/terms.hpp"

namespace lodgraph::query {

// Triples in three sorted arrays, so that the matches of any pattern are one range.
class MemoryGraph : public TripleSource {
 public:
  explicit MemoryGraph(const std::vector<Triple>& triples);

  bool match(const Triple& pattern, OnTriple visit) const override;
  [[nodiscard]] double estimate(const Triple& pattern) const override;
  bool for_each_node(OnTerm visit) const override;

 private:
  struct Range {
    std::span<const Triple> triples;
    std::size_t turn;
  };
  [[nodiscard]] Range range_of(const Triple& pattern) const;

  std::array<std::vector<Triple>, 3> turned_;  // so that the subject, the predicate or the object comes first
  std::array<double, 3> distinct_{};
};

// Visits each triple with its graph, which is `unbound` for the default one. Blank nodes get `scope` into their
// labels, which keeps them apart from those of other files.
void read_quads(const ReadRequest& request, std::string_view scope, Reporter& reporter,
                FunctionRef<TermId(std::string_view)> id_of, FunctionRef<void(const Triple&, TermId)> visit);
// The same, of all graphs together.
std::vector<Triple> read_triples(const ReadRequest& request, std::string_view scope, Terms& terms,
                                 Reporter& reporter);

}  // namespace lodgraph::query
