#include "measures/connectivity/set_counts.hpp"

#include <cstring>

#include "runtime/hash.hpp"

namespace lodgraph::connectivity {
namespace {

constexpr std::size_t count_partitions = 128;
constexpr std::size_t numbers_per_count = 4;

void for_each_count(const Exchange& counts, std::size_t bucket, auto visit) {
  for (const ExchangeBlock& block : counts.blocks()) {
    for (std::span rest = block.slice<MemberId>(bucket); !rest.empty();) {
      std::uint64_t count = 0;
      std::memcpy(&count, rest.data(), sizeof count);
      const std::span datasets = rest.subspan(numbers_per_count + 2, rest[numbers_per_count + 1]);
      visit(static_cast<Kind>(rest[numbers_per_count]), datasets, count);
      rest = {datasets.end(), rest.end()};
    }
  }
}

}  // namespace

SetCounts::SetCounts(const Plan& plan) { alone_.fill(std::vector<std::uint64_t>(plan.datasets())); }

void SetCounts::write(ExchangeWriter& out, std::uint64_t key, By order) const {
  Buckets<MemberId> buckets(order == By::kind ? kind_names.size() : count_partitions);
  const auto put = [&](std::size_t kind, std::span<const MemberId> datasets, std::uint64_t count) {
    std::vector<MemberId>& bucket =
        buckets[order == By::kind ? kind : partition_of(hash64(bytes_of(datasets)), buckets.size())];
    std::array<MemberId, numbers_per_count + 2> head{
        0, 0, 0, 0, static_cast<MemberId>(kind), static_cast<MemberId>(datasets.size())};
    std::memcpy(head.data(), &count, sizeof count);
    bucket.append_range(head);
    bucket.append_range(datasets);
  };
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    for (MemberId dataset = 0; dataset != alone_[kind].size(); ++dataset) {
      if (alone_[kind][dataset] != 0) put(kind, {&dataset, 1}, alone_[kind][dataset]);
    }
    for (std::size_t set = 0; set < shared_[kind].size(); ++set)
      put(kind, shared_[kind][set], shared_[kind].weight(set));
  }
  out.write(key, buckets);
}

void sum_counts(const Plan& plan) {
  const Exchange parts =
      open_store(plan, {Store::term_counts, Store::group_counts, Store::unique_counts, Store::triple_counts});
  StorePart out(plan, Store::direct_counts, 0);
  parallel_tasks(count_partitions, [&](std::size_t partition) {
    SetCounts sums(plan);
    for_each_count(parts, partition, [&](Kind kind, std::span<const MemberId> datasets, std::uint64_t count) {
      sums.add(kind, datasets, count);
    });
    sums.write(out, partition, SetCounts::By::kind);
  });
  out.publish();
}

WeightedSets read_direct_counts(const Plan& plan, Kind kind) {
  WeightedSets sets;
  for_each_count(open_store(plan, {Store::direct_counts}), static_cast<std::size_t>(kind),
                 [&](Kind /*kind*/, std::span<const MemberId> datasets, std::uint64_t count) {
                   sets.add(datasets, count);
                 });
  return sets;
}

}  // namespace lodgraph::connectivity
