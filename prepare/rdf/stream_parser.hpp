// TriG or N-Quads as it arrives. Unlike a dump's reader it waits for no block to fill, tells where graphs end,
// and goes on after a fault: with the next line, or after the graph that the fault is in.
#pragma once

#include <string>
#include <string_view>

#include "prepare/rdf/block.hpp"
#include "prepare/rdf/stream_handler.hpp"

namespace lodgraph {

class StreamParser {
 public:
  // It starts with lines, unless the settings say Turtle or TriG, and turns to TriG when it meets that.
  StreamParser(DocumentSettings settings, StreamHandler& handler);

  // Passes on all that is whole. Text that ends inside a statement or a graph, and a statement past the limit,
  // are Errors.
  void add(std::string_view text, bool is_last, bool is_more_at_hand);
  [[nodiscard]] bool is_trig() const { return is_trig_; }
  [[nodiscard]] std::uint64_t next_line() const { return line_; }

 private:
  static constexpr std::size_t least_span = 512;

  // Each takes a start of the text, and returns its length.
  std::size_t take_lines(std::string_view text, bool is_last);
  std::size_t take_trig(std::string_view text, bool is_last);
  std::size_t recover(std::string_view source, std::size_t sound_end, const Fault& fault, bool is_last);

  void name_anonymous_nodes();
  void enter_broken_graph();
  void leave_broken_graph();

  DocumentSettings settings_;
  StreamHandler& handler_;
  std::string unread_;
  std::size_t size_when_stuck_ = 0;
  std::uint64_t line_ = 1;  // of the start of the unread text
  std::uint64_t anonymous_nodes_ = 0;
  Block block_;

  bool is_trig_;
  TurtleContext context_;
  // How much is lexed at once; little after a fault or a long run of the scanner.
  std::size_t span_ = least_span;
  bool is_in_broken_graph_ = false;
  bool skips_line_ = false;
};

}  // namespace lodgraph
