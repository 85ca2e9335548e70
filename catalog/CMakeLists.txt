# A report carries its style sheet and its scripts inside, so the program must too.
set(report_scripts report/page.js report/tables.js report/scatter.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/report.css ${report_scripts})
file(READ report/report.css report_style)
foreach(path IN LISTS report_scripts)
  file(READ ${path} part)
  string(APPEND report_script "${part}")
endforeach()
configure_file(report/assets.cpp.in report_assets.cpp @ONLY)

add_library(lodgraph_catalog STATIC
  catalog.cpp choice.cpp database.cpp folder_name.cpp resource_kind.cpp results.cpp schema.cpp
  import/csv_list.cpp import/csv_table.cpp import/dcat.cpp import/entry.cpp import/json_catalogs.cpp
  import/lodcc_database.cpp
  report/baseline.cpp report/comparison.cpp report/correlation.cpp report/distributions.cpp report/heat_map.cpp
  report/html.cpp report/json_data.cpp report/overlap.cpp report/overview.cpp report/pages.cpp report/privacy.cpp
  report/profile_page.cpp report/site.cpp report/top_lists.cpp report/written_number.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/report_assets.cpp)
target_link_libraries(lodgraph_catalog
  PUBLIC lodgraph_runtime PRIVATE SQLite3::SQLite3 nlohmann_json::nlohmann_json ${csv_library})
# Nothing here is hot, and -O3 takes half as long again to compile.
target_compile_options(lodgraph_catalog PRIVATE $<$<CONFIG:Release>:-O1>)
