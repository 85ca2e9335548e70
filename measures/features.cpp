#include "measures/features.hpp"

#include <algorithm>

#include "measures/analysis.hpp"
#include "runtime/error.hpp"
#include "runtime/memory.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

enum class Tier { core, further };
enum class Form { directed, simple };

// Bytes of the arrays that must be in memory, at their peak. What is only read in order may lie on disk.
struct Need {
  std::uint64_t per_vertex = 0;
  std::uint64_t per_inner_vertex = 0;  // at another time
  std::uint64_t per_edge = 0;

  [[nodiscard]] std::uint64_t of(const GraphSize& size) const {
    return std::max(per_vertex * size.vertices, per_inner_vertex * std::min(size.inner, size.vertices)) +
           per_edge * size.edges;
  }
};

constexpr Need scanning{1};
constexpr Need ranking{12, 20};
constexpr Need simple_graph{4, 0, 8};
constexpr Need both_directions{8, 0, 12};
constexpr Need copy_in_igraph{64, 0, 96};

struct Feature {
  std::string_view name;
  Tier tier;
  Form form;
  Need need;
  bool needs_largest_component = false;
};

// In the order of computing.
constexpr auto features = std::to_array<Feature>({
    {"degree", Tier::core, Form::directed, scanning},
    {"parallel_edges", Tier::core, Form::directed, scanning},
    {"fill", Tier::core, Form::directed, scanning},
    {"h_index", Tier::core, Form::directed, scanning},
    {"reciprocity", Tier::core, Form::directed, scanning},
    {"centralization", Tier::core, Form::directed, scanning},
    {"gini", Tier::core, Form::directed, scanning},
    {"pagerank", Tier::core, Form::directed, ranking},
    {"powerlaw", Tier::core, Form::directed, scanning},
    {"diameter", Tier::core, Form::directed, ranking},
    {plots_feature, Tier::core, Form::directed, ranking},
    {"components", Tier::further, Form::directed, {13}},
    {"powerlaw_discrete", Tier::further, Form::directed, {32}},
    {"rdf", Tier::further, Form::directed, {4}},
    {tables_feature, Tier::further, Form::directed, {13, 20}},
    {"global_clustering", Tier::further, Form::simple, {14, 0, 4}},
    {"local_clustering", Tier::further, Form::simple, {14, 0, 4}},
    {"coreness", Tier::further, Form::simple, {10}},
    {"assortativity", Tier::further, Form::simple, {4}},
    {"distances", Tier::further, Form::simple, {40}, true},
    {"eigenvector_centrality", Tier::further, Form::simple, {48, 0, 8}, true},
    {"communities", Tier::further, Form::simple, {96, 0, 56}},
});

// What `n` and `m` belong to comes first.
const Feature& feature_named(std::string_view name) {
  return name.empty() ? features.front() : *std::ranges::find(features, name, &Feature::name);
}

std::uint64_t count_inner_vertices(const Adjacency& graph) {
  const VertexSet subjects =
      VertexSet::where(graph.vertex_count, [graph](std::uint64_t vertex) { return graph.degree(vertex) != 0; });
  return targets_among(graph, subjects).size();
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
    if (word == "all" || word == "core" || std::ranges::contains(known, word)) continue;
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
        is_one_of(measure, {"max_in_degree", "max_out_degree"}) && std::ranges::contains(added, "rdf");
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

std::uint64_t least_memory_for(std::string_view feature, const GraphSize& size, EngineKind engine) {
  if (feature.empty()) return 0;
  const Feature& row = feature_named(feature);
  return row.need.of(size) + (row.form == Form::simple ? simple_graph.of(size) : 0) +
         (engine == EngineKind::igraph ? copy_in_igraph.of(size) : 0);
}

std::uint64_t ample_memory(std::string_view feature, const GraphSize& size, EngineKind engine) {
  return least_memory_for(feature, size, engine) + both_directions.of(size);
}

std::vector<Shortfall> drop_what_cannot_fit(const Analysis& analysis, std::vector<FeatureTask>& tasks) {
  GraphSize size{analysis.vertex_count(), analysis.edge_count()};
  const auto need_of = [&](const FeatureTask& task) {
    return least_memory_for(task.feature, size, analysis.engine_kind());
  };
  const std::uint64_t room = std::max(table_memory(), tables_within(least_memory));
  if (std::ranges::any_of(tasks, [&](const FeatureTask& task) { return need_of(task) > room / 2; }))
    size.inner = count_inner_vertices(analysis.graph().adjacency());

  std::vector<Shortfall> shortfalls;
  for (const FeatureTask& task : tasks) {
    if (need_of(task) > room && !std::ranges::contains(shortfalls, task.feature, &Shortfall::feature))
      shortfalls.push_back({task.feature, budget_for_tables(need_of(task))});
  }
  std::erase_if(tasks, [&](const FeatureTask& task) { return need_of(task) > room; });
  std::uint64_t reserve = 0;
  for (const FeatureTask& task : tasks) reserve = std::max(reserve, need_of(task));
  Pages::reserve(reserve);
  return shortfalls;
}

std::vector<Shortfall> run_feature_tasks(Analysis& analysis, std::vector<FeatureTask> tasks) {
  std::ranges::stable_sort(tasks, {}, [](const FeatureTask& task) { return &feature_named(task.feature); });
  const bool needs_largest_component = std::ranges::any_of(
      tasks, [](const FeatureTask& task) { return feature_named(task.feature).needs_largest_component; });
  std::vector<Shortfall> shortfalls;
  for (const FeatureTask& task : tasks) {
    if (!shortfalls.empty() && shortfalls.back().feature == task.feature) continue;
    try {
      if (feature_named(task.feature).form == Form::simple && analysis.edge_count() != 0) {
        if (needs_largest_component) analysis.components(Connection::weak);
        analysis.trade_directed_for_simple();
      }
      task.run();
    } catch (const std::bad_alloc&) {
      shortfalls.push_back({task.feature, 0});
    }
  }
  return shortfalls;
}

std::string describe(const std::vector<Shortfall>& shortfalls) {
  std::string text = fmt::format("the memory budget of {} is too small", human_bytes(memory_budget()));
  for (const auto& [feature, budget] : shortfalls) {
    text += fmt::format("{} `{}` needs {}", &feature == &shortfalls.front().feature ? ':' : ',', feature,
                        budget == 0 ? "more" : "about " + human_bytes(budget));
  }
  return text;
}

Value value_of(const Measure& measure, Analysis& analysis) {
  return analysis.edge_count() != 0 || measure.feature.empty() ? measure.compute(analysis) : Value();
}

Record measure_all(const Selection& selection, Analysis& analysis) {
  Record record;
  std::vector<FeatureTask> tasks;
  for (const Measure* measure : selection.measures) {
    tasks.push_back({measure->feature, [&, measure, place = record.size()] {
                       record[place].value = value_of(*measure, analysis);
                     }});
    record.push_back({std::string(measure->name), {}});
  }
  std::vector<Shortfall> shortfalls = drop_what_cannot_fit(analysis, tasks);
  if (shortfalls.empty()) shortfalls = run_feature_tasks(analysis, std::move(tasks));
  if (!shortfalls.empty()) throw Error(describe(shortfalls), out_of_memory);
  return record;
}

}  // namespace lodgraph
