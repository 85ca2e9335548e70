#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "runtime/large_array.hpp"

namespace lodgraph {

// Terms in their one spelling (terms.hpp). The graph is empty for the default graph.
struct Quad {
  std::string_view subject;
  std::string_view predicate;
  std::string_view object;
  std::string_view graph;
};

// The statements of one block of a file. A term is a view into the block where it was already spelled right,
// and into the batch's own store otherwise.
class StatementBatch {
 public:
  struct Statement {
    std::uint32_t subject;    // in `nodes`
    std::uint32_t predicate;  // in `predicates`
    std::uint32_t object;     // in `nodes`
  };

  // In order of appearance. Most repeats of a subject or a predicate are left out, which saves hashing them.
  std::vector<std::string_view> nodes;
  std::vector<std::string_view> predicates;
  std::vector<Statement> statements;
  std::vector<std::string_view> graphs;  // one for each statement, if `keeps_graphs`
  bool keeps_graphs = false;
  std::uint64_t repaired = 0;
  std::uint32_t anonymous_nodes = 0;  // how many stand-ins were made; see `append_anonymous_node`

  // The terms must outlive the batch's content.
  void add(const Quad& quad) {
    add(quad, [](std::string_view term) { return term; });
  }
  void add_copy(const Quad& quad) {
    add(quad, [this](std::string_view term) { return store(term); });
  }

  std::string_view store(std::string_view text) {
    if (text.size() > room_.size()) make_room(text.size());
    const std::string_view stored(room_.data(), text.copy(room_.data(), text.size()));
    room_ = room_.subspan(text.size());
    return stored;
  }

  struct Checkpoint {
    std::size_t nodes = 0;
    std::size_t predicates = 0;
    std::size_t statements = 0;
    std::uint64_t repaired = 0;
    std::uint32_t anonymous_nodes = 0;
  };
  [[nodiscard]] Checkpoint checkpoint() const {
    return {nodes.size(), predicates.size(), statements.size(), repaired, anonymous_nodes};
  }
  void restore(const Checkpoint& checkpoint);
  void clear();

 private:
  void add(const Quad& quad, auto keep) {
    if (statements.empty() || !same_term(nodes[subject_], quad.subject)) {
      subject_ = static_cast<std::uint32_t>(nodes.size());
      nodes.push_back(keep(quad.subject));
    }
    std::uint32_t& predicate = recent_predicates_[predicate_slot(quad.predicate)];
    if (predicate >= predicates.size() || !same_term(predicates[predicate], quad.predicate)) {
      predicate = static_cast<std::uint32_t>(predicates.size());
      predicates.push_back(keep(quad.predicate));
    }
    statements.push_back({subject_, predicate, static_cast<std::uint32_t>(nodes.size())});
    nodes.push_back(keep(quad.object));
    if (keeps_graphs) graphs.push_back(keep(quad.graph));
  }

  // For the usual lengths, in four overlapping steps: memcmp would branch on the length.
  static bool same_term(std::string_view one, std::string_view other) {
    using Step [[gnu::vector_size(16)]] = std::uint64_t;
    const std::size_t last = one.size() - sizeof(Step);
    if (one.size() != other.size() || last > 3 * sizeof(Step)) return one == other;
    Step difference{};
    for (std::size_t step = 0; step < 4; ++step) {
      const std::size_t offset = std::min(step * sizeof(Step), last);
      Step a;
      Step b;
      std::memcpy(&a, one.data() + offset, sizeof a);
      std::memcpy(&b, other.data() + offset, sizeof b);
      difference |= a ^ b;
    }
    return (difference[0] | difference[1]) == 0;
  }

  // IRIs differ at their ends.
  static std::size_t predicate_slot(std::string_view iri) {
    std::uint64_t end = 0;
    if (iri.size() >= sizeof end) std::memcpy(&end, iri.data() + iri.size() - sizeof end, sizeof end);
    return ((end + iri.size()) * 0x9E3779B97F4A7C15) >> 54U;
  }

  void make_room(std::size_t size);

  std::uint32_t subject_ = 0;
  std::array<std::uint32_t, 1024> recent_predicates_{};  // guesses, so they never need clearing
  std::vector<LargeArray<char>> stores_;
  std::size_t stores_in_use_ = 0;
  std::span<char> room_;
};

}  // namespace lodgraph
