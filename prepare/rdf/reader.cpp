#include "prepare/rdf/reader.hpp"

#include <atomic>
#include <utility>

#include "prepare/rdf/block.hpp"
#include "prepare/rdf/iri.hpp"
#include "prepare/rdf/ledger.hpp"
#include "prepare/rdf/reading_order.hpp"

namespace lodgraph {

struct Document {
  MemberName name;
  Content content;
  DocumentSettings settings;
  std::unique_ptr<DocumentParser> parser;  // null for a file that is not read
  std::shared_ptr<InputFile> plain_file;   // if any thread can read any part of it
  std::atomic<bool> is_abandoned = false;
  std::uint64_t anonymous_nodes = 0;
};

// A block, and what the reader knows about it.
struct ReaderSlot {
  Block block;
  std::shared_ptr<Document> document;
  bool is_first = false;
  std::optional<std::uint64_t> file_offset;  // set while the text is still to be read from there
  std::string damage;
  double fraction_read = 0;
  std::uint64_t first_anonymous_node = 0;
};

namespace {

std::string base_of(const ReadRequest& request, const Member& member) {
  const std::string& given = request.options.base;
  if (!given.empty() && member.is_whole_dataset) return given;
  if (given.empty() && !member.name.url.empty()) return member.name.url;
  const std::string root = given.empty() ? fmt::format("file:///{}/", path_as_reference(request.name)) : given;
  return resolved(root, path_as_reference(without_compression_extensions(member.name.path)));
}

// Under --strict the declared syntax chooses the parser.
Syntax starting_syntax(const Content& content, bool strict) {
  return strict && content.declared ? *content.declared : content.syntax;
}

}  // namespace

class StatementReader::Implementation {
 public:
  Implementation(const ReadRequest& request, bool keeps_graphs, Reporter& reporter, RejectionLog log)
      : request_(request),
        reporter_(reporter),
        members_(request),
        ledger_(request, reporter, std::move(log)),
        slots_(pipeline_slots()) {
    for (ReaderSlot& slot : slots_) slot.block.statements.keeps_graphs = keeps_graphs;
  }

  ReadCounts read(const std::vector<Stage>& later_stages, const Pause& pause) {
    const auto parsing = [this](void (DocumentParser::*step)(Block&)) {
      return [this, step](std::size_t index) {
        ReaderSlot& slot = slots_[index];
        if (slot.document->parser && !slot.document->is_abandoned) (*slot.document->parser.*step)(slot.block);
      };
    };
    std::vector<Stage> stages{parallel_stage([this](std::size_t slot) { load(slots_[slot]); }),
                              ordered_stage(parsing(&DocumentParser::cut)),
                              parallel_stage(parsing(&DocumentParser::survey)),
                              ordered_stage(parsing(&DocumentParser::stitch)),
                              parallel_stage(parsing(&DocumentParser::finish)),
                              ordered_stage([this](std::size_t slot) { account(slots_[slot]); }),
                              parallel_stage([this](std::size_t slot) { name_anonymous_nodes(slots_[slot]); })};
    stages.append_range(later_stages);
    run_pipeline([this](std::size_t slot) { return make(slots_[slot]); }, stages, pause);
    return ledger_.close(members_.walker().filtered_out(), members_.skipped_twins());
  }

  [[nodiscard]] const StatementBatch& batch(std::size_t slot) const { return slots_[slot].block.statements; }

 private:
  bool open_next_document() {
    member_.reset();
    std::optional<IdentifiedMember> next = members_.next();
    if (!next) return false;
    member_ = std::move(next->member);
    document_ = std::make_shared<Document>();
    document_->name = member_->name;
    const Content& content = document_->content = std::move(next->content);
    // Any element can be the root of RDF/XML, but only --strict takes the name's word for it.
    const bool is_declared_xml = content.syntax == Syntax::rdfxml && content.declared == Syntax::rdfxml;
    if (content.kind != Content::Kind::rdf && !(request_.options.strict && is_declared_xml)) return true;

    const PrepareOptions& options = request_.options;
    const DocumentSettings& settings =
        document_->settings = {starting_syntax(content, options.strict),
                               content.declared,
                               options.strict,
                               base_of(request_, *member_),
                               BlankNodeScope(documents_++, options.shared_blank_nodes),
                               request_.load_context};
    document_->parser = make_parser(settings);
    const std::shared_ptr<InputFile>& file = member_->content.seekable_file();
    if (file && file->size > std::max<std::uint64_t>(request_.block_size, file->position)) {
      document_->plain_file = file;
      file->position -= member_->content.buffered();
    }
    return true;
  }

