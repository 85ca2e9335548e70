#include "measures/connectivity/partition.hpp"
#include "measures/connectivity/phases.hpp"
#include "measures/connectivity/real_triples.hpp"

namespace lodgraph::connectivity {

// A triple can have an equal in another dataset only if all its elements are shared, and in its own only if one
// of its terms was merged with another. Most triples have neither, and cost one test.
void scatter_triples(const Plan& plan, std::size_t task) {
  const ElementTables tables(plan);
  StorePart triples(plan, Store::triples, task);
  StorePart counts(plan, Store::unique_counts, task);
  const std::size_t partitions = plan.triple_partitions();
  PerThread<Buckets<TripleRecord>> buffers;
  for_each_member(plan, members_of_task(plan, task), [&](MemberId dataset) {
    if (!plan.members[dataset].is_dataset) return;
    const RealTriples real(plan, tables, dataset);
    const auto scatter = [&](std::uint64_t begin, std::uint64_t end) {
      Buckets<TripleRecord>& buckets = buffers.local();
      buckets.resize(partitions);
      std::uint64_t unique = 0;
      real.for_each(begin, end, [&](ElementOfTerm s, ElementOfTerm p, ElementOfTerm o) {
        if ((s.is_shared && p.is_shared && o.is_shared) || s.is_merged || p.is_merged || o.is_merged) {
          const TripleRecord record = TripleRecord::of(s.element, p.element, o.element);
          buckets[partition_of(record.spread(), partitions)].push_back(record);
        } else {
          ++unique;
        }
      });
      triples.write(key_in_member(dataset, begin), buckets);
      return unique;
    };
    SetCounts own(plan);
    own.add(Kind::triples, {&dataset, 1},
            sum_ranges(plan.members[dataset].edges, scatter, RealTriples::edges_per_block));
    own.write(counts, dataset);
  });
  triples.publish();
  counts.publish();
}

void join_triples(const Plan& plan, std::size_t task) {
  const Exchange triples = open_store(plan, {Store::triples});
  StorePart out(plan, Store::triple_counts, task);
  PerThread<PartitionJoin<TripleRecord>> joins;
  for_each_partition(plan, task, plan.triple_partitions(), [&](std::size_t partition) {
    SetCounts counts(plan);
    std::vector<MemberId> holders;
    joins.local().for_each_key(triples, partition, [&](auto entries) {
      collect_holders(plan, entries, holders);
      counts.add(Kind::triples, holders);
    });
    counts.write(out, partition);
  });
  out.publish();
}

}  // namespace lodgraph::connectivity
