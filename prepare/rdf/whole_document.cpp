#include "prepare/rdf/whole_document.hpp"

namespace lodgraph {

void parse_whole_document(std::string_view text, const DocumentSettings& settings, Block& block) {
  block.clear_results();
  block.buffer.resize(0);
  block.buffer.room(text.size() + 1);
  block.buffer.append(text);
  block.text = block.buffer.view();
  block.is_last = true;
  const std::unique_ptr<DocumentParser> parser = make_parser(settings);
  parser->cut(block);
  parser->survey(block);
  parser->stitch(block);
  parser->finish(block);
  settings.blank_nodes.name_anonymous_nodes(block.statements, 0);
}

}  // namespace lodgraph
