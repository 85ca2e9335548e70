#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "graph/graph_builder.hpp"
#include "graph/graph_view.hpp"

namespace lodgraph {

// Seeded choices that are the same with every standard library.
class Chance {
 public:
  explicit Chance(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t bound) { return engine_() % bound; }
  bool one_in(std::size_t odds) { return below(odds) == 0; }
  std::string pick(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[below(choices.size())]);
  }

 private:
  std::mt19937_64 engine_;
};

using EdgeList = std::vector<std::pair<VertexId, VertexId>>;

// With loops, parallel edges and hubs.
inline EdgeList random_edges(Chance& chance, std::size_t vertices, std::size_t edges) {
  const auto vertex = [&] {
    return static_cast<VertexId>(chance.below(chance.one_in(4) ? 1 + vertices / 50 : vertices));
  };
  EdgeList list;
  while (list.size() < edges) {
    const VertexId source = vertex();
    list.emplace_back(source, vertex());
    if (chance.one_in(10)) list.push_back(list.back());
    if (chance.one_in(10)) list.emplace_back(list.back().second, list.back().first);
  }
  return list;
}

inline OwnedAdjacency adjacency_of(std::size_t vertices, EdgeList edges) {
  std::ranges::sort(edges);
  OwnedAdjacency graph(vertices, edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) graph.targets()[i] = edges[i].second;
  graph.set_offsets(0, vertices, [&](std::size_t vertex) {
    return std::ranges::lower_bound(edges, EdgeList::value_type(vertex, 0)) - edges.begin();
  });
  return graph;
}

// A prepared graph in memory, whose vertices are <v:0>, <v:1> and so on.
class TestGraph {
 public:
  TestGraph(std::size_t vertices, const EdgeList& edges) : prepared_(written(vertices, edges)) {}
  [[nodiscard]] const GraphView& view() const { return view_; }

 private:
  static File written(std::size_t vertices, const EdgeList& edges) {
    File file(::memfd_create("graph", MFD_CLOEXEC), "graph");
    GraphBuilder builder(file);
    TermRun terms;
    terms.add("<p:0>");
    builder.add_predicates(terms);
    terms.restart(0);
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) terms.add("<v:" + std::to_string(vertex) + '>');
    builder.add_vertices(terms);
    for (const auto& [source, target] : edges) builder.edges().lane_of_this_thread().add({source, target, 0});
    Provenance provenance;
    provenance.options.keep_duplicates = true;
    provenance.counts.statements = edges.size();
    Reporter silent;
    builder.finish(provenance, silent);
    return file;
  }

  PreparedGraph prepared_;
  GraphView view_{prepared_};
};

inline EdgeList edges_of(const Adjacency& graph) {
  EdgeList edges;
  for (std::uint64_t source = 0; source < graph.vertex_count; ++source) {
    for (const VertexId target : graph.neighbours(source)) edges.emplace_back(source, target);
  }
  return edges;
}

}  // namespace lodgraph
