# Traps are reported, and faketime may be loaded first. The rest saves time: by default ASan keeps 30 callers and
# 256 MB of freed memory, and each start pays 40 ms for a megabyte of returned stack frames of each size.
string(JOIN : sanitizer_options ASAN_OPTIONS=handle_sigill=1 verify_asan_link_order=0
       malloc_context_size=2 quarantine_size_mb=16 max_uar_stack_size_log=16)

add_executable(unit_tests
  main.cpp
  graph/adjacency_test.cpp graph/graph_file_test.cpp graph/huge_test.cpp graph/term_test.cpp
  measures/communities_test.cpp measures/distances_test.cpp measures/engines_test.cpp measures/registry_test.cpp
  prepare/address_test.cpp prepare/bzip2_test.cpp prepare/determinism_test.cpp prepare/dictionary_test.cpp prepare/iri_test.cpp
  prepare/jsonld_test.cpp prepare/line_scanner_test.cpp prepare/manners_test.cpp prepare/spill_test.cpp
  prepare/trig_scanner_test.cpp prepare/turtle_test.cpp query/live_graph_test.cpp
  runtime/huge_vector_test.cpp runtime/pipeline_test.cpp runtime/text_test.cpp)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(unit_tests PRIVATE lodgraph_measures lodgraph_query BZip2::BZip2 PkgConfig::serd doctest::doctest)
target_compile_options(unit_tests PRIVATE -O1)
add_test(NAME unit COMMAND unit_tests)
set_tests_properties(unit PROPERTIES ENVIRONMENT "OMP_WAIT_POLICY=passive;${sanitizer_options}")

add_executable(lodgen bench/lodgen.cpp)
target_compile_options(lodgen PRIVATE -Wno-conversion)
add_executable(streamgen bench/streamgen.cpp)
target_link_libraries(streamgen PRIVATE fmt::fmt)
set_target_properties(lodgen streamgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

file(GLOB command_line_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(path IN LISTS command_line_tests)
  get_filename_component(name ${path} NAME_WE)
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest -v ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  # A suite counts as skipped only if the rest of it passed.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "LODGRAPH_BUILD=${PROJECT_BINARY_DIR};${sanitizer_options}"
                       SKIP_REGULAR_EXPRESSION "skipped '(\\.\\./shared is absent|a cluster needs).*\nOK" TIMEOUT 900)
endforeach()

# The targets are always compiled, so that they are checked. Only fuzz/run links them.
add_library(fuzz_targets OBJECT fuzz/targets.cpp)
target_link_libraries(fuzz_targets PUBLIC lodgraph_prepare)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
