add_library(lodgraph_measures STATIC
  analysis.cpp core_measures.cpp features.cpp plots.cpp rdf_measures.cpp registry.cpp tables.cpp topology_measures.cpp
  export/vertices.cpp export/void.cpp
  clustering.cpp communities.cpp components.cpp degree.cpp degree_summary.cpp diameter.cpp exact_diameter.cpp igraph_engine.cpp
  mean_distance.cpp pagerank.cpp powerlaw.cpp
  rdf/classes.cpp rdf/literals.cpp rdf/namespaces.cpp rdf/predicates.cpp rdf/roles.cpp
  openmp_engine.cpp kernels/cores.cpp kernels/depth_first.cpp kernels/eigenvector.cpp kernels/leiden.cpp
  kernels/many_searches.cpp kernels/pagerank.cpp kernels/pairs.cpp kernels/search.cpp kernels/strong_component.cpp kernels/triangles.cpp
  kernels/weak_components.cpp kernels/weighted_graph.cpp)
target_link_libraries(lodgraph_measures PUBLIC lodgraph_graph)
target_include_directories(lodgraph_measures SYSTEM PRIVATE ${igraph_INCLUDE_DIRS})
target_link_directories(lodgraph_measures INTERFACE ${igraph_LIBRARY_DIRS})  # where it is loaded from

target_sources(lodgraph_measures PRIVATE
  connectivity/build.cpp connectivity/closure.cpp connectivity/discover.cpp connectivity/elements.cpp
  connectivity/lattice.cpp connectivity/lookup.cpp connectivity/member_graph.cpp connectivity/names.cpp
  connectivity/plan.cpp connectivity/real_triples.cpp connectivity/set_counts.cpp connectivity/store.cpp
  connectivity/subset_search.cpp connectivity/term_phases.cpp connectivity/triple_phases.cpp
  connectivity/tsv_export.cpp connectivity/tsv_triples.cpp connectivity/weighted_sets.cpp)
