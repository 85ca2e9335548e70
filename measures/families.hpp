// The rows of the registry, one file for each family, and what they share.
#pragma once

#include <optional>
#include <span>

#include "measures/registry.hpp"

namespace lodgraph {

std::span<const Measure> core_measures();
std::span<const Measure> topology_measures();
std::span<const Measure> rdf_measures();

inline double real(std::uint64_t count) { return static_cast<double>(count); }

// Null where the denominator is 0.
inline Value ratio(double numerator, double denominator) {
  return denominator == 0 ? Value() : Value(numerator / denominator);
}

inline Value or_null(std::optional<double> value) { return value ? Value(*value) : Value(); }

template <class Struct, class Field>
Value field_of(const std::optional<Struct>& result, Field Struct::* field) {
  if (!result) return {};
  if constexpr (std::is_integral_v<Field>) return count_value((*result).*field);
  return static_cast<double>((*result).*field);
}

}  // namespace lodgraph
