#include "graph/edge_store.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

// Most vertices have a handful of edges, in no order, so the branches of a comparison sort are mispredicted
// about once an edge. These two sorts have no branch on the values.
constexpr std::size_t most_inserted = 7;
constexpr std::size_t most_merged = 512;

void sort_by_insertion(std::span<std::uint64_t> edges) {
  for (std::size_t last = 1; last < edges.size(); ++last) {
    std::uint64_t smallest = edges[last];
    for (std::size_t i = last; i > 0; --i) {
      const std::uint64_t other = edges[i - 1];
      edges[i] = std::max(smallest, other);
      smallest = std::min(smallest, other);
    }
    edges[0] = smallest;
  }
}

// `is_one` is 0 or 1. The compiler would make a branch of the plain choice.
std::uint64_t either(std::uint64_t is_one, std::uint64_t one, std::uint64_t other) {
  return other ^ ((one ^ other) & -is_one);
}

// Of two sorted halves, from both ends at once. Neither end can then run out of either half.
void merge_halves(std::span<const std::uint64_t> halves, std::uint64_t* out) {
  const std::size_t half = halves.size() / 2;
  const std::uint64_t* left = halves.data();
  const std::uint64_t* right = left + half;
  const std::uint64_t* left_end = right;
  const std::uint64_t* right_end = left + halves.size();
  for (std::size_t i = 0; i < half; ++i) {
    const std::uint64_t left_is_first = *left <= *right ? 1 : 0;
    const std::uint64_t left_is_last = left_end[-1] > right_end[-1] ? 1 : 0;
    const std::uint64_t last = either(left_is_last, left_end[-1], right_end[-1]);
    out[i] = either(left_is_first, *left, *right);
    out[halves.size() - 1 - i] = last;
    left += left_is_first;
    right += 1 - left_is_first;
    left_end -= left_is_last;
    right_end -= 1 - left_is_last;
  }
  if (halves.size() % 2 != 0) out[half] = left < left_end ? *left : *right;
}

void sort_by_merging(std::span<std::uint64_t> edges, std::uint64_t* spare) {
  if (edges.size() <= most_inserted) return sort_by_insertion(edges);
  const std::span halves(spare, edges.size());
  std::ranges::copy(edges, spare);
  sort_by_merging(halves.first(edges.size() / 2), edges.data());
  sort_by_merging(halves.subspan(edges.size() / 2), edges.data());
  merge_halves(halves, edges.data());
}

// Sorts each vertex's edges, and closes the gaps that dropped duplicates leave.
void sort_each_vertex(SortedBucket& bucket, bool keep_duplicates) {
  std::uint64_t* const edges = bucket.edges.data();
  std::uint64_t begin = 0;
  std::uint64_t kept = 0;
  std::uint64_t duplicates = 0;
  for (std::uint64_t& end : bucket.ends) {
    MappedFile::count_jump();
    sort_edges({edges + begin, edges + end});
    std::uint64_t previous = UINT64_MAX;  // no vertex has the highest id
    for (; begin < end; ++begin) {
      const std::uint64_t edge = edges[begin];
      const bool repeated = std::exchange(previous, edge) == edge;
      edges[kept] = edge;
      duplicates += repeated ? 1 : 0;
      kept += repeated && !keep_duplicates ? 0 : 1;
    }
    end = kept;
  }
  bucket.edges = bucket.edges.first(kept);
  bucket.duplicates = duplicates;
}

}  // namespace

void sort_edges(std::span<std::uint64_t> edges) {
  if (edges.size() <= most_inserted) return sort_by_insertion(edges);
  if (std::ranges::is_sorted(edges)) return;
  std::array<std::uint64_t, most_merged> spare;  // NOLINT(*-member-init): only what is written is read
  edges.size() <= most_merged ? sort_by_merging(edges, spare.data()) : void(std::ranges::sort(edges));
}

EdgeStore::Chunk* EdgeStore::Lane::new_chunk(const Chunk* previous) {
  if (arenas_.empty() || used_in_arena_ == arenas_.back().size()) {
    const std::size_t bytes = std::size_t{256} << 10 << std::min<std::size_t>(4, arenas_.size());
    arenas_.emplace_back(bytes / sizeof(Chunk));
    used_in_arena_ = 0;
  }
  Chunk* const chunk = &arenas_.back()[used_in_arena_++];
  chunk->previous = previous;
  return chunk;
}

EdgeStore::EdgeStore() : lanes_(thread_count()) {}

EdgeStore::Lane& EdgeStore::lane_of_this_thread() { return lanes_[thread_index()]; }

