// A set of triples that changes while it is queried.
//
// The triples that agree in some of their three places are a doubly linked list. Lists are made when a pattern
// first needs them, so a change costs only what the queries use. Most patterns have a predicate and one end.
// For the first few such predicates, the heads of the lists lie in one row for each vertex, and the links lie
// beside the terms: a step in the graph then reads two small places and hashes nothing. Such a list also tells
// whether a triple is new, so the hash table of whole triples lacks those that are near the start of theirs.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "query/store/vertex_rows.hpp"
#include "query/triple_source.hpp"
#include "runtime/free_numbers.hpp"
#include "runtime/number_table.hpp"
#include "runtime/tally.hpp"

namespace lodgraph::query {

// Its terms have ids below 2³² − 1. A visitor may insert, and may or may not be shown what it has inserted. It
// must not erase.
class LiveGraph : public TripleSource {
 public:
  // A triple has it for as long as it is in the graph.
  using Number = NumberTable::Number;

  struct Inserted {
    Number number;
    bool is_new;
  };
  Inserted insert(const Triple& triple);
  // Of these, those that have the note. Returns how many.
  std::size_t erase_with_note(std::uint32_t note, std::span<const Number> numbers);
  // Brings into the cache what inserting or erasing it reads first.
  void prefetch_triple(const Triple& triple) const;
  class Lookahead;

  [[nodiscard]] Triple operator[](Number number) const {
    const auto [subject, predicate, object] = nodes_[number].terms;
    return {subject, predicate, object};
  }
  // The owner's 31 bits for each triple.
  void set_note(Number number, std::uint32_t note) { nodes_[number].note = note & INT32_MAX; }
  [[nodiscard]] std::uint32_t note(Number number) const { return nodes_[number].note; }
  [[nodiscard]] std::size_t size() const { return size_; }

  // Visits the numbers of the triples with this predicate that have the vertex at `place`, which is 0 or 2.
  void for_each_edge(TermId predicate, std::size_t place, TermId vertex, auto visit) const {
    for (Number number = first_edge(predicate, place / 2, vertex); number != none;
         number = nodes_[number].links[place / 2].next)
      visit(number);
  }

  bool match(const Triple& pattern, OnTriple visit) const override;
  [[nodiscard]] double estimate(const Triple& pattern) const override;
  bool for_each_node(OnTerm visit) const override;
  std::optional<bool> for_each_count(TermId predicate, std::size_t place, OnCount visit) const override;

 private:
  using Term = std::uint32_t;
  static constexpr Number none = NumberTable::none;
  static constexpr Term no_term = UINT32_MAX;
  // A bit for each place that is known.
  using Places = unsigned;
  // A side is 0 for the subject and 1 for the object.
  static constexpr std::array<Places, 2> places_of_side{3, 6};

  using Column = std::uint8_t;  // of the rows
  static constexpr Column no_column = UINT8_MAX;

  struct Link {
    Number next = none;
    Number previous = none;
  };
  struct Node {
    std::array<Term, 3> terms{};  // `no_term` if it is free
    std::uint32_t note : 31 = 0;
    bool is_hashed : 1 = false;
    std::array<Link, 2> links;  // by side
  };
  static_assert(sizeof(Node) == 32, "none may lie in two cache lines");
  struct Lists {
    bool is_made = false;
    HashMap<std::uint64_t, Number> heads;
    std::vector<Link> links;  // unless the nodes have them
  };
  struct Predicate {
    std::size_t count = 0;
    bool is_asked_for = false;
    std::array<Column, 2> heads{no_column, no_column};   // by side
    std::array<Column, 2> counts{no_column, no_column};  // each one less, so that 0 is blank
  };

  static std::uint64_t hash_of(const Triple& triple) { return mixed(triple[0] << 32U | triple[2], triple[1]); }
  [[nodiscard]] bool has(Number number, const Triple& triple) const {
    const auto& terms = nodes_[number].terms;
    return terms[0] == triple[0] && terms[1] == triple[1] && terms[2] == triple[2];
  }
  [[nodiscard]] Predicate* find_predicate(TermId predicate) const;
  [[nodiscard]] std::size_t count_of(TermId predicate) const;
  static constexpr Number itself = none - 1;
  struct Search {
    Number found = none;
    // If the triple is inserted: the one that is then too far down the list, or `itself`.
    Number to_hash = none;
  };
  [[nodiscard]] Search search(const Predicate& predicate, const Triple& triple) const;
  void hash(Number number) const;
  [[nodiscard]] Number first_edge(TermId predicate, std::size_t side, TermId vertex) const;
  [[nodiscard]] Number first_of(const Triple& pattern, Places places) const;
  bool scan(TermId predicate, OnTriple visit) const;

  void make_own_lists(TermId predicate, Predicate& entry, std::size_t side) const;
  void make_lists(Places places) const;
  Number& shared_head_of(Number number, Places places) const;
  Link& shared_link_of(Number number, Places places) const;
  // These take the column of the heads, if the triple's predicate has one for these places.
  Number& head_of(Number number, Places places, Column own) const;
  Link& link_of(Number number, Places places) const;
  void link(Number number, Places places, Column own) const;
  void unlink(Number number, Places places, Column own);
  void for_each_list(const Predicate& predicate, auto visit) const;
  void count(const Predicate& predicate, const Triple& triple, VertexRows::Cell change);

  mutable HugeVector<Node> nodes_;
  FreeNumbers free_;
  std::size_t size_ = 0;
  mutable NumberTable numbers_;
  mutable HashMap<TermId, Predicate> predicates_;
  mutable std::array<Lists, 7> lists_;  // by places
  mutable std::vector<Places> made_;    // of those without a side
  mutable VertexRows rows_;
  TermId highest_term_ = 0;
};

// Brings the starts of many lists into the cache, one step along all of them at a time, so that the reads
// overlap. No graph may change between an `add` and the `fetch`.
class LiveGraph::Lookahead {
 public:
  // The lists that `insert` will read.
  void add_triple(const LiveGraph& graph, const Triple& triple);
  // That which `for_each_edge` will.
  void add_edges(const LiveGraph& graph, TermId predicate, std::size_t place, TermId vertex);
  void fetch();

 private:
  struct List {
    const Number* next;
    const Node* nodes;
    std::size_t side;
  };
  void add(const LiveGraph& graph, const Predicate& predicate, std::size_t side, TermId vertex);

  std::vector<List> lists_;
};

}  // namespace lodgraph::query
