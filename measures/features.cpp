#include "measures/features.hpp"

#include <algorithm>
#include <set>

#include "measures/analysis.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

enum class Tier { core, further };
enum class Form { directed, simple };

struct Feature {
  std::string_view name;
  Tier tier;
  Form needs;
  bool needs_largest_component = false;
};

// In the order of computing.
constexpr auto features = std::to_array<Feature>({
    {"degree", Tier::core, Form::directed},
    {"parallel_edges", Tier::core, Form::directed},
    {"fill", Tier::core, Form::directed},
    {"h_index", Tier::core, Form::directed},
    {"reciprocity", Tier::core, Form::directed},
    {"centralization", Tier::core, Form::directed},
    {"gini", Tier::core, Form::directed},
    {"pagerank", Tier::core, Form::directed},
    {"powerlaw", Tier::core, Form::directed},
    {"diameter", Tier::core, Form::directed},
    {plots_feature, Tier::core, Form::directed},
    {"components", Tier::further, Form::directed},
    {"powerlaw_discrete", Tier::further, Form::directed},
    {"rdf", Tier::further, Form::directed},
    {tables_feature, Tier::further, Form::directed},
    {"global_clustering", Tier::further, Form::simple},
    {"local_clustering", Tier::further, Form::simple},
    {"coreness", Tier::further, Form::simple},
    {"assortativity", Tier::further, Form::simple},
    {"distances", Tier::further, Form::simple, true},
    {"eigenvector_centrality", Tier::further, Form::simple, true},
    {"communities", Tier::further, Form::simple},
});

// What `n` and `m` belong to comes first.
const Feature& feature_named(std::string_view name) {
  return name.empty() ? features.front() : *std::ranges::find(features, name, &Feature::name);
}

std::set<std::string_view> features_called(const std::vector<std::string>& names) {
  std::set<std::string_view> called;
  for (const std::string& typed : names) {
    std::string name = to_lower(typed);
    std::ranges::replace(name, '-', '_');
    bool is_known = false;
    for (const Feature& feature : features) {
      if (name != feature.name && name != "all" && (name != "core" || feature.tier != Tier::core)) continue;
      called.insert(feature.name);
      is_known = true;
    }
    if (is_known) continue;
    const auto measure = std::ranges::find(all_measures(), name, &Measure::name);
    const bool is_measure = measure != all_measures().end() && !measure->feature.empty();
    fail<UsageError>("there is no feature '{}'{}", printable(typed),
                     did_you_mean(is_measure ? measure->feature : name, feature_names()));
  }
  return called;
}

}  // namespace

Selection select_features(const std::vector<std::string>& wanted, const std::vector<std::string>& skipped) {
  std::set<std::string_view> chosen =
      features_called(wanted.empty() ? std::vector<std::string>{"core"} : wanted);
  for (const std::string_view feature : features_called(skipped)) chosen.erase(feature);
  Selection selection{{}, chosen.contains(tables_feature), chosen.contains(plots_feature)};
  for (const Measure& measure : all_measures()) {
    const bool is_also_of_rdf = is_one_of(measure.name, {"max_in_degree", "max_out_degree"});
    if (measure.feature.empty() || chosen.contains(measure.feature) ||
        (is_also_of_rdf && chosen.contains("rdf")))
      selection.measures.push_back(&measure);
  }
  return selection;
}

std::vector<std::string> feature_names() {
  std::vector<std::string> names;
  std::ranges::transform(features, std::back_inserter(names),
                         [](const Feature& feature) { return std::string(feature.name); });
  return names;
}

bool is_core_feature(std::string_view name) { return feature_named(name).tier == Tier::core; }

void run_feature_tasks(Analysis& analysis, std::vector<FeatureTask> tasks) {
  std::ranges::stable_sort(tasks, {}, [](const FeatureTask& task) { return &feature_named(task.feature); });
  const bool needs_largest_component = std::ranges::any_of(
      tasks, [](const FeatureTask& task) { return feature_named(task.feature).needs_largest_component; });
  for (const FeatureTask& task : tasks) {
    if (feature_named(task.feature).needs == Form::simple && analysis.edge_count() != 0) {
      if (needs_largest_component) analysis.components(Connection::weak);
      analysis.trade_directed_for_simple();
    }
    task.run();
  }
}

Value value_of(const Measure& measure, Analysis& analysis) {
  return analysis.edge_count() != 0 || measure.feature.empty() ? measure.compute(analysis) : Value();
}

}  // namespace lodgraph
