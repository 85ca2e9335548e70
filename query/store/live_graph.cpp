#include "query/store/live_graph.hpp"

#include <algorithm>
#include <cmath>

#include "query/store/scan_nodes.hpp"

namespace lodgraph::query {
namespace {

unsigned known_places(const Triple& pattern) {
  return (pattern[0] == unbound ? 0 : 1U) | (pattern[1] == unbound ? 0 : 2U) | (pattern[2] == unbound ? 0 : 4U);
}

// Of places that are a predicate and one end.
std::size_t side_of(unsigned places) { return places / 4; }

// Of up to two places.
std::uint64_t list_key(const Triple& triple, unsigned places) {
  std::uint64_t key = 0;
  for (std::size_t place = 0; place < 3; ++place)
    key = (places >> place & 1U) != 0 ? key << 32U | triple[place] : key;
  return key;
}

}  // namespace

inline LiveGraph::Predicate* LiveGraph::find_predicate(TermId predicate) const {
  const auto found = predicates_.find(predicate);
  return found == predicates_.end() ? nullptr : &found.value();
}

[[gnu::noinline]] LiveGraph::Link& LiveGraph::shared_link_of(Number number, Places places) const {
  std::vector<Link>& links = lists_[places].links;
  if (number >= links.size()) links.resize(nodes_.capacity());
  return links[number];
}

inline LiveGraph::Link& LiveGraph::link_of(Number number, Places places) const {
  const bool has_side = places == places_of_side[0] || places == places_of_side[1];
  return has_side ? nodes_[number].links[side_of(places)] : shared_link_of(number, places);
}

[[gnu::noinline]] LiveGraph::Number& LiveGraph::shared_head_of(Number number, Places places) const {
  return lists_[places].heads.try_emplace(list_key((*this)[number], places), none).first.value();
}

inline LiveGraph::Number& LiveGraph::head_of(Number number, Places places, Column own) const {
  const Term vertex = nodes_[number].terms[2 * side_of(places)];
  return own == no_column || vertex >= VertexRows::most_rows ? shared_head_of(number, places)
                                                             : rows_.at(vertex, own);
}

inline void LiveGraph::link(Number number, Places places, Column own) const {
  const Number next = std::exchange(head_of(number, places, own), number);
  link_of(number, places) = {next, none};
  if (next != none) link_of(next, places).previous = number;
}

inline void LiveGraph::unlink(Number number, Places places, Column own) {
  const auto [next, previous] = link_of(number, places);
  if (next != none) link_of(next, places).previous = previous;
  (previous != none ? link_of(previous, places).next : head_of(number, places, own)) = next;
  if (previous == none && next == none && !lists_[places].heads.empty())
    lists_[places].heads.erase(list_key((*this)[number], places));
}

void LiveGraph::for_each_list(const Predicate& predicate, auto visit) const {
  if (predicate.heads[0] != no_column || lists_[places_of_side[0]].is_made)
    visit(places_of_side[0], predicate.heads[0]);
  if (predicate.heads[1] != no_column || lists_[places_of_side[1]].is_made)
    visit(places_of_side[1], predicate.heads[1]);
  for (const Places places : made_) visit(places, no_column);
}

inline void LiveGraph::count(const Predicate& predicate, const Triple& triple, VertexRows::Cell change) {
  for (const std::size_t side : {0, 1}) {
    if (predicate.counts[side] != no_column && triple[2 * side] < VertexRows::most_rows)
      rows_.at(triple[2 * side], predicate.counts[side]) += change;
  }
}

inline void LiveGraph::hash(Number number) const {
  if (nodes_[number].is_hashed) return;
  nodes_[number].is_hashed = true;
  numbers_.fill(numbers_.find(hash_of((*this)[number]), [](Number /*other*/) { return false; }), number);
}

inline LiveGraph::Search LiveGraph::search(const Predicate& predicate, const Triple& triple) const {
  constexpr int near = 4;
  const std::size_t side = predicate.heads[0] != no_column ? 0 : 1;
  Number to_hash = itself;
  if (predicate.heads[side] != no_column && triple[2 * side] < VertexRows::most_rows) {
    const std::span row = rows_.row(triple[2 * side]);
    to_hash = row.empty() ? none : row[predicate.heads[side]];
    for (int step = 1; to_hash != none; ++step, to_hash = nodes_[to_hash].links[side].next) {
      if (nodes_[to_hash].terms[2 - 2 * side] == triple[2 - 2 * side]) return {to_hash, none};
      if (step == near) break;
    }
    if (to_hash == none) return {};
  }
  return {numbers_.find(hash_of(triple), [&](Number other) { return has(other, triple); }).number, to_hash};
}

[[gnu::flatten]] LiveGraph::Inserted LiveGraph::insert(const Triple& triple) {
  if (std::ranges::max(triple) >= no_term)
    fail("a graph in memory has more than 2³² terms, which is the limit");
  Predicate* const known = find_predicate(triple[1]);
  Predicate& predicate = known != nullptr ? *known : predicates_[triple[1]];
  const auto [found, to_hash] = search(predicate, triple);
  if (found != none) return {found, false};
  const Number number = free_.take(nodes_, "triples");
  nodes_[number] = {
      {static_cast<Term>(triple[0]), static_cast<Term>(triple[1]), static_cast<Term>(triple[2])}, 0, false, {}};
  prefetch(&nodes_[std::min<std::size_t>(number + 32, nodes_.size() - 1)]);  // where the sweep will soon be
  if (to_hash != none) hash(to_hash == itself ? number : to_hash);
  ++size_;
  ++predicate.count;
  for_each_list(predicate, [&](Places places, Column own) { link(number, places, own); });
  count(predicate, triple, 1);
  highest_term_ = std::max({highest_term_, triple[0], triple[2]});
  return {number, true};
}

void LiveGraph::prefetch_triple(const Triple& triple) const {
  const Predicate* const predicate = find_predicate(triple[1]);
  if (predicate == nullptr || !predicate->is_asked_for) return numbers_.prefetch(hash_of(triple));
  for (const std::size_t side : {0, 1}) {
    if (predicate->heads[side] != no_column || predicate->counts[side] != no_column)
      prefetch(rows_.row(triple[2 * side]).data());
  }
}

[[gnu::flatten]] std::size_t LiveGraph::erase_with_note(std::uint32_t note, std::span<const Number> numbers) {
  const std::size_t size_before = size_;
  constexpr std::size_t ahead = 8;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i + 2 * ahead < numbers.size()) prefetch(&nodes_[numbers[i + 2 * ahead]]);
    if (i + ahead < numbers.size()) {
      prefetch_triple((*this)[numbers[i + ahead]]);
      for (const Link& later : nodes_[numbers[i + ahead]].links)
        prefetch(&nodes_[later.previous == none ? 0 : later.previous]);
    }
    const Number number = numbers[i];
    if (nodes_[number].note != note) continue;
    const Triple triple = (*this)[number];
    Predicate& predicate = *find_predicate(triple[1]);
    for_each_list(predicate, [&](Places places, Column own) { unlink(number, places, own); });
    count(predicate, triple, -1);
    if (--predicate.count == 0 && !predicate.is_asked_for) predicates_.erase(triple[1]);
    if (nodes_[number].is_hashed)
      numbers_.erase(numbers_.find(hash_of(triple), [&](Number other) { return other == number; }));
    nodes_[number].terms.fill(no_term);
    free_.release(number);
    --size_;
  }
  return size_before - size_;
}

