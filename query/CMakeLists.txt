add_library(lodgraph_query STATIC
  evaluate/accumulator.cpp evaluate/expressions.cpp evaluate/ordered_rows.cpp evaluate/paths.cpp
  evaluate/patterns.cpp evaluate/planner.cpp
  evaluate/rows.cpp evaluate/select.cpp results.cpp sparql/algebra.cpp sparql/parse_expressions.cpp
  sparql/parse_patterns.cpp sparql/parse_query.cpp sparql/parse_terms.cpp sparql/tokens.cpp store/indexed_graph.cpp
  store/memory_graph.cpp store/query_index.cpp values/date_time.cpp values/datum.cpp values/functions.cpp
  values/number.cpp values/regex.cpp workload/instances.cpp workload/search_parts.cpp
  workload/shapes.cpp
  store/live_graph.cpp walk/activation.cpp walk/edges.cpp walk/labels.cpp walk/path_ends.cpp web/web_graph.cpp web/web_query.cpp
  sparql/parse_axioms.cpp sparql/parse_stream.cpp term_text.cpp
  stream/answers.cpp stream/axioms.cpp stream/background.cpp stream/closure.cpp stream/continuous_query.cpp stream/engine.cpp
  stream/event_assembler.cpp stream/event_source.cpp stream/rules.cpp stream/stream_terms.cpp stream/time.cpp stream/window_graphs.cpp)
target_link_libraries(lodgraph_query PUBLIC lodgraph_prepare PRIVATE PkgConfig::pcre2)
