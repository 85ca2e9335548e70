// JSON-LD on all threads. The cutter splits the file into pieces that owe nothing to one another, and each
// piece is parsed into a tree and walked, while it is in the cache.
#include "prepare/rdf/block.hpp"
#include "prepare/rdf/jsonld/cutter.hpp"
#include "prepare/rdf/jsonld/expansion.hpp"

namespace lodgraph {
namespace jsonld {
namespace {

// Reads the pieces of one block.
class PieceReader {
 public:
  PieceReader(const DocumentSettings& settings, ContextCache& cache, Block& block)
      : block_(block), writer_(settings, block.statements), expansion_(cache, writer_) {}

  // Returns false after a fault.
  bool read(const Piece& piece) {
    try {
      expand(piece);
    } catch (const JsonError& error) {
      pass_on_rejections(piece);
      // A bracket or a quote that was lost early also leaves a piece unfinished.
      const std::size_t offset = offset_in(piece, error.offset);
      if (piece.role != Piece::Role::unfinished || count_line_ends(piece.text.substr(offset)) != 0)
        block_.fault = Fault{line_at(piece, offset), error.what()};
      return false;
    }
    pass_on_rejections(piece);
    return true;
  }

  std::shared_ptr<const OpenObject> open(std::string head, bool keeps_graphs) {
    const Json& object = tree_.parse(head + "}");
    std::string_view key;
    for (const Json& member : object.children()) key = member.key;
    std::optional<Enclosure> enclosure = expansion_.enclosure_of(object, key, keeps_graphs);
    if (!enclosure) return nullptr;
    return std::make_shared<OpenObject>(OpenObject{std::move(head), std::string(key), std::move(*enclosure)});
  }

 private:
  void expand(const Piece& piece) {
    if (piece.role == Piece::Role::closing) return close(*piece.owner, piece.text);
    const Json& value = tree_.parse(piece.text);
    if (piece.role == Piece::Role::document) expansion_.read_document(value);
    if (piece.role == Piece::Role::element)
      expansion_.read_element(value, piece.owner ? &piece.owner->enclosure : nullptr);
  }

  // Reads the members around the @graph, and checks that the later ones would not have changed its elements.
  void close(const OpenObject& owner, std::string_view tail) {
    const Json& object = tree_.parse(owner.head + std::string(tail));
    const bool keeps_graphs = block_.statements.keeps_graphs;
    const std::optional<Enclosure> whole = expansion_.enclosure_of(object, owner.key, keeps_graphs);
    if (!whole || whole->context->identity != owner.enclosure.context->identity ||
        (keeps_graphs && whole->graph != owner.enclosure.graph)) {
      throw JsonError(
          fmt::format("what follows this @graph changes its name or its context; in an object of more "
                      "than {} that must come first",
                      human_bytes(longest_whole_object(keeps_graphs))),
          0);
    }
    expansion_.read_document(object);
  }

  // The head of a closing piece lies in an earlier block, so it counts as the piece's start.
  static std::size_t offset_in(const Piece& piece, std::size_t parsed_offset) {
    const std::size_t head = piece.role == Piece::Role::closing ? piece.owner->head.size() : 0;
    return std::min(std::max(parsed_offset, head) - head, piece.text.size());
  }

  // Counts from the place that was last asked for, since a piece may have a million rejections.
  std::uint64_t line_at(const Piece& piece, std::size_t offset) {
    const std::size_t place = piece.text.data() - block_.text.data() + offset;
    const auto [from, to] = std::minmax(place, counted_to_);
    const std::uint64_t between = count_line_ends(block_.text.substr(from, to - from));
    line_ = place < counted_to_ ? line_ - between : line_ + between;
    counted_to_ = place;
    return line_;
  }

  void pass_on_rejections(const Piece& piece) {
    for (const auto& [place, cause] : writer_.rejections)
      block_.rejected.push_back(
          {line_at(piece, offset_in(piece, place->offset)), std::string(cause), shown(*place)});
    writer_.rejections.clear();
  }

  Block& block_;
  JsonTree tree_;
  StatementWriter writer_;
  Expansion expansion_;
  std::size_t counted_to_ = 0;
  std::uint64_t line_ = 0;
};

class JsonLdParser : public DocumentParser {
 public:
  explicit JsonLdParser(const DocumentSettings& settings)
      : settings_(settings), cache_(settings), cutter_([this](std::string head, bool keeps_graphs) {
          Block probe;
          return PieceReader(settings_, cache_, probe).open(std::move(head), keeps_graphs);
        }) {}

  void cut(Block& block) override { cutter_.cut(block); }

  void survey(Block& block) override {
    block.line_ends = count_line_ends(block.text);
    PieceReader reader(settings_, cache_, block);
    for (const Piece& piece : block.json_pieces) {
      if (!reader.read(piece)) break;
    }
    block.json_pieces.clear();
  }

 private:
  const DocumentSettings& settings_;
  ContextCache cache_;
  Cutter cutter_;
};

}  // namespace
}  // namespace jsonld

std::unique_ptr<DocumentParser> make_jsonld_parser(const DocumentSettings& settings) {
  return std::make_unique<jsonld::JsonLdParser>(settings);
}

}  // namespace lodgraph
