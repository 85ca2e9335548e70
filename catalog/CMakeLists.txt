add_library(lodgraph_catalog STATIC catalog.cpp database.cpp folder_name.cpp schema.cpp)
target_link_libraries(lodgraph_catalog PUBLIC lodgraph_runtime PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)
