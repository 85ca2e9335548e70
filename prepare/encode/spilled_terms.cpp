#include "prepare/encode/spilled_terms.hpp"

#include <bit>

#include "runtime/byte_buffer.hpp"
#include "runtime/pipeline.hpp"
#include "runtime/prefetch.hpp"

namespace lodgraph {
namespace {

// Even among 2^32 terms, one then takes only 200 MB to merge.
constexpr std::size_t least_partitions = 512;
constexpr std::size_t text_piece = std::size_t{256} << 10;

struct Repeat {
  std::uint64_t first_place;
  std::uint64_t term;  // its id in its epoch
};

// The first place of each hash, for entries that come in the order of their epochs.
class FirstPlaces {
 public:
  explicit FirstPlaces(std::uint64_t entries) : cells_(std::bit_ceil(entries + entries / 2 + 1)) {}

  // Keeps `place` if the entry is new.
  std::uint64_t find_or_add(const Lookup& entry, std::uint64_t place) {
    for (std::uint64_t at = entry.more_hash;; ++at) {
      Cell& cell = cells_[at & (cells_.size() - 1)];
      if (cell.place_plus_one == 0) cell = {entry.hash, entry.more_hash, place + 1};
      if (cell.hash == entry.hash && cell.more_hash == entry.more_hash) return cell.place_plus_one - 1;
    }
  }
  [[nodiscard]] const void* home_of(const Lookup& entry) const {
    return &cells_[entry.more_hash & (cells_.size() - 1)];
  }

 private:
  struct Cell {
    std::uint64_t hash;
    std::uint32_t more_hash;
    std::uint64_t place_plus_one;
  };
  LargeArray<Cell> cells_;
};

template <class T>
std::vector<T> values_of(const Spilled& spilled) {
  std::vector<T> values(spilled.size / sizeof(T));
  spilled.read_into(values.data());
  return values;
}

}  // namespace

void SpilledTerms::add_text(const TermRun& run) {
  if (run.size() == 0) return;
  if (newest_text_.empty()) epochs_.back().texts.push_back({run.first_id(), {}});
  newest_text_ += run.text();
  if (newest_text_.size() >= text_piece) spill_text();
}

void SpilledTerms::spill_text() {
  if (newest_text_.empty()) return;
  epochs_.back().texts.back().lines = text_writer_.write(newest_text_);
  newest_text_.clear();
}

void SpilledTerms::end_epoch(std::span<const Shard> shards, std::uint64_t terms) {
  spill_text();
  Epoch& epoch = epochs_.back();
  const std::size_t parts = (least_partitions + shards.size() - 1) / shards.size();
  epoch.partitions.resize(shards.size() * parts);
  parallel_tasks(epoch.partitions.size(), [&](std::size_t partition) {
    const std::vector<Lookup> entries = shards[partition / parts].entries_of(partition % parts, parts);
    epoch.partitions[partition] = table_writer_.write(bytes_of(std::span(entries)));
  });
  epochs_.push_back({epoch.start + terms, {}, {}});
}

void SpilledTerms::find_repeats_in(std::size_t partition) {
  constexpr std::size_t ahead = 16;
  const std::span<Epoch> ended = std::span(epochs_).first(ended_epochs());
  std::uint64_t bytes = 0;
  for (const Epoch& epoch : ended) bytes += epoch.partitions[partition].size;
  FirstPlaces first_places(bytes / sizeof(Lookup));
  std::vector<Repeat> repeats;
  for (Epoch& epoch : ended) {
    const auto entries = values_of<Lookup>(epoch.partitions[partition]);
    repeats.clear();
    for (std::size_t i = 0; i < entries.size(); ++i) {
      lodgraph::prefetch(first_places.home_of(entries[std::min(i + ahead, entries.size() - 1)]));
      const std::uint64_t place = epoch.start + entries[i].term;
      const std::uint64_t first_place = first_places.find_or_add(entries[i], place);
      if (first_place != place) repeats.push_back({first_place, entries[i].term});
    }
    for (const Repeat& repeat : repeats) repeats_.insert(epoch.start + repeat.term);
    epoch.partitions[partition] = table_writer_.write(bytes_of(std::span(repeats)));
  }
}

std::uint64_t SpilledTerms::find_repeats() {
  const std::uint64_t places = epochs_.back().start;
  repeats_ = RankedBits(places);
  parallel_tasks(epochs_.front().partitions.size(),
                 [this](std::size_t partition) { find_repeats_in(partition); });
  return places - repeats_.count();
}

void SpilledTerms::pass_on_text(Epoch& epoch, const RunSink& sink) const {
  struct Piece {
    Text text;
    ByteBuffer lines;
    TermRun run;
  };
  std::vector<Piece> pieces(pipeline_slots());
  auto next = epoch.texts.begin();
  const auto take = [&](std::size_t slot) {
    if (next == epoch.texts.end()) return false;
    pieces[slot].text = std::move(*next++);
    return true;
  };
  const auto drop_repeats = [&](std::size_t slot) {
    auto& [text, lines, run] = pieces[slot];
    char* const bytes = lines.room(text.lines.size).data();
    text.lines.read_into(bytes);
    std::uint64_t place = epoch.start + text.first_term;
    run.restart(firsts_before(place));
    for (std::string_view rest(bytes, text.lines.size); !rest.empty(); ++place) {
      const std::size_t end = rest.find('\n');
      if (!repeats_.contains(place)) run.add(rest.substr(0, end));
      rest.remove_prefix(end + 1);
    }
  };
  run_pipeline(
      take, {parallel_stage(drop_repeats), ordered_stage([&](std::size_t slot) { sink(pieces[slot].run); })});
}

LargeArray<std::uint32_t> SpilledTerms::renumber(std::size_t epoch_index, const RunSink& sink) {
  Epoch epoch = std::move(epochs_[epoch_index]);
  pass_on_text(epoch, sink);
  LargeArray<std::uint32_t> ids = tabulate(
      epochs_[epoch_index + 1].start - epoch.start,
      [&](std::uint64_t term) { return static_cast<std::uint32_t>(firsts_before(epoch.start + term)); });
  parallel_tasks(epoch.partitions.size(), [&](std::size_t partition) {
    for (const Repeat& repeat : values_of<Repeat>(epoch.partitions[partition]))
      ids[repeat.term] = static_cast<std::uint32_t>(firsts_before(repeat.first_place));
  });
  return ids;
}

}  // namespace lodgraph
