#include "graph/graph_builder.hpp"

#include "runtime/pipeline.hpp"

namespace lodgraph {
namespace {

// One bucket of edges on its way to the file.
struct BucketInFlight {
  std::size_t number = 0;
  std::uint64_t first_edge = 0;
  SortedBucket sorted;
  std::string offsets;
  std::string targets;
};

void pack_into(std::string& bytes, unsigned width, std::size_t count, auto value_at) {
  bytes.resize(count * width);
  pack_values(bytes.data(), width, count, value_at);
}

}  // namespace

GraphBuilder::GraphBuilder(const File& file) : file_(file), vertex_terms_(file, first_section_offset()) {}

void GraphBuilder::add_vertices(const TermRun& run) {
  for (const std::uint64_t offset : run.index()) vertex_index_.push_back(vertex_terms_.size() + offset);
  vertex_terms_.append(run.text());
  shape_.vertices += run.size();
}

void GraphBuilder::add_predicates(const TermRun& run) {
  for (const std::uint64_t offset : run.index()) predicate_index_.push_back(predicate_terms_.size() + offset);
  predicate_terms_ += run.text();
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

void GraphBuilder::write_index(Section section, std::vector<std::uint64_t>& index, std::uint64_t text_size) {
  index.push_back(text_size);
  write_section(section, bytes_of(std::span(index)));
}

// The size of the offsets is known beforehand, so they and the targets stream out side by side. The predicates
// wait in memory until the number of duplicates, and so their place, is known. Returns that number.
std::uint64_t GraphBuilder::write_edges(const Provenance& provenance, Reporter& reporter) {
  const std::uint64_t statements = provenance.counts.statements;
  const unsigned offset_width = shape_.offset_width = packed_width(statements);
  const unsigned predicate_width = shape_.predicate_width = packed_width(shape_.predicates - 1);
  entry(Section::edge_offsets) = {offset_after(entry(Section::predicate_index)),
                                  (shape_.vertices + 1) * offset_width};
  SectionWriter offsets = writer_of(Section::edge_offsets);
  SectionWriter targets = writer_of(Section::edge_targets);
  LargeArray<char> predicates(statements * predicate_width);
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
    pack_into(bucket.offsets, offset_width, ends.size(), [=](std::size_t i) { return first + ends[i]; });
    pack_into(bucket.targets, sizeof(VertexId), edges.size(), [=](std::size_t i) { return edges[i] >> 32U; });
    pack_values(predicates.data() + first * predicate_width, predicate_width, edges.size(),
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
  write_index(Section::vertex_index, vertex_index_, vertex_terms_.size());
  write_section(Section::predicate_terms, predicate_terms_);
  write_index(Section::predicate_index, predicate_index_, predicate_terms_.size());
  provenance.counts.duplicates = write_edges(provenance, reporter);
  write_section(Section::provenance, to_json_text(provenance));
  write_graph_header(file_, shape_, sections_);
}

}  // namespace lodgraph
