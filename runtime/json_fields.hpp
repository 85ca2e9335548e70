#pragma once

#include <nlohmann/json.hpp>

namespace lodgraph {

// On one line. Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
inline std::string to_text(const nlohmann::json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace lodgraph

// Defines to_json and from_json for a struct; a field that the JSON lacks keeps its default. The library's own
// macro makes the functions inline, which would force its heavy header on everyone who declares them.
#define LODGRAPH_JSON_FIELDS(Type, ...)                                                     \
  void to_json(nlohmann::json& nlohmann_json_j, const Type& nlohmann_json_t) {              \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))                \
  }                                                                                         \
  void from_json(const nlohmann::json& nlohmann_json_j, Type& nlohmann_json_t) {            \
    const Type nlohmann_json_default_obj{};                                                 \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM_WITH_DEFAULT, __VA_ARGS__)) \
  }
