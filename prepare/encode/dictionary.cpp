#include "prepare/encode/dictionary.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/error.hpp"
#include "runtime/hash.hpp"
#include "runtime/text.hpp"

namespace lodgraph {

Dictionary::Dictionary(std::string_view what, std::size_t shards, TermsOfSlot terms_of, RunSink sink,
                       std::uint64_t max_terms)
    : what_(what),
      max_terms_(max_terms),
      terms_of_(std::move(terms_of)),
      sink_(std::move(sink)),
      slots_(pipeline_slots()) {
  make_shards(shards);
  for (Slot& slot : slots_) slot.lookups.resize(shards);
}

void Dictionary::make_shards(std::size_t count) {
  shards_.clear();
  while (shards_.size() < count)
    shards_.emplace_back(static_cast<double>(shards_.size()) / static_cast<double>(count));
}

void Dictionary::require_room_for(std::uint64_t terms) const {
  if (terms > max_terms_)
    fail("the graph has more than {} {}, which is the limit", with_commas(max_terms_), what_);
}

void Dictionary::pass_on(const TermRun& run) {
  spilled_.ended_epochs() == 0 ? sink_(run) : spilled_.add_text(run);
}

void Dictionary::end_epoch() {
  spilled_.end_epoch(shards_, std::exchange(next_id_, 0));
  make_shards(shards_.size());
}

void Dictionary::find_repeats() { require_room_for(spilled_.find_repeats()); }

void Dictionary::append_stages(std::vector<Stage>& stages) {
  stages.push_back(parallel_stage([this](std::size_t slot) { hash_terms(slots_[slot], terms_of_(slot)); }));
  for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
    stages.push_back(ordered_stage([this, shard](std::size_t index) {
      Slot& slot = slots_[index];
      slot.new_terms += shards_[shard].find_or_add(slot.lookups[shard], slot.places.data(), slot.is_new.data());
    }));
  }
  stages.push_back(ordered_stage([this](std::size_t slot) { take_ids(slots_[slot]); }));
  stages.push_back(
      parallel_stage([this](std::size_t slot) { number_new_terms(slots_[slot], terms_of_(slot)); }));
  // Being ordered, this also holds a batch until every earlier one has numbered its terms.
  stages.push_back(ordered_stage([this](std::size_t slot) { pass_on(slots_[slot].run); }));
  stages.push_back(parallel_stage([this](std::size_t slot) { fetch_ids(slots_[slot]); }));
}

[[gnu::flatten]] void Dictionary::hash_terms(Slot& slot, std::span<const std::string_view> terms) const {
  for (std::vector<Lookup>& lookups : slot.lookups) lookups.clear();
  slot.places.resize(terms.size());
  slot.is_new.assign(terms.size() / 64 + 1, 0);
  slot.new_terms = 0;
  const std::uint64_t shards = shards_.size();
  for (std::uint32_t term = 0; term < terms.size(); ++term) {
    const XXH128_hash_t hash = hash128(terms[term]);
    const std::uint64_t shard = (hash.high64 >> 32U) * shards >> 32U;
    slot.lookups[shard].push_back({hash.low64, static_cast<std::uint32_t>(hash.high64), term});
  }
}

void Dictionary::take_ids(Slot& slot) {
  slot.first_id = std::exchange(next_id_, next_id_ + slot.new_terms);
  require_room_for(next_id_);
}

void Dictionary::number_new_terms(Slot& slot, std::span<const std::string_view> terms) {
  slot.run.restart(slot.first_id);
  auto id = static_cast<std::uint32_t>(slot.first_id);
  for (std::size_t word = 0; word < slot.is_new.size(); ++word) {
    for (std::uint64_t bits = slot.is_new[word]; bits != 0; bits &= bits - 1) {
      const std::size_t term = 64 * word + std::countr_zero(bits);
      *slot.places[term] = id++;
      slot.run.add(terms[term]);
    }
  }
}

void Dictionary::fetch_ids(Slot& slot) {
  slot.ids.resize(slot.places.size());
  std::ranges::transform(slot.places, slot.ids.begin(), [](const std::uint32_t* place) { return *place; });
}

}  // namespace lodgraph
