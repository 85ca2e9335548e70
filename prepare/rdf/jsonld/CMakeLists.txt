target_sources(lodgraph_prepare PRIVATE
  context.cpp context_cache.cpp context_processing.cpp cutter.cpp expansion.cpp json.cpp lexical_forms.cpp object_view.cpp
  parser.cpp remote_contexts.cpp statement_writer.cpp term_definitions.cpp value_ends.cpp values.cpp)
target_link_libraries(lodgraph_prepare PRIVATE PkgConfig::simdjson)
