// What a connectivity index is built from, and in which steps. docs/connectivity.md has the definitions.
//
// The members' terms are laid end to end: each one's vertices, and then its predicates. A *position* in that
// row names one occurrence of a term. An element is named by the lowest position of any of its terms. Most
// terms occur once and have no link, so they are their own element, and the index need say nothing about them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/file.hpp"

namespace lodgraph::connectivity {

// Raise it when a file of the index changes, and older indexes are built again.
constexpr int index_version = 1;

using MemberId = std::uint16_t;
using Position = std::uint64_t;
constexpr int position_bits = 40;

enum class Kind : std::uint8_t { entities, properties, classes, literals, triples };
constexpr std::array<std::string_view, 5> kind_names{"entities", "properties", "classes", "literals",
                                                     "triples"};
constexpr std::string_view name_of(Kind kind) { return kind_names.at(std::to_underlying(kind)); }

// A dataset, or a file of links.
struct Member {
  std::string name;
  fs::path graph;
  bool is_dataset = true;
  bool gives_links = true;

  // Set by Plan::add.
  std::string checksum{};
  std::uint64_t vertices = 0;
  std::uint64_t predicates = 0;
  std::uint64_t edges = 0;
  Position start = 0;

  [[nodiscard]] std::uint64_t terms() const { return vertices + predicates; }
};

struct Plan {
  fs::path folder;
  std::vector<Member> members;  // the datasets in the order of their names, and then the files
  bool exact_literals = false;
  std::size_t tasks = 1;  // of each phase that can be divided

  void add(Member member);
  [[nodiscard]] std::size_t datasets() const;
  [[nodiscard]] std::uint64_t positions() const {
    return members.empty() ? 0 : members.back().start + members.back().terms();
  }
  [[nodiscard]] std::uint64_t edges() const;
  [[nodiscard]] MemberId member_at(Position position) const;

  // Powers of two that depend on the members alone, so that neither memory nor machines change the index.
  [[nodiscard]] std::size_t term_partitions() const;
  [[nodiscard]] std::size_t triple_partitions() const;
};

// Each needs all tasks of the one before.
enum class Phase { scatter_terms, join_terms, close_links, scatter_triples, join_triples, sum_counts };

struct Step {
  Phase phase = Phase::scatter_terms;
  std::size_t task = 0;
};

}  // namespace lodgraph::connectivity
