// The dictionary of a dump whose terms do not fit in memory at once.
//
// Such a dump is read in *epochs*. Each starts with an empty table and numbers its terms from 0, so a term can
// be new in several. Laid end to end, the epochs' terms are still in order of first appearance, but for those
// repeats. So a term's id is the number of terms before its first place that are not repeats. The repeats are
// found one partition of the hashes at a time, and everything on disk is read once.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "graph/graph_builder.hpp"
#include "prepare/encode/shard.hpp"
#include "runtime/ranked_bits.hpp"
#include "runtime/scratch.hpp"

namespace lodgraph {

using RunSink = std::function<void(const TermRun&)>;

class SpilledTerms {
 public:
  [[nodiscard]] std::size_t ended_epochs() const { return epochs_.size() - 1; }

  // Of any epoch but the first, whose terms are no repeats and need not wait.
  void add_text(const TermRun& run);
  void end_epoch(std::span<const Shard> shards, std::uint64_t terms);

  // After the last epoch. Returns the number of distinct terms.
  std::uint64_t find_repeats();
  // Then, for each epoch in turn: gives `sink` the terms that first appear there, and returns the id in the
  // whole dump for each id in the epoch.
  LargeArray<std::uint32_t> renumber(std::size_t epoch, const RunSink& sink);

 private:
  struct Text {
    std::uint64_t first_term = 0;
    Spilled lines;
  };
  struct Epoch {
    std::uint64_t start = 0;  // the place of its first term among those of all epochs
    std::vector<Text> texts;
    std::vector<Spilled> partitions;  // its entries, and later only its repeats
  };

  void spill_text();
  void find_repeats_in(std::size_t partition);
  void pass_on_text(Epoch& epoch, const RunSink& sink) const;
  [[nodiscard]] std::uint64_t firsts_before(std::uint64_t place) const { return place - repeats_.rank(place); }

  SpillWriter text_writer_;
  SpillWriter table_writer_;
  std::vector<Epoch> epochs_{1};  // the last is open
  std::string newest_text_;
  RankedBits repeats_;  // their places
};

}  // namespace lodgraph
