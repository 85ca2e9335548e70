#include "query/store/live_graph.hpp"

#include <algorithm>

#include "query/store/scan_nodes.hpp"
#include "runtime/error.hpp"
#include "runtime/hash.hpp"

namespace lodgraph::query {
namespace {

constexpr std::size_t most_live_triples = std::size_t{1} << 31;

unsigned known_places(const Triple& pattern) {
  return (pattern[0] == unbound ? 0 : 1U) | (pattern[1] == unbound ? 0 : 2U) | (pattern[2] == unbound ? 0 : 4U);
}

Triple only_places(const Triple& triple, unsigned places) {
  return {(places & 1U) != 0 ? triple[0] : unbound, (places & 2U) != 0 ? triple[1] : unbound,
          (places & 4U) != 0 ? triple[2] : unbound};
}

}  // namespace

NumberTable::Cell& LiveGraph::head_of(const Triple& triple, Places places) const {
  const Triple key = only_places(triple, places);
  return lists_[places].heads.find(XXH3_64bits(key.data(), sizeof key), [&](Number number) {
    const Triple other = only_places(triples_[number], places);
    return other[0] == key[0] && other[1] == key[1] && other[2] == key[2];
  });
}

void LiveGraph::link(Number number, Places places) const {
  Lists& lists = lists_[places];
  if (number >= lists.links.size()) lists.links.resize(2 * std::size_t{number} + 1);
  NumberTable::Cell& head = head_of(triples_[number], places);
  lists.links[number] = {head.number, none};
  if (head.number == none) return lists.heads.fill(head, number);
  lists.links[std::exchange(head.number, number)].previous = number;
}

void LiveGraph::unlink(Number number, Places places) {
  Lists& lists = lists_[places];
  const auto [next, previous] = lists.links[number];
  if (next != none) lists.links[next].previous = previous;
  if (previous != none) {
    lists.links[previous].next = next;
  } else if (next != none) {
    head_of(triples_[number], places).number = next;
  } else {
    lists.heads.erase(head_of(triples_[number], places));
  }
}

LiveGraph::Inserted LiveGraph::insert(const Triple& triple) {
  NumberTable::Cell& cell = head_of(triple, all_places);
  if (cell.number != none) return {cell.number, false};
  if (free_.empty()) {
    if (triples_.size() == most_live_triples) fail("a graph in memory has 2³¹ triples, which is the limit");
    free_.push_back(static_cast<Number>(triples_.size()));
    triples_.emplace_back();
  }
  const Number number = free_.back();
  free_.pop_back();
  triples_[number] = triple;
  lists_[all_places].heads.fill(cell, number);
  for (const Places places : made_) link(number, places);
  return {number, true};
}

void LiveGraph::erase(Number number) {
  for (const Places places : made_) unlink(number, places);
  lists_[all_places].heads.erase(head_of(triples_[number], all_places));
  triples_[number][0] = unbound;
  free_.push_back(number);
}

std::optional<LiveGraph::Number> LiveGraph::find(const Triple& triple) const {
  const Number number = head_of(triple, all_places).number;
  return number == none ? std::nullopt : std::optional(number);
}

const LiveGraph::Lists& LiveGraph::lists_for(Places places) const {
  if (places != all_places && !std::exchange(lists_[places].is_made, true)) {
    made_.push_back(places);
    for (Number number = 0; number < triples_.size(); ++number) {
      if (triples_[number][0] != unbound) link(number, places);
    }
  }
  return lists_[places];
}

bool LiveGraph::for_each_match(const Triple& pattern, FunctionRef<bool(Number)> visit) const {
  const Places places = known_places(pattern);
  if (places == 0) {
    for (Number number = 0; number < triples_.size(); ++number) {
      if (triples_[number][0] != unbound && !visit(number)) return false;
    }
    return true;
  }
  const Lists& lists = lists_for(places);
  for (Number number = head_of(pattern, places).number; number != none;
       number = places == all_places ? none : lists.links[number].next) {
    if (!visit(number)) return false;
  }
  return true;
}

bool LiveGraph::match(const Triple& pattern, OnTriple visit) const {
  return for_each_match(pattern, [&](Number number) { return visit(Triple(triples_[number])); });
}

// By the kind of pattern alone, since a list is not to be made just for a guess.
double LiveGraph::estimate(const Triple& pattern) const {
  const auto all = static_cast<double>(size());
  const std::array<double, all_places + 1> guesses{all, 8, all / 4, 2, 16, 0.5, 8, 0.25};
  return std::min(all, guesses.at(known_places(pattern)));
}

bool LiveGraph::for_each_node(OnTerm visit) const { return for_each_node_by_scan(*this, visit); }

}  // namespace lodgraph::query
