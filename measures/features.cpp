#include "measures/features.hpp"

#include <algorithm>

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

bool means(std::string_view word, std::string_view feature, std::string_view measure) {
  return word == "all" || word == feature || word == measure || (word == "core" && is_core_feature(feature));
}

std::vector<std::string> checked_words(const std::vector<std::string>& typed) {
  std::vector<std::string> known = feature_names();
  for (const Measure& measure : all_measures()) known.emplace_back(measure.name);
  std::vector<std::string> words;
  for (const std::string& each : typed) {
    std::string& word = words.emplace_back(to_lower(each));
    std::ranges::replace(word, '-', '_');
    if (word == "all" || word == "core" || std::ranges::count(known, word) != 0) continue;
    const std::string advice = did_you_mean(word, known);
    fail<UsageError>("there is no feature '{}'{}", printable(each),
                     advice.empty() ? "; `lodgraph measures` lists them" : advice);
  }
  return words;
}

}  // namespace

Selection select_features(const std::vector<std::string>& wanted, const std::vector<std::string>& skipped) {
  const std::vector<std::string> added =
      checked_words(wanted.empty() ? std::vector<std::string>{"core"} : wanted);
  const std::vector<std::string> removed = checked_words(skipped);
  const auto is_chosen = [&](std::string_view feature, std::string_view measure) {
    const auto names_it = [&](const std::string& word) { return means(word, feature, measure); };
    // The feature `rdf` also has these two, but skipping it does not take them from `degree`.
    const bool comes_with_rdf =
        is_one_of(measure, {"max_in_degree", "max_out_degree"}) && std::ranges::count(added, "rdf") != 0;
    return (comes_with_rdf || std::ranges::any_of(added, names_it)) && std::ranges::none_of(removed, names_it);
  };
  Selection selection{{}, is_chosen(tables_feature, tables_feature), is_chosen(plots_feature, plots_feature)};
  for (const Measure& measure : all_measures()) {
    if (measure.feature.empty() || is_chosen(measure.feature, measure.name))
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
