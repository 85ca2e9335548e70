#include "query/store/indexed_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/error.hpp"

namespace lodgraph::query {
namespace {

// So many edges are read in the time of one binary search.
constexpr std::uint64_t edges_per_search = 32;
constexpr std::uint64_t least_edges_of_hub = 1024;

template <class T>
std::span<const T> values_in(std::string_view bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

// The first of the sorted values from `begin` on that is not below `value`.
std::uint64_t first_from(PackedColumn values, std::uint64_t begin, std::uint64_t end, std::uint64_t value) {
  while (begin < end) {
    const std::uint64_t middle = std::midpoint(begin, end);
    if (values[middle] < value) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

double real(std::uint64_t count) { return static_cast<double>(count); }

}  // namespace

IndexedGraph::IndexedGraph(const PreparedGraph& graph, const File& index)
    : graph_(graph),
      index_(index),
      out_(graph.adjacency()),
      out_labels_(graph.edge_predicates()),
      in_{out_.vertex_count, out_.edge_count,
          PackedColumn(index_.read(index_section::offsets).data(), index_.shape().offset_width),
          values_in<VertexId>(index_.read(index_section::sources)).data()},
      in_labels_(index_.read(index_section::labels).data(), index_.shape().predicate_width),
      predicate_terms_(graph.predicate_terms()),
      predicates_(values_in<PredicateFacts>(index_.read(index_section::predicates))),
      objects_(values_in<VertexId>(index_.read(index_section::objects))),
      term_table_(values_in<VertexId>(index_.read(index_section::term_table))) {
  predicate_terms_.for_each(0, predicate_terms_.size(), [&](std::uint64_t number, std::string_view term) {
    const TermId id = predicates_[number].id;
    id < out_.vertex_count ? void(numbers_.emplace(id, number)) : void(other_predicates_.emplace(term, id));
  });
}

std::optional<TermId> IndexedGraph::find(std::string_view wanted) const {
  if (const auto found = other_predicates_.find(wanted); found != other_predicates_.end()) return found->second;
  const std::uint64_t cells = term_table_.size();
  for (std::uint64_t cell = home_cell(wanted, cells);; cell = (cell + 1) % cells) {
    const VertexId entry = term_table_[cell];
    if (entry == 0) return std::nullopt;
    if (graph_.vertex_term(entry - 1) == wanted) return entry - 1;
  }
}

std::string_view IndexedGraph::term(TermId id) const {
  return id < out_.vertex_count ? graph_.vertex_term(static_cast<VertexId>(id))
                                : predicate_terms_[id - out_.vertex_count];
}

std::uint64_t IndexedGraph::number_of(TermId predicate) const {
  if (predicate == unbound) return any;
  if (predicate >= out_.vertex_count) return predicate < bound() ? predicate - out_.vertex_count : none;
  const auto found = numbers_.find(predicate);
  return found == numbers_.end() ? none : found->second;
}

IndexedGraph::Edges IndexedGraph::leaving(TermId subject, TermId object) const {
  if (subject >= out_.vertex_count) return {};
  MappedFile::count_jump();
  const Edges all{out_.offsets[subject], out_.offsets[subject + 1]};
  if (object == unbound) return all;
  const auto found = std::equal_range(out_.targets + all.begin, out_.targets + all.end, object);
  return {static_cast<std::uint64_t>(found.first - out_.targets),
          static_cast<std::uint64_t>(found.second - out_.targets)};
}

IndexedGraph::Edges IndexedGraph::arriving(TermId object, std::uint64_t predicate) const {
  if (object >= in_.vertex_count) return {};
  MappedFile::count_jump();
  const Edges all{in_.offsets[object], in_.offsets[object + 1]};
  if (predicate == any) return all;
  const std::uint64_t begin = first_from(in_labels_, all.begin, all.end, predicate);
  return {begin, first_from(in_labels_, begin, all.end, predicate + 1)};
}

std::span<const VertexId> IndexedGraph::objects_of(std::uint64_t predicate) const {
  return {objects_.data() + predicates_[predicate].first_object,
          objects_.data() + predicates_[predicate + 1].first_object};
}

// In both directions, the copies that --keep-duplicates kept are neighbours.
inline bool IndexedGraph::scan_leaving(TermId subject, std::uint64_t predicate, Edges edges,
                                       OnTriple visit) const {
  const auto [begin, end] = edges;
  for (std::uint64_t edge = begin; edge < end; ++edge) {
    const std::uint64_t label = out_labels_[edge];
    if (predicate != any && label != predicate) continue;
    const bool is_copy =
        edge != begin && out_.targets[edge] == out_.targets[edge - 1] && label == out_labels_[edge - 1];
    if (!is_copy && !visit({subject, predicates_[label].id, out_.targets[edge]})) return false;
  }
  return true;
}

// A subject's edges are not ordered by predicate, so a rare one is sooner found through its objects. Either way
// they come in the order of the objects.
bool IndexedGraph::search_leaving(TermId subject, std::uint64_t predicate, Edges edges, OnTriple visit) const {
  if (objects_of(predicate).size() >= edges.size() / edges_per_search)
    return scan_leaving(subject, predicate, edges, visit);
  return std::ranges::all_of(objects_of(predicate), [&](VertexId object) {
    return scan_leaving(subject, predicate, leaving(subject, object), visit);
  });
}

// A join may lead to a hub once for each of its edges, and ask for its label each time. So few matches are
// kept, and many pay for their scan.
bool IndexedGraph::match_at_hub(TermId subject, std::uint64_t predicate, Edges edges, OnTriple visit) const {
  const std::shared_ptr objects = hubs_.get(subject, predicate, [&] {
    const std::size_t most = std::min(edges.size() / edges_per_search, HubCache::most_objects_each);
    HubCache::Objects found;
    const bool is_all = search_leaving(subject, predicate, edges, [&](const Triple& triple) {
      found.first.push_back(static_cast<VertexId>(triple[2]));
      return found.first.size() < most;
    });
    found.next_edge = is_all ? edges.end : leaving(subject, found.first.back()).end;
    return found;
  });
  const auto visit_object = [&](VertexId object) {
    return visit({subject, predicates_[predicate].id, object});
  };
  return std::ranges::all_of(objects->first, visit_object) &&
         scan_leaving(subject, predicate, {objects->next_edge, edges.end}, visit);
}

bool IndexedGraph::match_leaving(TermId subject, std::uint64_t predicate, TermId object, OnTriple visit) const {
  const Edges edges = leaving(subject, object);
  if (edges.size() <= edges_per_search || object != unbound || predicate == any)
    return scan_leaving(subject, predicate, edges, visit);
  return edges.size() < least_edges_of_hub ? search_leaving(subject, predicate, edges, visit)
                                           : match_at_hub(subject, predicate, edges, visit);
}

bool IndexedGraph::match_arriving(TermId object, std::uint64_t predicate, OnTriple visit) const {
  const auto [begin, end] = arriving(object, predicate);
  for (std::uint64_t edge = begin; edge < end; ++edge) {
    const bool is_copy =
        edge != begin && in_.targets[edge] == in_.targets[edge - 1] && in_labels_[edge] == in_labels_[edge - 1];
    if (!is_copy && !visit({in_.targets[edge], predicates_[in_labels_[edge]].id, object})) return false;
  }
  return true;
}

bool IndexedGraph::match(const Triple& pattern, OnTriple visit) const {
  const TermId subject = pattern[0];
  const TermId object = pattern[2];
  const std::uint64_t predicate = number_of(pattern[1]);
  if (predicate == none) return true;
  if (subject != unbound) return match_leaving(subject, predicate, object, visit);
  if (object != unbound) return match_arriving(object, predicate, visit);
  if (predicate != any)
    return std::ranges::all_of(objects_of(predicate),
                               [&](VertexId each) { return match_arriving(each, predicate, visit); });
  return for_each_node([&](TermId each) { return match_leaving(each, any, unbound, visit); });
}

// The index has counted the edges of each predicate, which are its triples unless copies were kept.
std::optional<bool> IndexedGraph::for_each_count(TermId predicate, std::size_t place, OnCount visit) const {
  if (predicate != unbound || place != 1 || graph_.provenance().options.keep_duplicates) return std::nullopt;
  return std::ranges::all_of(predicates_.first(predicate_terms_.size()), [&](const PredicateFacts& facts) {
    return facts.triples == 0 || visit(facts.id, facts.triples);
  });
}

bool IndexedGraph::for_each_node(OnTerm visit) const {
  for (TermId vertex = 0; vertex < out_.vertex_count; ++vertex) {
    if (!visit(vertex)) return false;
  }
  return true;
}

double IndexedGraph::estimate(const Triple& pattern) const {
  const auto [subject, label, object] = pattern;
  const std::uint64_t predicate = label == some_term ? any : number_of(label);
  if (predicate == none) return 0;
  const bool is_one = predicate != any;
  const double triples = real(is_one ? predicates_[predicate].triples : out_.edge_count);
  const double subjects = std::max(1.0, real(is_one ? predicates_[predicate].subjects : out_.vertex_count / 2));
  const double objects = std::max(1.0, real(is_one ? objects_of(predicate).size() : out_.vertex_count));
  // An object that a join has led to is more likely a hub than one drawn from the list.
  const double per_object =
      is_one ? std::sqrt(triples / objects * predicates_[predicate].crowding) : 2 * triples / objects;

  double count = triples;
  if (object == some_term) {
    count = per_object;
  } else if (object != unbound) {
    count = real(arriving(object, predicate).size());
  }
  if (subject != unbound) count /= subjects;
  if (subject < some_term && object == unbound) {
    const double degree = real(leaving(subject, unbound).size());
    count = is_one ? std::min(count, degree) : degree;
  }
  return label == some_term ? count / std::sqrt(real(predicates_.size())) : count;
}

bool IndexedGraph::match_some(const Triple& pattern, std::size_t count, std::mt19937_64& random,
                              OnTriple visit) const {
  const std::uint64_t predicate = number_of(pattern[1]);
  if (predicate == none) return true;
  std::vector<Triple> drawn;
  const auto draw_arriving = [&](TermId object, std::uint64_t label, std::size_t most) {
    const auto [begin, end] = arriving(object, label);
    for (std::uint64_t i = 0; i < std::min(most, end - begin); ++i) {
      const std::uint64_t edge = begin + (end - begin <= most ? i : random() % (end - begin));
      drawn.push_back({in_.targets[edge], predicates_[in_labels_[edge]].id, object});
    }
  };
  if (pattern[0] != unbound) {
    match(pattern, [&](const Triple& triple) { return drawn.emplace_back(triple), drawn.size() < 16 * count; });
  } else if (pattern[2] != unbound) {
    draw_arriving(pattern[2], predicate, count);
  } else {
    // Rare predicates get the same chance as common ones.
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t label = predicate == any ? random() % predicate_terms_.size() : predicate;
      draw_arriving(objects_of(label)[random() % objects_of(label).size()], label, 1);
    }
  }
  for (std::size_t i = 0; i < std::min(count, drawn.size()); ++i) {
    std::swap(drawn[i], drawn[i + random() % (drawn.size() - i)]);
    if (!visit(drawn[i])) return false;
  }
  return true;
}

bool is_index_of(const PreparedGraph& graph, const fs::path& path) try {
  return GraphFile(File::open(path)).read(index_section::origin) == index_origin(graph);
} catch (const Error&) {
  return false;
}

}  // namespace lodgraph::query
