#include "measures/export/void.hpp"

#include <fmt/core.h>

#include <set>

#include "graph/term.hpp"
#include "graph/vocabulary.hpp"
#include "measures/analysis.hpp"
#include "measures/rdf/namespaces.hpp"
#include "runtime/ordered_text.hpp"

namespace lodgraph {
namespace {

using Counts = std::vector<std::pair<std::uint32_t, std::uint64_t>>;

std::string prologue() {
  std::string text(void_signature);
  for (const KnownPrefix& prefix : known_prefixes()) {
    if (prefix.name == "void" || prefix.name == "dcterms" || prefix.name == "foaf")
      text += fmt::format("@prefix {}: <{}> .\n", prefix.name, prefix.iri);
  }
  return text;
}

// VoID names a vocabulary by its namespace, without a final `#`.
void add_vocabularies(const Counts& used, const TermList& terms, std::set<std::string_view>& vocabularies) {
  for (const auto& [id, count] : used) {
    const std::string_view space = namespace_of(iri_of(terms[id]));
    vocabularies.insert(space.substr(0, space.size() - (space.ends_with('#') ? 1 : 0)));
  }
}

}  // namespace

void export_void(const GraphView& graph, const VoidHeader& header, const File& out, Reporter& reporter) {
  Analysis analysis(graph, EngineKind::openmp, reporter);
  const TermList& vertices = graph.vertex_terms();
  const PredicateCensus& census = analysis.predicates();
  const Counts predicates = commonest_predicates(census);
  Counts classes = analysis.classes().instances;
  std::erase_if(classes, [&](const auto& entry) { return !is_iri(vertices[entry.first]); });
  std::set<std::string_view> vocabularies;
  add_vocabularies(predicates, graph.predicate_terms(), vocabularies);
  add_vocabularies(classes, vertices, vocabularies);
  const std::vector<Namespace> namespaces = count_namespaces(graph);
  const std::vector<Linkset> linksets = find_linksets(graph, namespaces);

  std::string text = prologue() + '\n' + header.dataset + " a void:Dataset";
  const auto add = [&](std::string_view predicate, const auto& object) {
    text += fmt::format(" ;\n  {} {}", predicate, object);
  };
  for (const auto& [predicate, object] : header.properties) add(predicate, object);
  if (const Namespace* const home = home_among(namespaces))
    add("void:uriSpace", fmt::format("\"{}\"", home->name));
  add("void:triples", graph.adjacency().edge_count);
  add("void:entities", analysis.roles().iri_subjects);
  add("void:classes", analysis.classes().instances.size());
  add("void:properties", predicates.size());
  add("void:distinctSubjects", census.subjects.triples.keys);
  add("void:distinctObjects", census.objects.triples.keys);
  for (const std::string_view vocabulary : vocabularies)
    add("void:vocabulary", fmt::format("<{}>", vocabulary));
  out.write(text + " .\n");

  // Each is a statement of its own, so that a reader need not hold a million at once.
  const auto write_each = [&](const auto& entries, const std::string& unit, std::string_view relation,
                              auto spell) {
    write_in_order(
        out, entries.size(), unit, reporter, [&](std::string& piece, std::uint64_t begin, std::uint64_t end) {
          for (; begin < end; ++begin)
            piece += fmt::format("\n{} {} [\n  {}\n] .\n", header.dataset, relation, spell(entries[begin]));
        });
  };
  write_each(classes, "classes", "void:classPartition", [&](const auto& entry) {
    return fmt::format("void:class {} ; void:entities {}", vertices[entry.first], entry.second);
  });
  write_each(predicates, "properties", "void:propertyPartition", [&](const auto& entry) {
    return fmt::format(
        "void:property {} ;\n  void:triples {} ; void:distinctSubjects {} ; void:distinctObjects {}",
        graph.predicate_terms()[entry.first], entry.second, census.subjects.by_predicate[entry.first].vertices,
        census.objects.by_predicate[entry.first].vertices);
  });
  write_each(linksets, "linksets", "void:subset", [&](const Linkset& linkset) {
    return fmt::format(
        "a void:Linkset ; void:subjectsTarget {} ;\n  void:objectsTarget [ void:uriSpace \"{}\" ] ;\n"
        "  void:linkPredicate {} ; void:triples {}",
        header.dataset, linkset.target, graph.predicate_terms()[linkset.predicate], linkset.triples);
  });
}

}  // namespace lodgraph
