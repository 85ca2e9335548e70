#include "measures/connectivity/tsv_export.hpp"

#include <map>
#include <utility>

#include "graph/term.hpp"
#include "measures/connectivity/real_triples.hpp"
#include "runtime/ordered_text.hpp"
#include "runtime/tally.hpp"

namespace lodgraph::connectivity {
namespace {

void end_row(std::string& text, const Names& names, std::span<const MemberId> datasets) {
  text += '\t';
  names.append_list(text, datasets);
  text += '\n';
}

// Calls spell(text, occurrences, holders) for each element of this kind in the stores.
void write_elements(const TsvRequest& request, std::initializer_list<Store> stores, Kind kind, auto spell) {
  const Exchange exchange = open_store(request.plan, stores);
  const auto spell_block = [&](std::string& text, std::uint64_t block, std::uint64_t /*end*/) {
    std::vector<MemberId> holders;
    for_each_element(exchange.blocks()[block], [&](std::span<const Occurrence> occurrences) {
      collect_holders(request.plan, occurrences, holders);
      if (occurrences.front().assignment.kind == kind && (!request.shared_only || holders.size() > 1))
        spell(text, occurrences, holders);
    });
  };
  write_in_order(request.out, exchange.blocks().size(), "partitions", request.reporter, spell_block, 1);
}

bool has_several_iris(std::span<const Occurrence> occurrences) {
  return std::ranges::count_if(occurrences,
                               [](const Occurrence& each) { return each.assignment.is_new_term; }) > 1;
}

template <Kind Of>
void write_catalog(const TsvRequest& request) {
  write_elements(request, {Store::closure}, Of,
                 [&](std::string& text, std::span<const Occurrence> occurrences, const auto& /*holders*/) {
                   if (!has_several_iris(occurrences)) return;
                   for (const Occurrence& each : occurrences) {
                     if (!each.assignment.is_new_term) continue;
                     text.append(request.names.term(position_of(request.plan, each))) += '\t';
                     text.append(request.names.term(each.assignment.element)) += '\n';
                   }
                 });
}

void write_unassigned(const TsvRequest& request, Kind kind) {
  const ElementTables tables(request.plan);
  for (const MemberId dataset : all_datasets(request.plan)) {
    const Member& member = request.plan.members[dataset];
    RealTriples real(request.plan, tables, dataset);
    real.find_all_kinds();
    write_in_order(request.out, member.terms(), "terms", request.reporter,
                   [&](std::string& text, std::uint64_t local, std::uint64_t end) {
                     for (; local < end; ++local) {
                       const ElementOfTerm term = real.elements()[local];
                       if (term.is_assigned || term.is_blank || term.kind != kind) continue;
                       request.names.append_element(text, term.element);
                       end_row(text, request.names, {&dataset, 1});
                     }
                   });
  }
}

template <Kind Of>
void write_index(const TsvRequest& request) {
  write_elements(request, {Store::elements, Store::closure}, Of,
                 [&](std::string& text, std::span<const Occurrence> occurrences, const auto& holders) {
                   if (holders.empty()) return;
                   request.names.append_element(text, occurrences.front().assignment.element);
                   end_row(text, request.names, holders);
                 });
  if (!request.shared_only) write_unassigned(request, Of);
}

using PrefixCounts = std::vector<std::pair<std::string, std::uint64_t>>;

// Of the member's distinct IRIs for which `counts` holds of the position within the member.
PrefixCounts count_prefixes(const Member& member, auto counts) {
  const MemberGraph graph(member);
  Tally<std::string_view> tally;
  HashMap<std::string_view, bool> predicates;
  graph.view().predicate_terms().for_each(0, member.predicates,
                                          [&](std::uint64_t predicate, std::string_view term) {
                                            predicates[term] = true;
                                            if (counts(member.vertices + predicate))
                                              ++tally.of_this_thread()[site_of(iri_of(term))];
                                          });
  parallel_ranges(member.vertices, [&, &terms = graph.view().vertex_terms()](std::uint64_t begin,
                                                                             std::uint64_t end) {
    terms.for_each(begin, end, [&, &own = tally.of_this_thread()](std::uint64_t vertex, std::string_view term) {
      if (is_iri(term) && counts(vertex) && !predicates.contains(term)) ++own[site_of(iri_of(term))];
    });
  });
  const auto totals = tally.totals();
  return {totals.begin(), totals.end()};
}

void write_prefixes(const TsvRequest& request, auto counts) {
  const Plan& plan = request.plan;
  std::vector<PrefixCounts> by_dataset(plan.members.size());
  for_each_member(plan, all_datasets(plan), [&](MemberId dataset) {
    by_dataset[dataset] = count_prefixes(
        plan.members[dataset],
        [&, start = plan.members[dataset].start](std::uint64_t local) { return counts(start + local); });
  });
  std::map<std::string, std::vector<std::pair<MemberId, std::uint64_t>>> by_prefix;
  for (const MemberId dataset : all_datasets(plan)) {
    for (const auto& [prefix, count] : std::exchange(by_dataset[dataset], {}))
      by_prefix[prefix].emplace_back(dataset, count);
  }
  const std::vector<std::reference_wrapper<const decltype(by_prefix)::value_type>> rows(by_prefix.begin(),
                                                                                        by_prefix.end());
  write_in_order(request.out, rows.size(), "prefixes", request.reporter,
                 [&](std::string& text, std::uint64_t row, std::uint64_t end) {
                   for (; row < end; ++row) {
                     const auto& [prefix, uses] = rows[row].get();
                     if (request.shared_only && uses.size() < 2) continue;
                     for (const auto& [dataset, count] : uses)
                       text += fmt::format("{}\t{}\t{}\n", prefix, request.names.list({&dataset, 1}), count);
                   }
                 });
}

void write_same_as_prefixes(const TsvRequest& request) {
  const Exchange closure = open_store(request.plan, {Store::closure});
  VertexSet in_catalog(request.plan.positions());
  parallel_tasks(closure.blocks().size(), [&](std::size_t block) {
    for_each_element(closure.blocks()[block], [&](std::span<const Occurrence> occurrences) {
      if (occurrences.front().assignment.kind != Kind::entities || !has_several_iris(occurrences)) return;
      for (const Occurrence& each : occurrences) in_catalog.insert_atomically(position_of(request.plan, each));
    });
  });
  write_prefixes(request, [&](Position position) { return in_catalog.contains(position); });
}

void write_direct_counts(const TsvRequest& request) {
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    const WeightedSets counts = read_direct_counts(request.plan, static_cast<Kind>(kind));
    write_in_order(request.out, counts.size(), "counts", request.reporter,
                   [&](std::string& text, std::uint64_t set, std::uint64_t end) {
                     for (; set < end; ++set) {
                       if (request.shared_only && counts[set].size() < 2) continue;
                       text += fmt::format("{}\t{}", kind_names.at(kind), counts.weight(set));
                       end_row(text, request.names, counts[set]);
                     }
                   });
  }
}

template <TripleTable Table>
void write_triples(const TsvRequest& request) {
  write_triple_rows(request, Table);
}

constexpr auto tsv_rows = std::to_array<TsvTable>({
    {"prefixes", "prefix\tdataset\tiris\n",
     [](const TsvRequest& request) { write_prefixes(request, [](Position /*any*/) { return true; }); }},
    {"sameas-prefixes", "prefix\tdataset\tiris\n", write_same_as_prefixes},
    {"entity-catalog", "iri\tentity\n", write_catalog<Kind::entities>},
    {"property-catalog", "iri\tproperty\n", write_catalog<Kind::properties>},
    {"class-catalog", "iri\tclass\n", write_catalog<Kind::classes>},
    {"entity-index", "entity\tdatasets\n", write_index<Kind::entities>},
    {"property-index", "property\tdatasets\n", write_index<Kind::properties>},
    {"class-index", "class\tdatasets\n", write_index<Kind::classes>},
    {"literal-index", "literal\tdatasets\n", write_index<Kind::literals>},
    {"triple-index", "subject\tpredicate\tobject\tdatasets\n", write_triples<TripleTable::by_triple>},
    {"entity-triples", "entity\trole\tpredicate\tother\tdatasets\n", write_triples<TripleTable::by_entity>},
    {"real-world-triples", "subject\tpredicate\tobject\tdataset\n", write_triples<TripleTable::by_dataset>},
    {"direct-counts", "of\tcount\tdatasets\n", write_direct_counts},
});

}  // namespace

std::span<const TsvTable> tsv_tables() { return tsv_rows; }

}  // namespace lodgraph::connectivity
