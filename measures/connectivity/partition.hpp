#pragma once

#include <bit>
#include <span>
#include <vector>

#include "measures/connectivity/store.hpp"

namespace lodgraph::connectivity {

// Finds the records of one partition that have the same key. The buffers serve one partition after another.
template <class Record>
class PartitionJoin {
 public:
  struct Entry {
    Record record;
    std::uint32_t next;  // with the same key; 0 at the end
    MemberId member;
    bool is_first;
  };

  // Calls `visit` with the entries of each key, in the order of their blocks.
  void for_each_key(const Exchange& exchange, std::size_t partition, auto visit) {
    entries_.clear();
    for (const ExchangeBlock& block : exchange.blocks()) {
      for (const Record& record : block.slice<Record>(partition))
        entries_.push_back({record, 0, member_of(block), true});
    }
    chain_equal_keys();
    for (const Entry& entry : entries_) {
      if (!entry.is_first) continue;
      if (entry.next == 0) {
        visit(std::span(&entry, 1));
        continue;
      }
      alike_.assign(1, entry);
      while (alike_.back().next != 0) alike_.push_back(entries_[alike_.back().next]);
      visit(std::span<const Entry>(alike_));
    }
  }

 private:
  void chain_equal_keys() {
    latest_.assign(std::bit_ceil(3 * entries_.size()), 0);
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
      Entry& entry = entries_[index];
      for (std::uint64_t place = entry.record.spread() >> 16U;; ++place) {
        std::uint32_t& latest = latest_[place & (latest_.size() - 1)];
        if (latest != 0 && !entries_[latest - 1].record.has_key_of(entry.record)) continue;
        if (latest != 0) entries_[latest - 1].next = index;
        entry.is_first = latest == 0;
        latest = index + 1;
        break;
      }
    }
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> latest_;  // a hash table: each key's latest entry, plus one
  std::vector<Entry> alike_;
};

// Calls work(partition) on all threads, for one task's share of the partitions.
void for_each_partition(const Plan& plan, std::size_t task, std::size_t partitions, auto work) {
  const std::size_t first = task * partitions / plan.tasks;
  parallel_tasks((task + 1) * partitions / plan.tasks - first, [&](std::size_t index) { work(first + index); });
}

}  // namespace lodgraph::connectivity
