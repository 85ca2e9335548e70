add_library(lodgraph_measures STATIC
  analysis.cpp degree.cpp degree_summary.cpp diameter.cpp igraph_engine.cpp openmp_engine.cpp pagerank.cpp
  plots.cpp powerlaw.cpp registry.cpp
  kernels/pagerank.cpp kernels/pairs.cpp kernels/search.cpp kernels/strong_component.cpp)
target_link_libraries(lodgraph_measures PUBLIC lodgraph_graph PRIVATE PkgConfig::igraph)
