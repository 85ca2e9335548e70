#include "prepare/rdf/jsonld/cutter.hpp"

namespace lodgraph::jsonld {

void Cutter::cut(Block& block) {
  if (expects_ == Expects::nothing || !uncut_.join(block)) return;
  text_ = block.text;
  at_ = 0;
  ends_.start(text_);
  try {
    do {
      at_ = after_space(at_);
    } while (at_ < text_.size() && take_next(block));
  } catch (const JsonError& error) {
    return stop(block, at_ + error.offset, error.what());
  }
  if (!block.is_last) {
    // A CR stays with the LF that may follow it.
    uncut_.hold(block, at_ == text_.size() && text_.ends_with('\r') ? at_ - 1 : at_);
    if (block.is_before_oversize) expects_ = Expects::nothing;
  } else if (at_ < text_.size() || expects_ != Expects::document) {
    if (at_ < text_.size() && expects_ != Expects::closing)
      block.json_pieces.push_back({Piece::Role::unfinished, trimmed(text_.substr(at_)), nullptr});
    stop(block, text_.find_last_not_of(" \t\r\n") + 1, "the file is cut short: it ends inside its JSON");
  }
}

bool Cutter::take_next(Block& block) {
  if (expects_ == Expects::document) return take_document(block);
  if (expects_ == Expects::closing)
    return take_piece(block, Piece::Role::closing, ends_.of_enclosing(at_), Expects::document);
  const char sign = text_[at_];
  if (sign == ']' && expects_ != Expects::element)
    return take_sign(owner_ ? Expects::closing : Expects::document);
  if (expects_ == Expects::separator) {
    if (sign != ',') refuse_sign("a comma or ]");
    return take_sign(Expects::element);
  }
  if (sign == ',' || sign == ']' || sign == '}') refuse_sign("a value");
  return take_piece(block, Piece::Role::element, ends_.of_value(at_), Expects::separator);
}

bool Cutter::take_document(Block& block) {
  owner_.reset();
  if (text_[at_] == '[') return take_sign(Expects::first_element);
  if (text_[at_] != '{') refuse_sign("an object or an array");
  const std::size_t end = ends_.of_value(at_);
  // What a file that is cut short holds of its @graph can be kept too.
  const std::size_t reach =
      end == ValueEnds::unfinished && block.is_last
          ? std::min(text_.size() - 1, at_ + longest_whole_object(block.statements.keeps_graphs))
          : at_ + longest_whole_object(block.statements.keeps_graphs);
  if (reach < std::min(end, text_.size()) && open_graph(block, reach)) return true;
  return take_piece(block, Piece::Role::document, end, Expects::document);
}

bool Cutter::take_piece(Block& block, Piece::Role role, std::size_t end, Expects next) {
  if (end == ValueEnds::unfinished) return false;
  block.json_pieces.push_back({role, text_.substr(at_, end - at_), owner_});
  at_ = end;
  expects_ = next;
  return true;
}

bool Cutter::take_sign(Expects next) {
  ++at_;
  expects_ = next;
  return true;
}

// The one candidate is the first array after the @context that goes on beyond `reach`.
bool Cutter::open_graph(const Block& block, std::size_t reach) {
  bool has_context = false;
  for (std::size_t sign = at_; sign < text_.size() && text_[sign] != '}';) {
    const std::size_t key = after_space(sign + 1);
    const std::size_t colon = after_space(ends_.of_value(key));
    const std::size_t value = after_space(colon + 1);
    if (value >= text_.size()) break;
    const std::size_t end = ends_.of_value(value);
    if (has_context && text_[value] == '[' && end > reach) {
      owner_ = open_(std::string(text_.substr(at_, value - at_)) + "[]", block.statements.keeps_graphs);
      if (!owner_) break;
      at_ = value;
      return take_sign(Expects::first_element);
    }
    has_context |= text_.substr(key).starts_with("\"@context\"");
    sign = after_space(end);
  }
  return false;
}

std::size_t Cutter::after_space(std::size_t from) const {
  while (from < text_.size() && is_space(text_[from])) ++from;
  return std::min(from, text_.size());
}

void Cutter::refuse_sign(std::string_view expected) const {
  throw JsonError(fmt::format("JSON error: expected {}, not '{}'", expected, printable(text_.substr(at_, 1))),
                  0);
}

void Cutter::stop(Block& block, std::size_t offset, std::string cause) {
  block.fault = Fault{count_line_ends(text_.substr(0, offset)), std::move(cause)};
  expects_ = Expects::nothing;
}

}  // namespace lodgraph::jsonld
