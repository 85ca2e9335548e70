# Objects compile beside the libraries, where those of an executable would wait for them.
add_library(lodgraph_cmd OBJECT
  analysis.cpp cache.cpp catalog.cpp catalog_import.cpp catalog_results.cpp convert.cpp crawl.cpp display.cpp
  download.cpp export.cpp graph_source.cpp job.cpp job_needs.cpp main.cpp measures.cpp options.cpp outcomes.cpp
  output.cpp prepare.cpp quantities.cpp queried_graph.cpp query.cpp query_web.cpp record.cpp reference.cpp
  report.cpp report_content.cpp run.cpp sample.cpp sources.cpp stored_results.cpp stream.cpp stream_inputs.cpp
  supervisor.cpp typed_files.cpp unpack.cpp walk.cpp web_options.cpp work.cpp worker.cpp worker_process.cpp
  workload.cpp workspace.cpp wrappers.cpp wrong_usage.cpp
  connectivity/discover.cpp connectivity/export.cpp connectivity/index.cpp connectivity/index_hold.cpp connectivity/lattice.cpp
  connectivity/lookup.cpp connectivity/subcommands.cpp slurm/client.cpp slurm/cluster.cpp slurm/tasks.cpp)
target_link_libraries(lodgraph_cmd PUBLIC lodgraph_catalog lodgraph_measures lodgraph_query CLI11::CLI11)
# Nothing here is hot, and CLI11 and the JSON library take twice as long to compile at -O3.
target_compile_options(lodgraph_cmd PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(lodgraph)
target_link_libraries(lodgraph PRIVATE lodgraph_cmd)
set_target_properties(lodgraph PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The man page and the completion are written by the program, from the definitions of its flags.
add_custom_command(TARGET lodgraph POST_BUILD
  COMMAND lodgraph reference man > ${PROJECT_BINARY_DIR}/lodgraph.1
  COMMAND lodgraph reference bash > ${PROJECT_BINARY_DIR}/lodgraph.bash)

include(GNUInstallDirs)
install(TARGETS lodgraph)
# The compiler's C++ library is newer than a distribution's, so the installed program brings its own copy.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so.6 OUTPUT_VARIABLE cxx_library
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(REAL_PATH ${cxx_library} cxx_library)
install(FILES ${cxx_library} DESTINATION lib/lodgraph RENAME libstdc++.so.6)
set_target_properties(lodgraph PROPERTIES INSTALL_RPATH $ORIGIN/../lib/lodgraph)
install(FILES ${PROJECT_BINARY_DIR}/lodgraph.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/lodgraph.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME lodgraph)
install(FILES ../README.md ../LICENSE ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
