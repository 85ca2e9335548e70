// N-Triples, N-Quads, Turtle, TriG and N3 on all threads.
//
// Lines can be cut at any line end. Turtle is cut after a line that ends in a full stop, and each block is
// lexed as if a statement started there. That is a guess, but it is checked: the block before must have been
// lexed to its very end. If it was not, its remainder is put in front and the block is lexed again. So the
// result is exact, and the only serial work is to pass on the prefixes.
#include <atomic>

#include "prepare/rdf/block.hpp"
#include "prepare/rdf/line_parser.hpp"
#include "prepare/rdf/serd_parser.hpp"

namespace lodgraph {
namespace {

std::size_t after_probable_statement(std::string_view text) {
  const std::size_t last_line = after_last_line_end(text);
  for (std::size_t end = last_line; end != 0;) {
    std::size_t content_end = end;
    while (content_end != 0 && is_space(text[content_end - 1])) --content_end;
    const std::string_view before = text.substr(0, content_end);
    if (before.ends_with('.') || before.ends_with('}')) return end;
    end = after_last_line_end(before);
  }
  return last_line;
}

class TextParser : public DocumentParser {
 public:
  explicit TextParser(const DocumentSettings& settings)
      : settings_(settings), is_turtle_(!is_line_syntax(settings.syntax)), context_(settings.base) {}

  // Turtle may have no line end at all. A line is never cut.
  void cut(Block& block) override {
    if (!uncut_.join(block) || block.is_last) return;
    std::size_t end = after_probable_statement(block.text);
    if (end == 0 && !is_line_syntax(settings_.syntax)) end = block.text.size();
    uncut_.hold(block, end);
  }

  void survey(Block& block) override {
    block.surveyed_as_lines = !is_turtle_;
    block.is_turtle = !block.surveyed_as_lines;
    if (block.surveyed_as_lines) parse_lines(block, settings_);
    if (block.is_turtle) lex_turtle(turtle_of(block), lex_options_for(settings_, block.is_last), block.lexed);
  }

  void stitch(Block& block) override {
    if (!unfinished_.empty() || (is_turtle_ && block.surveyed_as_lines)) {
      block.clear_results();
      if (!unfinished_.join(block)) return;
      survey(block);
    }
    if (block.fault) return;
    if (!block.is_turtle) return unfinished_.hold(block, block.lines_end);
    is_turtle_ = true;
    block.context = context_;
    follow_directives(block);
    if (!block.lexed.fault) unfinished_.hold(block, block.lines_end + block.lexed.consumed);
  }

  void finish(Block& block) override {
    if (!block.is_turtle) return;
    const std::string_view turtle = turtle_of(block);
    if (std::optional<Fault> fault = parse_with_serd(turtle, block.lexed, Grammar::turtle, block.context,
                                                     settings_.blank_nodes, block.statements)) {
      fault->line += block.line_ends;
      block.fault = std::move(fault);
    }
    block.line_ends += count_line_ends(turtle);
  }

 private:
  static std::string_view turtle_of(const Block& block) { return block.text.substr(block.lines_end); }

  void follow_directives(Block& block) {
    try {
      for (const Directive& directive : block.lexed.directives)
        context_.apply(directive, settings_.blank_nodes);
    } catch (const SyntaxError&) {
      return;  // `finish` meets it again, in its place among the other faults
    }
    context_.share_prefixes();
    if (block.is_last && context_.is_in_graph() && !block.lexed.fault) {
      block.lexed.fault =
          Fault{count_line_ends(turtle_of(block)), "the file is cut short: it ends inside a graph"};
    }
  }

  const DocumentSettings& settings_;
  Carry uncut_;
  Carry unfinished_;
  std::atomic<bool> is_turtle_;
  TurtleContext context_;
};

}  // namespace

std::unique_ptr<DocumentParser> make_text_parser(const DocumentSettings& settings) {
  return std::make_unique<TextParser>(settings);
}

}  // namespace lodgraph
