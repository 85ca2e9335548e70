add_library(lodgraph_measures STATIC
  analysis.cpp core_measures.cpp features.cpp plots.cpp rdf_measures.cpp registry.cpp tables.cpp topology_measures.cpp
  export/vertices.cpp export/void.cpp
  clustering.cpp components.cpp degree.cpp degree_summary.cpp diameter.cpp exact_diameter.cpp igraph_engine.cpp
  mean_distance.cpp pagerank.cpp powerlaw.cpp
  rdf/classes.cpp rdf/literals.cpp rdf/namespaces.cpp rdf/predicates.cpp rdf/roles.cpp
  openmp_engine.cpp kernels/cores.cpp kernels/depth_first.cpp kernels/eigenvector.cpp kernels/many_searches.cpp kernels/pagerank.cpp
  kernels/pairs.cpp kernels/search.cpp kernels/strong_component.cpp kernels/triangles.cpp kernels/weak_components.cpp)
target_link_libraries(lodgraph_measures PUBLIC lodgraph_graph PRIVATE PkgConfig::igraph)
