#include "prepare/rdf/block.hpp"

namespace lodgraph {

bool Carry::join(Block& block) {
  const std::size_t size = held_.size();
  if (size == 0) return true;
  if (const std::size_t room = block.text.data() - block.buffer.data(); size <= room) {
    char* const start = block.buffer.data() + room - size;
    held_.view().copy(start, size);
    block.text = {start, size + block.text.size()};
  } else {
    held_.append(block.text);
    block.text = block.text.substr(0, 0);
    if (!block.is_last && held_.size() < std::min(2 * size_when_tried_, max_statement_size)) return false;
    held_.room(1);
    std::swap(held_, block.buffer);
    block.text = block.buffer.view();
  }
  held_.resize(0);
  return true;
}

void Carry::hold(Block& block, std::size_t from) {
  const std::string_view rest = block.text.substr(from);
  block.text = block.text.substr(0, from);
  size_when_tried_ = rest.size();
  if (rest.size() <= max_statement_size) return held_.append(rest);
  block.is_before_oversize = true;
}

std::unique_ptr<DocumentParser> make_parser(const DocumentSettings& settings) {
  if (settings.syntax == Syntax::jsonld) return make_jsonld_parser(settings);
  return settings.syntax == Syntax::rdfxml ? make_rdfxml_parser(settings) : make_text_parser(settings);
}

}  // namespace lodgraph
