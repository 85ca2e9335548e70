#include "prepare/encode/encode.hpp"

#include "prepare/encode/dictionary.hpp"
#include "runtime/memory.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

class Encoder {
 public:
  Encoder(BatchSource& source, GraphBuilder& builder)
      : source_(source),
        edges_(builder.edges()),
        vertices_(
            "vertices", std::max(4U, thread_count()),
            [&source](std::size_t slot) { return std::span(source.batch(slot).nodes); },
            [&builder](const TermRun& run) { builder.add_vertices(run); }),
        predicates_(
            "predicates", 1 + thread_count() / 8,
            [&source](std::size_t slot) { return std::span(source.batch(slot).predicates); },
            [&builder](const TermRun& run) { builder.add_predicates(run); }) {}

  ReadCounts read(std::vector<Stage> stages) {
    predicates_.append_stages(stages);
    vertices_.append_stages(stages);
    stages.push_back(parallel_stage([this](std::size_t slot) { collect_edges(slot); }));
    // The other half is for a table that doubles, and for decoders.
    const auto is_full = [this] { return Pages::in_memory() > memory_at_start_ + table_memory() / 2; };
    return source_.read(stages, {is_full, [this] { end_epoch(); }});
  }

  // A dump that was read in one epoch has its final ids already.
  void merge_epochs(Reporter& reporter) {
    if (edges_of_epochs_.empty()) return;
    end_epoch();
    reporter.progress({"merging", 0, "", 0});
    predicates_.find_repeats();
    vertices_.find_repeats();
    const std::size_t epochs = edges_of_epochs_.size();
    for (std::size_t epoch = 0; epoch < epochs; ++epoch) {
      edges_.add_renumbered(std::move(edges_of_epochs_[epoch]), vertices_.renumber(epoch),
                            predicates_.renumber(epoch));
      edges_.spill();
      reporter.progress(
          {"merging", epoch + 1, "parts", static_cast<double>(epoch + 1) / static_cast<double>(epochs)});
    }
  }

 private:
  void collect_edges(std::size_t slot) {
    const std::span<const VertexId> vertex = vertices_.ids(slot);
    const std::span<const PredicateId> predicate = predicates_.ids(slot);
    EdgeStore::Lane& lane = edges_.lane_of_this_thread();
    for (const StatementBatch::Statement& statement : source_.batch(slot).statements)
      lane.add({vertex[statement.subject], vertex[statement.object], predicate[statement.predicate]});
  }

  void end_epoch() {
    predicates_.end_epoch();
    vertices_.end_epoch();
    edges_of_epochs_.push_back(edges_.take_out());
    memory_at_start_ = Pages::in_memory();
  }

  BatchSource& source_;
  EdgeStore& edges_;
  Dictionary vertices_;
  Dictionary predicates_;
  std::vector<EdgeStore::Run> edges_of_epochs_;  // under the ids of each
  std::uint64_t memory_at_start_ = Pages::in_memory();
};

}  // namespace

ReadCounts encode(BatchSource& source, GraphBuilder& builder, Reporter& reporter, std::vector<Stage> stages) {
  Encoder encoder(source, builder);
  const ReadCounts counts = encoder.read(std::move(stages));
  encoder.merge_epochs(reporter);
  return counts;
}

}  // namespace lodgraph
