// The measures of the feature `rdf`. A mean is over the keys that occur.
#include "measures/analysis.hpp"
#include "measures/families.hpp"

namespace lodgraph {
namespace {

Spread over_predicates(const EndUse& end, std::uint64_t PredicateUse::* field) {
  Spread spread;
  for (const PredicateUse& use : end.by_predicate) spread.add(use.*field);
  return spread;
}

// clang-format off
Spread out_degrees(Analysis& a) { return a.predicates().subjects.triples; }
Spread in_degrees(Analysis& a) { return a.predicates().objects.triples; }
Spread partial_out(Analysis& a) { return a.predicates().subjects.partial; }
Spread partial_in(Analysis& a) { return a.predicates().objects.partial; }
Spread labelled_out(Analysis& a) { return a.predicates().subjects.labelled; }
Spread labelled_in(Analysis& a) { return a.predicates().objects.labelled; }
Spread direct_out(Analysis& a) { return {out_degrees(a).keys, a.pairs().distinct, a.pairs().max_targets}; }
Spread direct_in(Analysis& a) { return {in_degrees(a).keys, a.pairs().distinct, a.pairs().max_sources}; }
Spread predicate_triples(Analysis& a) { return over_predicates(a.predicates().subjects, &PredicateUse::triples); }
Spread predicate_subjects(Analysis& a) { return over_predicates(a.predicates().subjects, &PredicateUse::vertices); }
Spread predicate_objects(Analysis& a) { return over_predicates(a.predicates().objects, &PredicateUse::vertices); }
Spread predicate_lists(Analysis& a) { return a.predicates().predicate_lists; }

template <auto Of> Value highest(Analysis& a) { return count_value(Of(a).max); }
template <auto Of> Value average(Analysis& a) { return ratio(real(Of(a).total), real(Of(a).keys)); }
template <auto Of> Value keys(Analysis& a) { return count_value(Of(a).keys); }
// clang-format on

// Terms in both roles over terms in either.
Value overlap(const Spread& one, const Spread& other, std::uint64_t both) {
  return ratio(real(both), real(one.keys + other.keys - both));
}

// clang-format off
constexpr auto rdf_rows = std::to_array<Measure>({
  {"rdf", "subjects", "the distinct subjects", keys<out_degrees>},
  {"rdf", "objects", "the distinct objects", keys<in_degrees>},
  {"rdf", "predicates", "the distinct predicates", keys<predicate_triples>},
  {"rdf", "literals", "the distinct literals", [](Analysis& a) { return count_value(a.roles().literals); }},
  {"rdf", "blank_nodes", "the distinct blank nodes", [](Analysis& a) { return count_value(a.roles().blank_nodes); }},
  {"rdf", "distinct_classes", "the distinct objects of rdf:type", [](Analysis& a) { return count_value(a.classes().instances.size()); }},
  {"rdf", "typed_subjects", "the distinct subjects of rdf:type", [](Analysis& a) { return count_value(a.classes().typed_subjects); }},
  {"rdf", "ratio_of_typed_subjects", "the share of subjects that have a type",
   [](Analysis& a) { return ratio(real(a.classes().typed_subjects), real(out_degrees(a).keys)); }},
  {"rdf", "subject_object_ratio", "terms that are subject and object, over those that are either",
   [](Analysis& a) { return overlap(out_degrees(a), in_degrees(a), out_degrees(a).keys + in_degrees(a).keys - a.vertex_count()); }},
  {"rdf", "subject_predicate_ratio", "terms that are subject and predicate, over those that are either",
   [](Analysis& a) { return overlap(out_degrees(a), predicate_triples(a), a.roles().predicate_subjects); }},
  {"rdf", "predicate_object_ratio", "terms that are predicate and object, over those that are either",
   [](Analysis& a) { return overlap(in_degrees(a), predicate_triples(a), a.roles().predicate_objects); }},
  {"rdf", "repeated_predicate_lists", "1 - distinct sets of predicates / subjects",
   [](Analysis& a) -> Value { return 1 - real(predicate_lists(a).keys) / real(out_degrees(a).keys); }},

  {"rdf", "mean_out_degree", "the mean number of triples of a subject", average<out_degrees>},
  {"rdf", "mean_in_degree", "the mean number of triples of an object", average<in_degrees>},
  {"rdf", "max_partial_out_degree", "the most triples of one subject and predicate", highest<partial_out>},
  {"rdf", "mean_partial_out_degree", "the mean number of triples of a subject and predicate", average<partial_out>},
  {"rdf", "max_partial_in_degree", "the most triples of one object and predicate", highest<partial_in>},
  {"rdf", "mean_partial_in_degree", "the mean number of triples of an object and predicate", average<partial_in>},
  {"rdf", "max_labelled_out_degree", "the most distinct predicates of one subject", highest<labelled_out>},
  {"rdf", "mean_labelled_out_degree", "the mean number of distinct predicates of a subject", average<labelled_out>},
  {"rdf", "max_labelled_in_degree", "the most distinct predicates of one object", highest<labelled_in>},
  {"rdf", "mean_labelled_in_degree", "the mean number of distinct predicates of an object", average<labelled_in>},
  {"rdf", "max_direct_out_degree", "the most distinct objects of one subject", highest<direct_out>},
  {"rdf", "mean_direct_out_degree", "the mean number of distinct objects of a subject", average<direct_out>},
  {"rdf", "max_direct_in_degree", "the most distinct subjects of one object", highest<direct_in>},
  {"rdf", "mean_direct_in_degree", "the mean number of distinct subjects of an object", average<direct_in>},
  {"rdf", "max_predicate_degree", "the most triples of one predicate", highest<predicate_triples>},
  {"rdf", "mean_predicate_degree", "the mean number of triples of a predicate", average<predicate_triples>},
  {"rdf", "max_predicate_in_degree", "the most distinct subjects of one predicate", highest<predicate_subjects>},
  {"rdf", "mean_predicate_in_degree", "the mean number of distinct subjects of a predicate", average<predicate_subjects>},
  {"rdf", "max_predicate_out_degree", "the most distinct objects of one predicate", highest<predicate_objects>},
  {"rdf", "mean_predicate_out_degree", "the mean number of distinct objects of a predicate", average<predicate_objects>},
  {"rdf", "max_predicate_list_degree", "the most subjects that have the same set of predicates", highest<predicate_lists>},
  {"rdf", "mean_predicate_list_degree", "the mean number of subjects of a set of predicates", average<predicate_lists>},
});
// clang-format on

}  // namespace

std::span<const Measure> rdf_measures() { return rdf_rows; }

}  // namespace lodgraph