void LiveGraph::make_own_lists(TermId predicate, Predicate& entry, std::size_t side) const {
  entry.is_asked_for = true;
  entry.heads[side] = static_cast<Column>(rows_.add_column());
  for (Number number = 0; number < nodes_.size(); ++number) {
    if (nodes_[number].terms[1] != predicate) continue;
    link(number, places_of_side[side], entry.heads[side]);
    hash(number);  // since `search` may now use another list
  }
}

void LiveGraph::make_lists(Places places) const {
  const bool has_side = std::ranges::contains(places_of_side, places);
  lists_[places].is_made = true;
  if (!has_side) made_.push_back(places);
  for (Number number = 0; number < nodes_.size(); ++number) {
    const Term predicate = nodes_[number].terms[1];
    if (predicate != no_term && !(has_side && find_predicate(predicate)->heads[side_of(places)] != no_column))
      link(number, places, no_column);
  }
}

LiveGraph::Number LiveGraph::first_of(const Triple& pattern, Places places) const {
  const auto found = lists_[places].heads.find(list_key(pattern, places));
  return found == lists_[places].heads.end() ? none : found->second;
}

LiveGraph::Number LiveGraph::first_edge(TermId predicate, std::size_t side, TermId vertex) const {
  Predicate* const entry = find_predicate(predicate);
  if (entry == nullptr || vertex >= no_term) return none;
  if (entry->heads[side] == no_column && !lists_[places_of_side[side]].is_made)
    rows_.columns() < VertexRows::most_columns ? make_own_lists(predicate, *entry, side)
                                               : make_lists(places_of_side[side]);
  if (entry->heads[side] == no_column || vertex >= VertexRows::most_rows)
    return first_of({vertex, predicate, vertex}, places_of_side[side]);
  return vertex < rows_.rows() ? rows_.row(vertex)[entry->heads[side]] : none;
}

std::size_t LiveGraph::count_of(TermId predicate) const {
  if (predicate == unbound) return size();
  if (predicate == some_term) return size() / std::max<std::size_t>(1, predicates_.size());
  const Predicate* const entry = find_predicate(predicate);
  return entry == nullptr ? 0 : entry->count;
}

bool LiveGraph::scan(TermId predicate, OnTriple visit) const {
  for (Number number = 0; number < nodes_.size(); ++number) {
    const Term own = nodes_[number].terms[1];
    if ((predicate == unbound ? own != no_term : own == predicate) && !visit((*this)[number])) return false;
  }
  return true;
}

