#include "query/store/live_graph.hpp"

#include <algorithm>
#include <cmath>

#include "query/store/scan_nodes.hpp"
#include "runtime/hash.hpp"

namespace lodgraph::query {
namespace {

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
  const Number number = take_number(triples_, free_, "triples");
  ++counts_[triple[1]];
  triples_[number] = triple;
  lists_[all_places].heads.fill(cell, number);
  for (const Places places : made_) link(number, places);
  return {number, true};
}

void LiveGraph::erase(std::span<const Number> numbers) {
  for (const Number number : numbers) {
    for (const Places places : made_) unlink(number, places);
    lists_[all_places].heads.erase(head_of(triples_[number], all_places));
    if (--counts_[triples_[number][1]] == 0) counts_.erase(triples_[number][1]);
    triples_[number] = {unbound, unbound, unbound};
  }
  free_.insert(free_.end(), numbers.rbegin(), numbers.rend());
}

std::size_t LiveGraph::count_of(TermId predicate) const {
  if (predicate == unbound) return size();
  if (predicate == some_term) return size() / std::max<std::size_t>(1, counts_.size());
  const auto found = counts_.find(predicate);
  return found == counts_.end() ? 0 : found->second;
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

// Where a good part of all triples match, it is faster to read them all in the order of memory than to keep
// lists.
bool LiveGraph::for_each_match(const Triple& pattern, FunctionRef<bool(Number)> visit) const {
  constexpr std::size_t least_part_scanned = 16;
  const Places places = known_places(pattern);
  if (pattern[0] == unbound && pattern[2] == unbound) {
    const std::size_t count = count_of(pattern[1]);
    const bool scans = places == 0 || count >= triples_.size() / least_part_scanned;
    for (Number number = 0; scans && count != 0 && number < triples_.size(); ++number) {
      const TermId predicate = triples_[number][1];
      if ((places == 0 ? predicate != unbound : predicate == pattern[1]) && !visit(number)) return false;
    }
    if (scans || count == 0) return true;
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

// With an end known it is a guess, since no list is to be made just for this.
double LiveGraph::estimate(const Triple& pattern) const {
  const std::array<double, all_places + 1> guesses{HUGE_VAL, 8, HUGE_VAL, 2, 16, 0.5, 8, 0.25};
  return std::min(static_cast<double>(count_of(pattern[1])), guesses.at(known_places(pattern)));
}

bool LiveGraph::for_each_node(OnTerm visit) const { return for_each_node_by_scan(*this, visit); }

}  // namespace lodgraph::query
