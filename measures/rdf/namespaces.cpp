#include "measures/rdf/namespaces.hpp"

#include <algorithm>

#include "graph/term.hpp"
#include "graph/vocabulary.hpp"
#include "runtime/tally.hpp"

namespace lodgraph {
namespace {

struct SpaceUse {
  std::string_view common;  // the longest start that its IRIs share
  std::uint64_t vertices = 0;
  std::uint64_t subjects = 0;

  void operator+=(const SpaceUse& other) {
    if (vertices == 0) common = other.common;
    if (!other.common.starts_with(common))
      common = {common.begin(), std::ranges::mismatch(common, other.common).in1};
    vertices += other.vertices;
    subjects += other.subjects;
  }
};

constexpr std::uint32_t no_space = UINT32_MAX;

// Calls visit(vertex, iri) for the IRIs among a range of vertices.
void for_each_iri(const TermList& terms, std::uint64_t begin, std::uint64_t end, auto visit) {
  terms.for_each(begin, end, [&](std::uint64_t vertex, std::string_view term) {
    if (is_iri(term)) visit(vertex, iri_of(term));
  });
}

// For each vertex, its place among the namespaces.
LargeArray<std::uint32_t> spaces_of_vertices(const TermList& terms, const std::vector<Namespace>& namespaces) {
  HashMap<std::string_view, std::uint32_t> places;
  for (std::uint32_t place = 0; place < namespaces.size(); ++place) places[namespaces[place].space] = place;
  LargeArray<std::uint32_t> spaces(terms.size());
  parallel_ranges(terms.size(), [&](std::uint64_t begin, std::uint64_t end) {
    std::fill(spaces.begin() + begin, spaces.begin() + end, no_space);
    for_each_iri(terms, begin, end, [&](std::uint64_t vertex, std::string_view iri) {
      spaces[vertex] = places.at(space_of(iri));
    });
  });
  return spaces;
}

// For each namespace, the first that is on the same site.
std::vector<std::uint32_t> sites_of(const std::vector<Namespace>& namespaces) {
  HashMap<std::string_view, std::uint32_t> first;
  std::vector<std::uint32_t> sites;
  sites.reserve(namespaces.size());
  for (const Namespace& each : namespaces)
    sites.push_back(first.emplace(site_of(each.space), sites.size()).first->second);
  return sites;
}

}  // namespace

std::vector<Namespace> count_namespaces(const GraphView& graph) {
  const TermList& terms = graph.vertex_terms();
  Tally<std::string_view, SpaceUse> tally;
  parallel_ranges(terms.size(), [&](std::uint64_t begin, std::uint64_t end) {
    auto& uses = tally.of_this_thread();
    for_each_iri(terms, begin, end, [&](std::uint64_t vertex, std::string_view iri) {
      uses[space_of(iri)] += {iri, 1, graph.adjacency().degree(vertex) != 0 ? 1U : 0U};
    });
  });
  std::vector<Namespace> namespaces;
  for (const auto& [space, use] : tally.totals()) {
    const std::string_view shared = namespace_of(use.common);
    namespaces.push_back({space, shared.size() > space.size() ? shared : space, use.vertices, use.subjects});
  }
  parallel_sort(std::span(namespaces),
                [](const Namespace& a, const Namespace& b) { return a.space < b.space; });
  return namespaces;
}

const Namespace* home_among(const std::vector<Namespace>& namespaces) {
  const auto home = std::ranges::max_element(namespaces, {}, &Namespace::subjects);
  return home == namespaces.end() || home->subjects == 0 ? nullptr : &*home;
}

std::vector<Linkset> find_linksets(const GraphView& graph, const std::vector<Namespace>& namespaces) {
  const LargeArray<std::uint32_t> spaces = spaces_of_vertices(graph.vertex_terms(), namespaces);
  const std::vector<std::uint32_t> sites = sites_of(namespaces);
  const Namespace* const home = home_among(namespaces);
  const std::uint32_t home_site = home == nullptr ? no_space : sites[home - namespaces.data()];
  const auto site_of_vertex = [&](std::uint64_t vertex) {
    return spaces[vertex] == no_space ? home_site : sites[spaces[vertex]];
  };
  const VertexSet abroad = VertexSet::where(
      spaces.size(), [&](std::uint64_t vertex) { return site_of_vertex(vertex) != home_site; });

  const Adjacency& edges = graph.adjacency();
  const PackedColumn predicate_of = graph.edge_predicates();
  const std::optional<std::uint64_t> type = graph.predicate_terms().find(rdf_type_term);
  Tally<std::array<std::uint32_t, 2>> tally;
  parallel_vertices(edges, [&](std::uint64_t begin, std::uint64_t end) {
    auto& links = tally.of_this_thread();
    for (std::uint64_t subject = begin; subject < end; ++subject) {
      for (const VertexId& object : edges.neighbours(subject)) {
        const auto predicate = static_cast<PredicateId>(predicate_of[&object - edges.targets]);
        if (abroad.contains(object) && predicate != type && site_of_vertex(object) != site_of_vertex(subject))
          ++links[{spaces[object], predicate}];
      }
    }
  });
  std::vector<Linkset> linksets;
  for (const auto& [key, triples] : largest_first(tally.totals()))
    linksets.push_back({namespaces[key[0]].name, key[1], triples});
  return linksets;
}

}  // namespace lodgraph