// Where a good part of all nodes match, it is faster to read them all in the order of memory than to keep
// lists. The nodes are as many as the graph ever had triples.
bool LiveGraph::match(const Triple& pattern, OnTriple visit) const {
  constexpr std::size_t least_part_scanned = 16;
  const Places places = known_places(pattern);
  if (std::ranges::any_of(pattern, [](TermId term) { return term >= no_term && term != unbound; })) return true;
  if (places == lists_.size())
    return count_of(pattern[1]) == 0 || search(*find_predicate(pattern[1]), pattern).found == none ||
           visit(pattern);
  const bool has_no_end = pattern[0] == unbound && pattern[2] == unbound;
  if (has_no_end && count_of(pattern[1]) == 0) return true;
  if (has_no_end && count_of(pattern[1]) >= nodes_.size() / least_part_scanned) return scan(pattern[1], visit);
  const bool has_side = !has_no_end && pattern[1] != unbound;
  if (!has_side && !lists_[places].is_made) make_lists(places);
  for (Number number = has_side ? first_edge(pattern[1], side_of(places), pattern[2 * side_of(places)])
                                : first_of(pattern, places);
       number != none; number = link_of(number, places).next) {
    if (!visit((*this)[number])) return false;
  }
  return true;
}

// With an end known it is a guess, since no list is to be made just for this.
double LiveGraph::estimate(const Triple& pattern) const {
  const std::array<double, 8> guesses{HUGE_VAL, 8, HUGE_VAL, 2, 16, 0.5, 8, 0.25};
  return std::min(static_cast<double>(count_of(pattern[1])), guesses.at(known_places(pattern)));
}

bool LiveGraph::for_each_node(OnTerm visit) const { return for_each_node_by_scan(*this, visit); }

// It reads the rows of all vertices, which is worth it unless the predicate is rare.
std::optional<bool> LiveGraph::for_each_count(TermId predicate, std::size_t place, OnCount visit) const {
  constexpr std::size_t most_rows_a_triple = 64;
  if (predicate == unbound ||
      highest_term_ >= std::min(VertexRows::most_rows, most_rows_a_triple * count_of(predicate)))
    return std::nullopt;
  Predicate& entry = *find_predicate(predicate);
  if (entry.counts[place / 2] == no_column) {
    if (rows_.columns() + 2 > VertexRows::most_columns) return std::nullopt;
    // The lists of the other end are short, and spare the hash table.
    (void)first_edge(predicate, 1 - place / 2, 0);
    entry.is_asked_for = true;
    entry.counts[place / 2] = static_cast<Column>(rows_.add_column());
    scan(predicate,
         [&](const Triple& triple) { return ++rows_.at(triple[place], entry.counts[place / 2]), true; });
  }
  const Column column = entry.counts[place / 2];
  for (TermId vertex = 0; vertex < rows_.rows() && vertex <= highest_term_; ++vertex) {
    if (const VertexRows::Cell cell = rows_.row(vertex)[column];
        cell != VertexRows::blank && !visit(vertex, cell + 1))
      return false;
  }
  return true;
}

inline void LiveGraph::Lookahead::add(const LiveGraph& graph, const Predicate& predicate, std::size_t side,
                                      TermId vertex) {
  if (predicate.heads[side] == no_column || vertex >= graph.rows_.rows()) return;
  const Number* const head = &graph.rows_.row(vertex)[predicate.heads[side]];
  prefetch(head);
  lists_.push_back({head, graph.nodes_.data(), side});
}

[[gnu::flatten]] void LiveGraph::Lookahead::add_triple(const LiveGraph& graph, const Triple& triple) {
  const Predicate* const predicate = graph.find_predicate(triple[1]);
  if (predicate == nullptr || !predicate->is_asked_for) return graph.numbers_.prefetch(hash_of(triple));
  for (const std::size_t side : {0, 1}) {
    add(graph, *predicate, side, triple[2 * side]);
    if (predicate->counts[side] != no_column) prefetch(graph.rows_.row(triple[2 * side]).data());
  }
}

[[gnu::flatten]] void LiveGraph::Lookahead::add_edges(const LiveGraph& graph, TermId predicate,
                                                      std::size_t place, TermId vertex) {
  if (const Predicate* const entry = graph.find_predicate(predicate)) add(graph, *entry, place / 2, vertex);
}

// Where a list ends cannot be predicted, so it is dropped without a branch.
void LiveGraph::Lookahead::fetch() {
  constexpr int steps = 3;
  for (int step = 0; step < steps; ++step) {
    std::size_t kept = 0;
    for (const List list : lists_) {
      const std::size_t goes_on = *list.next != none ? 1 : 0;
      const Node& node = list.nodes[*list.next * goes_on];
      prefetch(&node);
      lists_[kept] = {&node.links[list.side].next, list.nodes, list.side};
      kept += goes_on;
    }
    lists_.resize(kept);
  }
  lists_.clear();
}

}  // namespace lodgraph::query