// In the order of their arrival, which is often nearly sorted.
std::vector<const EdgeStore::Chunk*> EdgeStore::chunks_in_memory(std::size_t bucket) const {
  std::vector<const Chunk*> chunks;
  for (const Lane& lane : lanes_) {
    if (bucket >= lane.newest_.size()) continue;
    for (const Chunk* chunk = lane.newest_[bucket]; chunk != nullptr; chunk = chunk->previous)
      chunks.push_back(chunk);
  }
  std::ranges::reverse(chunks);
  return chunks;
}

EdgeStore::Run EdgeStore::take_out() {
  constexpr std::size_t chunks_per_piece = 128;
  std::size_t buckets = 0;
  for (const Lane& lane : lanes_) buckets = std::max(buckets, lane.newest_.size());
  PerThread<std::vector<Chunk>> buffers;
  const auto write_bucket = [&](std::size_t bucket, std::size_t /*end*/) {
    Run pieces;
    std::vector<Chunk>& buffer = buffers.local();
    const std::vector<const Chunk*> chunks = chunks_in_memory(bucket);
    for (const Chunk* chunk : chunks) {
      buffer.push_back(*chunk);
      if (buffer.size() < chunks_per_piece && chunk != chunks.back()) continue;
      pieces.push_back({bucket, writer_.write(bytes_of(std::span(buffer)))});
      buffer.clear();
    }
    return pieces;
  };
  Run run;
  for (Run& pieces : map_ranges(buckets, write_bucket, 1)) run.append_range(std::views::as_rvalue(pieces));
  for (Lane& lane : lanes_) lane = {};
  return run;
}

void EdgeStore::spill() {
  for (Piece& piece : take_out()) {
    spilled_.resize(std::max(spilled_.size(), piece.bucket + 1));
    spilled_[piece.bucket].push_back(std::move(piece.chunks));
  }
}

void EdgeStore::add_renumbered(Run run, std::span<const VertexId> vertices,
                               std::span<const PredicateId> predicates) {
  PerThread<Room> rooms;
  parallel_tasks(run.size(), [&](std::size_t index) {
    const Piece piece = std::move(run[index]);
    const std::span chunks = rooms.local().take<Chunk>(piece.chunks.size / sizeof(Chunk));
    piece.chunks.read_into(chunks.data());
    Lane& lane = lane_of_this_thread();
    std::array<Edge, Chunk::capacity> edges{};
    for (const Chunk& chunk : chunks) {
      // A loop of its own, so that its cache misses overlap.
      for (std::size_t i = 0; i < chunk.size; ++i) {
        edges[i] = {vertices[piece.bucket * bucket_size + chunk.sources[i]], vertices[chunk.edges[i] >> 32U],
                    predicates[static_cast<PredicateId>(chunk.edges[i])]};
      }
      for (const Edge& edge : std::span(edges).first(chunk.size)) lane.add(edge);
    }
  });
}

void EdgeStore::sort_bucket(std::size_t bucket, std::size_t vertices, bool keep_duplicates, SortedBucket& out) {
  const std::vector<Spilled> pieces =
      bucket < spilled_.size() ? std::move(spilled_[bucket]) : std::vector<Spilled>();
  const std::vector<const Chunk*> in_memory = chunks_in_memory(bucket);
  Room room;
  const auto for_each_chunk = [&](auto visit) {
    for (const Spilled& piece : pieces) {
      const std::span chunks = room.take<Chunk>(piece.size / sizeof(Chunk));
      piece.read_into(chunks.data());
      std::ranges::for_each(chunks, visit);
      MappedFile::mind_budget();
    }
    for (const Chunk* chunk : in_memory) visit(*chunk);
  };

  out.ends.assign(vertices, 0);
  std::uint64_t* const cursors = out.ends.data();
  std::uint64_t total = 0;
  for_each_chunk([&](const Chunk& chunk) {
    for (const std::uint16_t source : std::span(chunk.sources).first(chunk.size)) ++cursors[source];
    total += chunk.size;
  });
  std::exclusive_scan(cursors, cursors + vertices, cursors, std::uint64_t{0});
  out.edges = out.room.take<std::uint64_t>(total);
  for_each_chunk([cursors, edges = out.edges.data()](const Chunk& chunk) {
    for (std::size_t i = 0, size = chunk.size; i < size; ++i)
      edges[cursors[chunk.sources[i]]++] = chunk.edges[i];
  });
  sort_each_vertex(out, keep_duplicates);
}

}  // namespace lodgraph
