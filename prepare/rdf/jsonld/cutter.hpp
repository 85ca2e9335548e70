// Splits a file into pieces: the objects that follow one another in it, the elements of an outermost array, and
// those of a long @graph that follows its @context. Where the blocks end has no part in any decision.
#pragma once

#include <functional>

#include "prepare/rdf/jsonld/expansion.hpp"
#include "prepare/rdf/jsonld/value_ends.hpp"

namespace lodgraph::jsonld {

// An outermost object whose @graph is read before the object's end is known.
struct OpenObject {
  std::string head;  // up to the @graph's value, with an empty array for it
  std::string key;   // of the @graph, which may be an alias
  Enclosure enclosure;
};

// An object up to this size is one piece. Members after the @graph can give the graph a name, so it is worth
// waiting longer for them where names are kept.
constexpr std::size_t longest_whole_object(bool keeps_graphs) {
  return std::size_t{keeps_graphs ? 32U : 1U} << 20;
}

class Cutter {
 public:
  // Opens the object with this head, if its last member is a @graph that can be read alone. May throw a
  // JsonError.
  using Opener = std::function<std::shared_ptr<const OpenObject>(std::string head, bool keeps_graphs)>;
  explicit Cutter(Opener open) : open_(std::move(open)) {}

  // Sets the block's pieces, and its fault if the text between them has one.
  void cut(Block& block);

 private:
  enum class Expects { document, first_element, element, separator, closing, nothing };

  // Each takes what starts at `at_`, and returns false if more text is needed for that.
  bool take_next(Block& block);
  bool take_document(Block& block);
  bool take_piece(Block& block, Piece::Role role, std::size_t end, Expects next);
  bool take_sign(Expects next);
  bool open_graph(const Block& block, std::size_t reach);

  [[nodiscard]] std::size_t after_space(std::size_t from) const;
  [[noreturn]] void refuse_sign(std::string_view expected) const;
  void stop(Block& block, std::size_t offset, std::string cause);

  Opener open_;
  Carry uncut_;
  ValueEnds ends_;
  Expects expects_ = Expects::document;
  std::shared_ptr<const OpenObject> owner_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace lodgraph::jsonld
