add_executable(lodgraph
  analysis.cpp convert.cpp export.cpp main.cpp measures.cpp options.cpp prepare.cpp run.cpp unpack.cpp
  display.cpp job.cpp output.cpp
  supervisor.cpp work.cpp worker.cpp worker_process.cpp workspace.cpp)
target_link_libraries(lodgraph PRIVATE lodgraph_catalog lodgraph_measures lodgraph_prepare CLI11::CLI11)
target_compile_definitions(lodgraph PRIVATE LODGRAPH_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and CLI11 and the JSON library take twice as long to compile at -O3.
target_compile_options(lodgraph PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(lodgraph PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
