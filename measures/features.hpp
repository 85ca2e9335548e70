// A feature is a group of measures that users choose as one.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "measures/engine.hpp"
#include "measures/registry.hpp"

namespace lodgraph {

constexpr std::string_view plots_feature = "plots";
constexpr std::string_view tables_feature = "tables";

struct Selection {
  std::vector<const Measure*> measures;
  bool tables = false;
  bool plots = false;
};

// `wanted` may be empty, for the core features, and may hold `core`, `all` or single measures. An unknown name
// is a UsageError.
Selection select_features(const std::vector<std::string>& wanted, const std::vector<std::string>& skipped);

std::vector<std::string> feature_names();
bool is_core_feature(std::string_view name);

struct FeatureTask {
  std::string_view feature;
  std::function<void()> run;
};

struct GraphSize {
  std::uint64_t vertices = 0;
  std::uint64_t edges = 0;
  std::uint64_t inner = UINT64_MAX;  // at most so many vertices have edges both in and out
};

// The table memory that a feature must have, and that with which it needs no scratch file.
std::uint64_t least_memory_for(std::string_view feature, const GraphSize& size, EngineKind engine);
std::uint64_t ample_memory(std::string_view feature, const GraphSize& size, EngineKind engine);

struct Shortfall {
  std::string_view feature;
  std::uint64_t budget;  // that it needs; 0 if that is not known
};

std::string describe(const std::vector<Shortfall>& shortfalls);

// Removes the tasks that the memory budget is too small for, and reserves memory for the others.
std::vector<Shortfall> drop_what_cannot_fit(const Analysis& analysis, std::vector<FeatureTask>& tasks);

// In an order in which each large form of the graph is built once, and freed after the last task that needs it.
// Returns the features that ran out of memory, which does not stop the others.
std::vector<Shortfall> run_feature_tasks(Analysis& analysis, std::vector<FeatureTask> tasks);

// Null for what a graph without edges leaves undefined.
Value value_of(const Measure& measure, Analysis& analysis);

// In the order of the selection. It is an Error if one does not fit into the memory.
Record measure_all(const Selection& selection, Analysis& analysis);

}  // namespace lodgraph
