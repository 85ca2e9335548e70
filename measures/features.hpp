// A feature is a group of measures that users choose as one.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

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

// In an order in which each large form of the graph is built once, and freed after the last task that needs it.
void run_feature_tasks(Analysis& analysis, std::vector<FeatureTask> tasks);

// Null for what a graph without edges leaves undefined.
Value value_of(const Measure& measure, Analysis& analysis);

}  // namespace lodgraph
