// Numbers terms in order of first appearance, on any number of threads, with the same result.
//
// The table is split by hash into shards, and each shard is an ordered stage of the pipeline. So a shard sees
// the batches one at a time and in the order of the input: it needs no lock, and the batch that adds a term is
// the one in which the term first appears. Different batches work in different shards at the same moment. A
// batch that has passed all shards knows its new terms, takes the next ids for them, and passes their text on
// to the file.
//
// The table holds 96 bits of each term's hash and never its text, so a term costs about 35 bytes whatever its
// length. Among 2^32 terms, the chance that any two share a hash is 10^-10.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "graph/graph_builder.hpp"
#include "prepare/encode/shard.hpp"
#include "prepare/encode/spilled_terms.hpp"
#include "runtime/pipeline.hpp"

namespace lodgraph {

class Dictionary {
 public:
  using TermsOfSlot = std::function<std::span<const std::string_view>(std::size_t slot)>;

  // `what` names the terms in the message about too many of them.
  Dictionary(std::string_view what, std::size_t shards, TermsOfSlot terms_of, RunSink sink,
             std::uint64_t max_terms = max_vertex_count);

  // After these stages, `ids(slot)` has the id of each of the slot's terms.
  void append_stages(std::vector<Stage>& stages);
  [[nodiscard]] std::span<const std::uint32_t> ids(std::size_t slot) const { return slots_[slot].ids; }

  // While no batch is under way: frees the table, and starts the ids again from 0. If this is ever called, it
  // must also end the last epoch, and the other two follow, as SpilledTerms describes.
  void end_epoch();
  void find_repeats();
  LargeArray<std::uint32_t> renumber(std::size_t epoch) { return spilled_.renumber(epoch, sink_); }

 private:
  struct Slot {
    std::vector<std::vector<Lookup>> lookups;  // by shard
    std::vector<std::uint32_t*> places;        // of each term's id
    std::vector<std::uint32_t> ids;
    std::vector<std::uint64_t> is_new;  // a bit for each term
    std::uint64_t new_terms = 0;
    TermRun run;
    std::uint64_t first_id = 0;
  };

  void make_shards(std::size_t count);
  void require_room_for(std::uint64_t terms) const;
  void pass_on(const TermRun& run);
  void hash_terms(Slot& slot, std::span<const std::string_view> terms) const;
  void take_ids(Slot& slot);
  static void number_new_terms(Slot& slot, std::span<const std::string_view> terms);
  static void fetch_ids(Slot& slot);

  std::string_view what_;
  std::uint64_t max_terms_;
  TermsOfSlot terms_of_;
  RunSink sink_;
  std::vector<Shard> shards_;
  std::vector<Slot> slots_;
  std::uint64_t next_id_ = 0;
  SpilledTerms spilled_;
};

}  // namespace lodgraph
