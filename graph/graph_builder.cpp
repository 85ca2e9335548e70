#include "graph/graph_builder.hpp"

#include "runtime/pipeline.hpp"

namespace lodgraph {
namespace {

// One bucket of edges on its way to the file.
struct BucketInFlight {
  std::size_t number = 0;
  std::uint64_t first_edge = 0;
  SortedBucket sorted;
  Room offsets_room;
  Room targets_room;
  std::string_view offsets;
  std::string_view targets;
};

// A bucket with a hub may lie in a scratch file.
void pack_in_steps(char* out, unsigned width, std::size_t count, auto value_at) {
  constexpr std::size_t step = std::size_t{1} << 17;
  for (std::size_t first = 0; first < count; first += step) {
    pack_values(out + first * width, width, std::min(step, count - first),
                [=](std::size_t i) { return value_at(first + i); });
    MappedFile::mind_budget();
  }
}

std::string_view pack_into(Room& room, unsigned width, std::size_t count, auto value_at) {
  const std::span bytes = room.take<char>(count * width);
  pack_in_steps(bytes.data(), width, count, value_at);
  return bytes_of(bytes);
}

void add_offset(Spool& index, std::uint64_t offset) { index.append(bytes_of(std::span(&offset, 1))); }

}  // namespace

GraphBuilder::GraphBuilder(const File& file) : file_(file), vertex_terms_(file, first_section_offset()) {}

void GraphBuilder::add_vertices(const TermRun& run) {
  for (const std::uint64_t offset : run.index()) add_offset(vertex_index_, vertex_terms_.size() + offset);
  vertex_terms_.append(run.text());
  shape_.vertices += run.size();
}

void GraphBuilder::add_predicates(const TermRun& run) {
  for (const std::uint64_t offset : run.index()) add_offset(predicate_index_, predicate_terms_.size() + offset);
  predicate_terms_.append(run.text());
  shape_.predicates += run.size();
}

SectionWriter GraphBuilder::writer_of(Section section) {
  return {file_, offset_after(sections_.at(static_cast<std::size_t>(section) - 1))};
}

void GraphBuilder::write_section(Section section, std::string_view bytes) {
  SectionWriter writer = writer_of(section);
  writer.append(bytes);
  entry(section) = writer.finish();
}

void GraphBuilder::write_section(Section section, Spool& bytes) {
  SectionWriter writer = writer_of(section);
  bytes.drain([&](std::string_view part) { writer.append(part); });
  entry(section) = writer.finish();
}

// The size of the offsets is known beforehand, so they and the targets stream out side by side. The predicates
// wait until the number of duplicates, and so their place, is known. Returns that number.
std::uint64_t GraphBuilder::write_edges(const Provenance& provenance, Reporter& reporter) {
  const std::uint64_t statements = provenance.counts.statements;
  const unsigned offset_width = shape_.offset_width = packed_width(statements);
  const unsigned predicate_width = shape_.predicate_width =
      packed_width(std::max<std::uint64_t>(shape_.predicates, 1) - 1);
  entry(Section::edge_offsets) = {offset_after(entry(Section::predicate_index)),
                                  (shape_.vertices + 1) * offset_width};
  SectionWriter offsets = writer_of(Section::edge_offsets);
  SectionWriter targets = writer_of(Section::edge_targets);
  LargeArray<char> predicates(statements * predicate_width, Access::in_order);
  offsets.append(std::string(offset_width, '\0'));

  std::vector<BucketInFlight> buckets(pipeline_slots());
  std::size_t next_bucket = 0;
  std::uint64_t duplicates = 0;
  const auto take_bucket = [&](std::size_t slot) {
    buckets[slot].number = next_bucket++;
    return buckets[slot].number * EdgeStore::bucket_size < shape_.vertices;
  };
  const auto sort = [&](std::size_t slot) {
    BucketInFlight& bucket = buckets[slot];
    const std::uint64_t vertices_left = shape_.vertices - bucket.number * EdgeStore::bucket_size;
    edges_.sort_bucket(bucket.number, std::min(vertices_left, EdgeStore::bucket_size),
                       provenance.options.keep_duplicates, bucket.sorted);
  };
  const auto place = [&](std::size_t slot) {
    BucketInFlight& bucket = buckets[slot];
    bucket.first_edge = shape_.edges;
    shape_.edges += bucket.sorted.edges.size();
    duplicates += bucket.sorted.duplicates;
    const std::uint64_t done = shape_.edges + (provenance.options.keep_duplicates ? 0 : duplicates);
    reporter.progress({"sorting", done, "edges", static_cast<double>(done) / static_cast<double>(statements)});
  };
  const auto pack = [&](std::size_t slot) {
    BucketInFlight& bucket = buckets[slot];
    const std::span<const std::uint64_t> edges = bucket.sorted.edges;
    const std::span<const std::uint64_t> ends = bucket.sorted.ends;
    const std::uint64_t first = bucket.first_edge;
    bucket.offsets = pack_into(bucket.offsets_room, offset_width, ends.size(),
                               [=](std::size_t i) { return first + ends[i]; });
    bucket.targets = pack_into(bucket.targets_room, sizeof(VertexId), edges.size(),
                               [=](std::size_t i) { return edges[i] >> 32U; });
    pack_in_steps(predicates.data() + first * predicate_width, predicate_width, edges.size(),
                  [=](std::size_t i) { return edges[i]; });
  };
  run_pipeline(take_bucket, {parallel_stage(sort), ordered_stage(place), parallel_stage(pack),
                             ordered_stage([&](std::size_t slot) { offsets.append(buckets[slot].offsets); }),
                             ordered_stage([&](std::size_t slot) { targets.append(buckets[slot].targets); })});

  entry(Section::edge_offsets) = offsets.finish();
  entry(Section::edge_targets) = targets.finish();
  write_section(Section::edge_predicates, {predicates.data(), shape_.edges * predicate_width});
  return duplicates;
}

void GraphBuilder::finish(Provenance provenance, Reporter& reporter) {
  entry(Section::vertex_terms) = vertex_terms_.finish();
  add_offset(vertex_index_, vertex_terms_.size());
  add_offset(predicate_index_, predicate_terms_.size());
  write_section(Section::vertex_index, vertex_index_);
  write_section(Section::predicate_terms, predicate_terms_);
  write_section(Section::predicate_index, predicate_index_);
  provenance.counts.duplicates = write_edges(provenance, reporter);
  write_section(Section::provenance, to_json_text(provenance));
  write_graph_header(file_, shape_, sections_);
}

}  // namespace lodgraph
