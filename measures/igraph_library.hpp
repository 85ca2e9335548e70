#pragma once

#include <igraph.h>

#include "runtime/shared_library.hpp"

namespace lodgraph {

// igraph, loaded on first use. It brings twelve other libraries, and linking them would add a third to the time
// that a small dataset takes.
struct IgraphLibrary : SharedLibrary {
  IgraphLibrary() : SharedLibrary("libigraph.so.3") {}

  LODGRAPH_FUNCTION(igraph, adjacent_triangles);
  LODGRAPH_FUNCTION(igraph, adjlist_destroy);
  LODGRAPH_FUNCTION(igraph, adjlist_init);
  LODGRAPH_FUNCTION(igraph, arpack_options_init);
  LODGRAPH_FUNCTION(igraph, bfs);
  LODGRAPH_FUNCTION(igraph, bfs_simple);
  LODGRAPH_FUNCTION(igraph, community_leiden);
  LODGRAPH_FUNCTION(igraph, connected_components);
  LODGRAPH_FUNCTION(igraph, copy);
  LODGRAPH_FUNCTION(igraph, coreness);
  LODGRAPH_FUNCTION(igraph, create);
  LODGRAPH_FUNCTION(igraph, degree);
  LODGRAPH_FUNCTION(igraph, destroy);
  LODGRAPH_FUNCTION(igraph, ecount);
  LODGRAPH_FUNCTION(igraph, eigenvector_centrality);
  LODGRAPH_FUNCTION(igraph, error_handler_ignore);
  LODGRAPH_FUNCTION(igraph, get_eid);
  LODGRAPH_FUNCTION(igraph, maxdegree);
  LODGRAPH_FUNCTION(igraph, neighbors);
  LODGRAPH_FUNCTION(igraph, pagerank);
  LODGRAPH_FUNCTION(igraph, power_law_fit);
  LODGRAPH_FUNCTION(igraph, rng_default);
  LODGRAPH_FUNCTION(igraph, rng_seed);
  LODGRAPH_FUNCTION(igraph, set_error_handler);
  LODGRAPH_FUNCTION(igraph, set_warning_handler);
  LODGRAPH_FUNCTION(igraph, simplify);
  LODGRAPH_FUNCTION(igraph, strerror);
  LODGRAPH_FUNCTION(igraph, vector_destroy);
  LODGRAPH_FUNCTION(igraph, vector_init);
  LODGRAPH_FUNCTION(igraph, vector_int_destroy);
  LODGRAPH_FUNCTION(igraph, vector_int_init);
  LODGRAPH_FUNCTION(igraph, vss_all);
  LODGRAPH_FUNCTION(igraph, warning_handler_ignore);
};

inline const IgraphLibrary& igraph() {
  static const IgraphLibrary library;
  return library;
}

}  // namespace lodgraph
