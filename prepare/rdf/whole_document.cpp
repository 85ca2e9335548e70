#include "prepare/rdf/whole_document.hpp"

namespace lodgraph {

void parse_whole_document(std::string_view text, const DocumentSettings& settings, Block& block) {
  block.clear_results();
  block.copy_text(text);
  block.is_last = true;
  const std::unique_ptr<DocumentParser> parser = make_parser(settings);
  parser->cut(block);
  parser->survey(block);
  parser->stitch(block);
  parser->finish(block);
  settings.blank_nodes.name_anonymous_nodes(block.statements, 0);
}

}  // namespace lodgraph
