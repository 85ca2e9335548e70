#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/large_array.hpp"

namespace lodgraph {

// For the usual lengths of terms, in four overlapping steps: memcmp would branch on the length.
inline bool same_bytes(const char* one, const char* other, std::size_t size) {
  using Stride [[gnu::vector_size(16)]] = std::uint64_t;
  const std::size_t last = size - sizeof(Stride);
  if (last > 3 * sizeof(Stride)) return std::memcmp(one, other, size) == 0;
  Stride difference{};
  for (const std::size_t offset :
       {std::size_t{0}, std::min(last, sizeof(Stride)), std::min(last, 2 * sizeof(Stride)), last}) {
    Stride a;
    Stride b;
    std::memcpy(&a, one + offset, sizeof a);
    std::memcpy(&b, other + offset, sizeof b);
    difference |= a ^ b;
  }
  return (difference[0] | difference[1]) == 0;
}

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
  std::uint64_t most_stored = UINT64_MAX;  // bytes; more is a SyntaxError
  bool is_past_limit = false;              // that error was thrown
  std::uint64_t repaired = 0;
  std::uint32_t anonymous_nodes = 0;  // how many stand-ins were made; see `append_anonymous_node`

  [[nodiscard]] Quad quad_at(std::size_t index) const {
    const auto [subject, predicate, object] = statements[index];
    return {nodes[subject], predicates[predicate], nodes[object], keeps_graphs ? graphs[index] : ""};
  }

  // The terms must outlive the batch's content.
  void add(const Quad& quad) {
    if (!has_subject(quad.subject)) start_subject(quad.subject);
    add_to_subject(quad);
  }
  void add_copy(const Quad& quad) {
    if (!has_subject(quad.subject)) start_subject(store(quad.subject));
    add_to_subject(quad, [this](std::string_view term) { return store(term); });
  }

  // The same in two steps, for a caller who knows when the subject changes.
  void start_subject(std::string_view subject) { subject_ = add_node(subject); }
  void add_to_subject(const Quad& quad) {
    add_to_subject(quad, [](std::string_view term) { return term; });
  }

  // To spell a term in place: ask for room, write there, and keep what was used.
  char* room(std::size_t size) {
    if (size > room_.size()) make_room(size);
    return room_.data();
  }
  std::string_view keep(std::size_t size) { return {std::exchange(room_, room_.subspan(size)).data(), size}; }
  std::string_view store(std::string_view text) { return keep(text.copy(room(text.size()), text.size())); }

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
  static bool same_term(std::string_view one, std::string_view other) {
    return one.size() == other.size() && same_bytes(one.data(), other.data(), one.size());
  }
  [[nodiscard]] bool has_subject(std::string_view term) const {
    return !statements.empty() && same_term(nodes[subject_], term);
  }

  std::uint32_t add_node(std::string_view term) {
    nodes.emplace_back(term.data(), term.size());
    return static_cast<std::uint32_t>(nodes.size() - 1);
  }

  void add_to_subject(const Quad& quad, auto kept) {
    std::uint32_t& predicate = recent_predicates_[predicate_slot(quad.predicate)];
    if (predicate >= predicates.size() || !same_term(predicates[predicate], quad.predicate)) [[unlikely]] {
      predicate = static_cast<std::uint32_t>(predicates.size());
      predicates.push_back(kept(quad.predicate));
    }
    statements.push_back({subject_, predicate, add_node(kept(quad.object))});
    if (keeps_graphs) graphs.push_back(kept(quad.graph));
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
  std::uint64_t stored_ = 0;
  std::span<char> room_;
};

// As N-Quads, or as N-Triples if the batch keeps no graphs.
void append_statements(std::string& out, const StatementBatch& batch);

}  // namespace lodgraph
