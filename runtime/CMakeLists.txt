add_library(lodgraph_runtime STATIC
  budget.cpp exchange.cpp file.cpp large_array.cpp mapped_file.cpp memory.cpp ordered_text.cpp parallel.cpp pending_file.cpp
  pipeline.cpp scratch.cpp subprocess.cpp svg_chart.cpp text.cpp url.cpp)
target_link_libraries(lodgraph_runtime PUBLIC fmt::fmt tsl::robin_map ${CMAKE_DL_LIBS} PRIVATE OpenMP::OpenMP_CXX PkgConfig::simdjson)
