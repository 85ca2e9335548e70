// The files of an index, and their records. Each file is an Exchange, of which every task of a phase writes a
// part.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/adjacency.hpp"
#include "measures/connectivity/plan.hpp"
#include "runtime/exchange.hpp"
#include "runtime/hash.hpp"
#include "runtime/pending_file.hpp"

namespace lodgraph::connectivity {

enum class Store {
  iris,          // TermRecords by partition. `lookup` finds an IRI here.
  literals,      // the same
  links,         // Links
  blank_nodes,   // VertexIds
  elements,      // Assignments by member, for the terms without a link that occur more than once
  linked_terms,  // Assignments by member, for the terms with a link, to the term's first position
  term_counts,   // see set_counts.hpp
  closure,       // Assignments by member, for those terms, to their element
  groups,        // Groups, in blocks with the keys of the closure's
  group_counts,
  triples,  // TripleRecords by partition, of those that may have an equal
  unique_counts,
  triple_counts,
  direct_counts,  // the sums of all counts, by kind
};

// What one member's triples say about an IRI.
enum Role : std::uint8_t { as_property = 1, as_class = 2, as_link_end = 4, all_roles = 7 };

constexpr Kind kind_of_iri(unsigned roles) {
  return (roles & as_property) != 0 ? Kind::properties
         : (roles & as_class) != 0  ? Kind::classes
                                    : Kind::entities;
}

struct TermRecord {
  std::uint64_t hash;
  std::uint32_t more_hash_and_roles;
  std::uint32_t local;  // its position within its member

  [[nodiscard]] std::uint64_t spread() const { return hash; }
  [[nodiscard]] bool has_key_of(const TermRecord& other) const {
    return hash == other.hash && (more_hash_and_roles ^ other.more_hash_and_roles) <= all_roles;
  }
};

struct Link {
  VertexId subject;
  VertexId object;
  std::uint32_t kind;  // that both ends must have
};

struct Assignment {
  Position element;
  std::uint32_t local;
  Kind kind;
  bool is_shared;    // two datasets or more hold the element
  bool is_merged;    // another vertex of this member has it too, or if this is a predicate, another predicate
  bool is_new_term;  // this is the term's first position
};

// Two IRIs or more that are equivalent.
struct Group {
  Position element;
  std::uint32_t iris;
  std::uint32_t kind;
};

// Three elements, and a byte for the caller. They compare in that order.
struct TripleRecord {
  std::uint64_t high;
  std::uint64_t low;

  static TripleRecord of(Position first, Position second, Position third, std::uint8_t tag = 0) {
    return {first << 24U | second >> 16U, second << 48U | third << 8U | tag};
  }
  [[nodiscard]] Position first() const { return high >> 24U; }
  [[nodiscard]] Position second() const { return (high & 0xFFFFFFU) << 16U | low >> 48U; }
  [[nodiscard]] Position third() const { return low << 16U >> 24U; }
  [[nodiscard]] std::uint8_t tag() const { return static_cast<std::uint8_t>(low); }

  [[nodiscard]] std::uint64_t spread() const;
  [[nodiscard]] bool has_key_of(const TripleRecord& other) const { return *this == other; }
  auto operator<=>(const TripleRecord&) const = default;
};

// A multiplication folded onto itself, in which every bit of both numbers counts.
inline std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
  const WideProduct product = WideProduct{a ^ 0x9E3779B97F4A7C15} * (b ^ 0xD6E8FEB86659FD93);
  return (static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U)) *
         0xBF58476D1CE4E5B9;
}
inline std::uint64_t TripleRecord::spread() const { return mixed(high, low); }

// By the high bits, which leaves the others for a table within the partition.
inline std::size_t partition_of(std::uint64_t hash, std::size_t partitions) {
  return (hash >> 32U) * partitions >> 32U;
}

// The key of a block whose records are all from one member. `first` is where in the member it begins.
constexpr std::uint64_t key_in_member(MemberId member, std::uint64_t first) {
  return std::uint64_t{member} << 48U | first;
}
inline MemberId member_of(const ExchangeBlock& block) { return static_cast<MemberId>(block.key() >> 48U); }
std::span<const ExchangeBlock> blocks_of(const Exchange& exchange, MemberId member);

// One task's part of a store. It appears only once it is published.
class StorePart : public PendingFile, public ExchangeWriter {
 public:
  StorePart(const Plan& plan, Store store, std::size_t task);
  void publish();  // NOLINT(*-shadowing-base-method): a part knows its path, and must be finished first

 private:
  fs::path path_;
};

Exchange open_store(const Plan& plan, std::initializer_list<Store> stores);

std::size_t tasks_of(const Plan& plan, Phase phase);
bool has_all_output(const Plan& plan, const Step& step);
// Those that only the building needs.
void remove_interim_stores(const Plan& plan);

}  // namespace lodgraph::connectivity
