#include "measures/tables.hpp"

#include <ranges>

#include "measures/analysis.hpp"
#include "measures/features.hpp"
#include "measures/ranking.hpp"
#include "measures/rdf/namespaces.hpp"
#include "runtime/json_fields.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

using Json = nlohmann::json;

Value table_of(const auto& entries, auto row_of, std::size_t limit = top_list_size) {
  Json rows = Json::array();
  for (std::size_t i = 0; i < std::min(limit, entries.size()); ++i) rows.push_back(row_of(entries[i]));
  return to_text(rows);
}

std::string shortened(std::string_view term) {
  constexpr std::size_t longest = 300;
  return term.size() <= longest
             ? std::string(term)
             : std::string(term.substr(0, utf8_prefix_length(term.substr(0, longest)))) + "…";
}

std::string vertex_cell(const Analysis& a, VertexId vertex) { return shortened(a.graph().vertex_term(vertex)); }
std::string predicate_cell(const Analysis& a, PredicateId id) {
  return shortened(a.graph().predicate_terms()[id]);
}

template <Direction D>
Value degree_distribution(Analysis& a) {
  return table_of(
      a.degrees(D).histogram,
      [](DegreeCount bin) { return Json{{"degree", bin.degree}, {"vertices", bin.vertices}}; }, SIZE_MAX);
}

Value pagerank_distribution(Analysis& a) {
  return table_of(
      a.pagerank().histogram,
      [](RankCount bin) { return Json{{"pagerank", bin.rank}, {"vertices", bin.vertices}}; }, SIZE_MAX);
}

template <Connection C>
Value component_sizes(Analysis& a) {
  return table_of(
      a.components(C).sizes,
      [](SizeCount bin) { return Json{{"size", bin.size}, {"components", bin.components}}; }, SIZE_MAX);
}

Value top_by_degree(Analysis& a) {
  const LargeArray<std::uint64_t> degrees = a.engine().degree_of_each(Direction::both);
  const auto top =
      top_vertices(degrees.size(), top_list_size, [&](std::uint64_t vertex) { return degrees[vertex]; });
  return table_of(top, [&](const auto& entry) {
    const std::uint64_t out = a.graph().adjacency().degree(entry.first);
    return Json{{"vertex", vertex_cell(a, entry.first)},
                {"degree", entry.second},
                {"in_degree", entry.second - out},
                {"out_degree", out}};
  });
}

Value top_by_pagerank(Analysis& a) {
  return table_of(a.pagerank().top, [&](const auto& entry) {
    return Json{{"vertex", vertex_cell(a, entry.first)}, {"pagerank", entry.second}};
  });
}

Value top_classes(Analysis& a) {
  return table_of(a.classes().instances, [&](const auto& entry) {
    return Json{{"class", vertex_cell(a, entry.first)}, {"instances", entry.second}};
  });
}

Value top_predicates(Analysis& a) {
  const PredicateCensus& census = a.predicates();
  return table_of(commonest_predicates(census), [&](const auto& entry) {
    return Json{{"predicate", predicate_cell(a, entry.first)},
                {"triples", entry.second},
                {"subjects", census.subjects.by_predicate[entry.first].vertices},
                {"objects", census.objects.by_predicate[entry.first].vertices}};
  });
}

Value named_counts(const std::vector<std::pair<std::string_view, std::uint64_t>>& entries, const char* name,
                   const char* count) {
  return table_of(
      entries, [&](const auto& entry) { return Json{{name, shortened(entry.first)}, {count, entry.second}}; });
}

Value top_namespaces(Analysis& a) {
  std::vector<std::pair<std::string_view, std::uint64_t>> entries;
  for (const Namespace& each : count_namespaces(a.graph())) entries.emplace_back(each.name, each.vertices);
  return named_counts(largest_first(std::move(entries), top_list_size), "namespace", "vertices");
}

Value top_patterns(Analysis& a) {
  return table_of(commonest_patterns(a.graph(), top_list_size), [&](const auto& entry) {
    return Json{{"subject_class", vertex_cell(a, entry.first.subject_class)},
                {"predicate", predicate_cell(a, entry.first.predicate)},
                {"object_class", vertex_cell(a, entry.first.object_class)},
                {"triples", entry.second}};
  });
}

// clang-format off
constexpr auto table_rows = std::to_array<Measure>({
  {tables_feature, "degree_distribution", "the vertices of each degree", degree_distribution<Direction::both>},
  {tables_feature, "in_degree_distribution", "the vertices of each in-degree", degree_distribution<Direction::in>},
  {tables_feature, "out_degree_distribution", "the vertices of each out-degree", degree_distribution<Direction::out>},
  {tables_feature, "pagerank_distribution", "the vertices in each eighth of a doubling of PageRank", pagerank_distribution},
  {tables_feature, "weak_component_sizes", "the weak components of each size", component_sizes<Connection::weak>},
  {tables_feature, "strong_component_sizes", "the strong components of each size", component_sizes<Connection::strong>},
  {tables_feature, "top_by_degree", "the vertices of the highest degree", top_by_degree},
  {tables_feature, "top_by_pagerank", "the vertices of the highest PageRank", top_by_pagerank},
  {tables_feature, "top_classes", "the classes with the most instances", top_classes},
  {tables_feature, "top_predicates", "the predicates with the most triples", top_predicates},
  {tables_feature, "top_namespaces", "the namespaces with the most vertices", top_namespaces},
  {tables_feature, "top_languages", "the languages with the most triples",
   [](Analysis& a) { return named_counts(a.literals().languages, "language", "triples"); }},
  {tables_feature, "top_datatypes", "the datatypes with the most triples",
   [](Analysis& a) { return named_counts(a.literals().datatypes, "datatype", "triples"); }},
  {tables_feature, "top_patterns", "the class, predicate and class that the most triples have", top_patterns},
});
// clang-format on

}  // namespace

std::span<const Measure> all_tables() { return table_rows; }

}  // namespace lodgraph
