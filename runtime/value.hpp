#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace lodgraph {

// One cell of a result. The empty alternative is null: not defined.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

inline Value count_value(std::uint64_t count) { return static_cast<std::int64_t>(count); }

struct Field {
  std::string name;
  Value value;
};

using Record = std::vector<Field>;

}  // namespace lodgraph
