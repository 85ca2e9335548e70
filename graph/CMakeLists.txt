add_library(lodgraph_graph STATIC
  adjacency.cpp edge_store.cpp export.cpp graph_builder.cpp graph_file.cpp graph_view.cpp prepared_graph.cpp
  provenance.cpp sampling.cpp subset_graph.cpp term.cpp vertex_set.cpp vocabulary.cpp)
target_link_libraries(lodgraph_graph PUBLIC lodgraph_runtime nlohmann_json::nlohmann_json)
