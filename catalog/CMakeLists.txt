add_library(lodgraph_catalog STATIC
  catalog.cpp choice.cpp database.cpp folder_name.cpp resource_kind.cpp results.cpp schema.cpp
  import/csv_list.cpp import/dcat.cpp import/entry.cpp import/json_catalogs.cpp import/lodcc_database.cpp)
target_link_libraries(lodgraph_catalog
  PUBLIC lodgraph_runtime PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json ${csv_library})
