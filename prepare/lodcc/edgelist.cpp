#include <utility>

#include "prepare/encode/encode.hpp"
#include "prepare/lodcc/lodcc.hpp"
#include "prepare/unpack/input.hpp"
#include "runtime/hash.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t edgelist_block_size = std::size_t{256} << 10;

void append_hash(std::string& out, std::string_view term, char after) {
  const std::uint64_t hash = XXH64(term.data(), term.size(), 0);
  for (int shift = 60; shift >= 0; shift -= 4) out += "0123456789abcdef"[hash >> shift & 15U];
  out += after;
}

class EdgelistReader : public BatchSource {
 public:
  EdgelistReader(const fs::path& path, Reporter& reporter)
      : file_(std::make_shared<InputFile>(File::open(path))),
        input_(file_),
        reporter_(reporter),
        slots_(pipeline_slots()) {}

  ReadCounts read(const std::vector<Stage>& later_stages, const Pause& pause) override {
    std::vector<Stage> stages{parallel_stage([this](std::size_t slot) { parse(slots_[slot]); }),
                              ordered_stage([this](std::size_t slot) { account(slots_[slot]); })};
    stages.append_range(later_stages);
    run_pipeline([this](std::size_t slot) { return make(slots_[slot]); }, stages, pause);
    return counts_;
  }

  [[nodiscard]] const StatementBatch& batch(std::size_t slot) const override { return slots_[slot].batch; }

 private:
  struct Slot {
    std::string text;
    StatementBatch batch;
    std::uint64_t good_lines = 0;
    bool has_bad_line = false;
    double fraction_read = 0;
  };

  bool make(Slot& slot) {
    const std::string_view bytes = input_.peek(edgelist_block_size);
    const std::size_t last_end = bytes.rfind('\n');
    slot.text = bytes.size() < edgelist_block_size || last_end == std::string_view::npos
                    ? bytes
                    : bytes.substr(0, last_end + 1);
    input_.consume(slot.text.size());
    slot.fraction_read =
        static_cast<double>(file_->position) / static_cast<double>(file_->size.value_or(0) + 1);
    return !slot.text.empty();
  }

  static std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view field = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), field.size() + 1));
    return field;
  }

  // Every hash has the same length, so a file that is cut inside one is noticed.
  static void parse(Slot& slot) {
    slot.batch.clear();
    slot.good_lines = 0;
    for (std::string_view text = slot.text; !text.empty(); ++slot.good_lines) {
      std::string_view line = trimmed(take_until(text, '\n'));
      if (line.empty()) continue;
      Quad quad;
      quad.subject = take_until(line, ' ');
      quad.object = take_until(line, ' ');
      quad.predicate = line;
      slot.has_bad_line = quad.subject.size() != 16 || quad.object.size() != 16 || quad.predicate.size() != 16;
      if (slot.has_bad_line) return;
      slot.batch.add(quad);
    }
  }

  void account(const Slot& slot) {
    lines_ += slot.good_lines;
    if (slot.has_bad_line) {
      throw Error(fmt::format("{}:{}: expected three hashes of 16 digits, with a space between them",
                              file_->file.name(), lines_ + 1),
                  "syntax error");
    }
    counts_.statements += slot.batch.statements.size();
    reporter_.progress({"reading", counts_.statements, "statements", slot.fraction_read});
  }

  std::shared_ptr<InputFile> file_;
  Input input_;
  Reporter& reporter_;
  std::vector<Slot> slots_;
  ReadCounts counts_;
  std::uint64_t lines_ = 0;
};

}  // namespace

std::vector<Stage> lodcc_edgelist_stages(const BatchSource& source, const File& out) {
  out.truncate();
  const auto texts = std::make_shared<std::vector<std::string>>(pipeline_slots());
  const auto spell = [texts, &source](std::size_t slot) {
    const StatementBatch& batch = source.batch(slot);
    std::string& text = (*texts)[slot];
    text.clear();
    for (const StatementBatch::Statement& statement : batch.statements) {
      append_hash(text, batch.nodes[statement.subject], ' ');
      append_hash(text, batch.nodes[statement.object], ' ');
      append_hash(text, batch.predicates[statement.predicate], '\n');
    }
  };
  const auto write = [texts, &out, size = std::uint64_t{0}](std::size_t slot) mutable {
    out.write_at(std::exchange(size, size + (*texts)[slot].size()), (*texts)[slot]);
  };
  return {parallel_stage(spell), ordered_stage(write)};
}

void prepare_lodcc_edgelist(const fs::path& path, const File& out, Reporter& reporter) {
  GraphBuilder builder(out);
  EdgelistReader reader(path, reporter);
  const std::uint64_t statements = encode(reader, builder, reporter).statements;
  if (statements == 0) throw Error(fmt::format("{} has no edge", path.string()), "not RDF");
  builder.finish(lodcc_provenance(path, statements), reporter);
}

}  // namespace lodgraph