  // Takes the next bytes of the input. Those of a plain file are only claimed here, and read by `load`.
  bool make(ReaderSlot& slot) {
    slot.is_first = !document_ || document_->is_abandoned;
    if (slot.is_first && !open_next_document()) return false;
    slot.document = document_;
    slot.damage.clear();
    Block& block = slot.block;
    block.clear_results();
    block.is_before_oversize = false;
    if (block.buffer.capacity() > 16 * (Block::headroom + request_.block_size)) block.buffer = {};
    block.buffer.resize(0);
    const std::span<char> room = block.buffer.room(Block::headroom + request_.block_size + 1)
                                     .subspan(Block::headroom, request_.block_size);

    if (InputFile* const file = document_->plain_file.get()) {
      const std::uint64_t left = file->size.value_or(0) - file->position;
      block.text = {room.data(), std::min<std::uint64_t>(room.size(), left)};
      block.is_last = block.text.size() == left;
      slot.file_offset = file->position.fetch_add(block.text.size());
    } else {
      read_stream(slot, room);
    }
    slot.fraction_read = members_.walker().fraction_read();
    if (block.is_last) document_.reset();
    return true;
  }

  void read_stream(ReaderSlot& slot, std::span<char> room) {
    Input& input = member_.value().content;
    std::size_t size = 0;
    try {
      if (slot.document->parser) size = input.read(room);
      if (size < room.size()) input.throw_if_damaged();
    } catch (const DamagedInput& damage) {
      slot.damage = damage.what();
    }
    slot.block.text = {room.data(), size};
    slot.block.is_last = size < room.size();
  }

  static void load(ReaderSlot& slot) {
    const std::optional<std::uint64_t> offset = std::exchange(slot.file_offset, std::nullopt);
    if (!offset) return;
    const File& file = slot.document->plain_file->file;
    const std::span room(slot.block.buffer.data() + Block::headroom, slot.block.text.size());
    if (file.read_at(*offset, room) != room.size()) fail("{} shrank while it was being read", file.name());
  }

  void account(ReaderSlot& slot) {
    Document& document = *slot.document;
    StatementBatch& statements = slot.block.statements;
    if (!document.parser) return ledger_.pass_over(document.name, document.content, slot.damage);
    if (document.is_abandoned) return statements.clear();
    if (slot.is_first) ledger_.open_file(document.name);
    document.is_abandoned = !ledger_.add_block(slot.block, slot.damage);
    slot.first_anonymous_node = document.anonymous_nodes;
    document.anonymous_nodes += statements.anonymous_nodes;
    reporter_.progress({"reading", ledger_.statements(), "statements", slot.fraction_read});
  }

  static void name_anonymous_nodes(ReaderSlot& slot) {
    slot.document->settings.blank_nodes.name_anonymous_nodes(slot.block.statements, slot.first_anonymous_node);
    slot.document.reset();
  }

  const ReadRequest& request_;
  Reporter& reporter_;
  ReadingOrder members_;
  Ledger ledger_;
  std::vector<ReaderSlot> slots_;
  std::optional<Member> member_;
  std::shared_ptr<Document> document_;  // of which blocks are still to be made
  std::uint64_t documents_ = 0;
};

StatementReader::StatementReader(const ReadRequest& request, bool keeps_graphs, Reporter& reporter,
                                 RejectionLog log)
    : implementation_(std::make_unique<Implementation>(request, keeps_graphs, reporter, std::move(log))) {}

StatementReader::~StatementReader() = default;

ReadCounts StatementReader::read(const std::vector<Stage>& stages, const Pause& pause) {
  return implementation_->read(stages, pause);
}

const StatementBatch& StatementReader::batch(std::size_t slot) const { return implementation_->batch(slot); }

}  // namespace lodgraph
