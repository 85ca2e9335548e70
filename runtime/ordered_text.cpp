#include "runtime/ordered_text.hpp"

#include <algorithm>
#include <vector>

#include "runtime/pipeline.hpp"

namespace lodgraph {

void write_in_order(const File& out, std::uint64_t count, const std::string& unit, Reporter& reporter,
                    const SpellRange& spell, std::uint64_t items_per_piece) {
  struct alignas(64) Piece {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::string text;
  };
  std::vector<Piece> pieces(pipeline_slots());
  std::uint64_t next = 0;
  const auto take = [&](std::size_t slot) {
    pieces[slot].begin = next;
    pieces[slot].end = next = std::min(count, next + items_per_piece);
    return pieces[slot].begin != next;
  };
  const auto fill = [&](std::size_t slot) {
    pieces[slot].text.clear();
    spell(pieces[slot].text, pieces[slot].begin, pieces[slot].end);
  };
  const auto write = [&](std::size_t slot) {
    out.write(pieces[slot].text);
    const std::uint64_t done = pieces[slot].end;
    reporter.progress({"writing", done, unit, static_cast<double>(done) / static_cast<double>(count)});
  };
  run_pipeline(take, {parallel_stage(fill), ordered_stage(write)});
}

}  // namespace lodgraph
