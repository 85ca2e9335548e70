#include "prepare/rdf/stream_parser.hpp"

#include "prepare/rdf/line_parser.hpp"
#include "prepare/rdf/serd_parser.hpp"
#include "prepare/rdf/trig_scanner.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t usual_span = std::size_t{64} << 10;

std::size_t start_of_line(std::string_view text, std::uint64_t line) {
  std::size_t start = 0;
  for (; line != 0; --line) start = after_line_end(text, start);
  return start;
}

// The first outside quotes, or the last if a quote has been lost.
std::size_t closing_brace(std::string_view line) {
  bool is_in_string = false;
  for (std::size_t at = 0; at < line.size(); at += line[at] == '\\' ? 2 : 1) {
    if (line[at] == '}' && !is_in_string) return at;
    if (line[at] == '"') is_in_string = !is_in_string;
  }
  return is_in_string ? line.rfind('}') : std::string_view::npos;
}

// Finds the line of each statement of a block of lines, for statements in their order.
class StatementLines {
 public:
  StatementLines(std::string_view text, std::span<const RejectedLine> rejected)
      : text_(text), rejected_(rejected) {}

  std::uint64_t line_of(std::size_t statement) {
    for (; statements_ <= statement && at_ < text_.size(); ++lines_) {
      const std::size_t start = std::exchange(at_, after_line_end(text_, at_));
      const std::string_view line = trimmed(text_.substr(start, at_ - start));
      const bool is_rejected = !rejected_.empty() && rejected_.front().line == lines_;
      rejected_ = rejected_.subspan(is_rejected ? 1 : 0);
      statements_ += is_rejected || line.empty() || line.starts_with('#') ? 0 : 1;
    }
    return lines_ - 1;
  }

 private:
  std::string_view text_;
  std::span<const RejectedLine> rejected_;
  std::size_t at_ = 0;
  std::uint64_t lines_ = 0;
  std::size_t statements_ = 0;
};

// Finds lines in lexed TriG, whose text keeps the line ends.
class TrigLines {
 public:
  TrigLines(std::string_view source, const LexedTurtle& lexed) : source_(source), lexed_(lexed) {}

  // Of the graph that the directive opens. Or else of the statement after it that has this object, or of the
  // first. Null is the start.
  std::uint64_t line_after(const Directive* directive, std::string_view object) {
    const std::size_t offset = directive == nullptr ? 0 : directive->source_offset;
    lines_ += count_line_ends(source_.substr(counted_, offset - counted_));
    counted_ = offset;
    if (directive != nullptr && directive->kind == Directive::Kind::open_graph) return lines_;
    const std::string_view text = lexed_.text.c_str() + (directive == nullptr ? 0 : directive->text_offset);
    const std::size_t found = text.find(value_of_term(object));
    return lines_ + count_line_ends(text.substr(
                        0, found != std::string_view::npos ? found : text.find_first_not_of(" \t\r\n")));
  }

 private:
  std::string_view source_;
  const LexedTurtle& lexed_;
  std::size_t counted_ = 0;
  std::uint64_t lines_ = 0;
};

}  // namespace

StreamParser::StreamParser(DocumentSettings settings, StreamHandler& handler)
    : settings_(std::move(settings)),
      handler_(handler),
      is_trig_(!is_line_syntax(settings_.syntax)),
      context_(settings_.base) {
  block_.statements.keeps_graphs = true;
}

// A long statement is looked at again only when its text has doubled, or there is nothing else to do.
void StreamParser::add(std::string_view text, bool is_last, bool is_more_at_hand) {
  unread_ += text;
  if (!is_last && is_more_at_hand && size_when_stuck_ > usual_span && unread_.size() < 2 * size_when_stuck_)
    return;
  std::string_view rest = unread_;
  for (bool goes_on = true; goes_on && !rest.empty();) {
    const bool was_trig = is_trig_;
    const std::size_t taken = is_trig_ ? take_trig(rest, is_last) : take_lines(rest, is_last);
    line_ += was_trig ? count_line_ends(rest.substr(0, taken)) : block_.line_ends;
    rest.remove_prefix(taken);
    goes_on = taken != 0 || is_trig_ != was_trig;
  }
  unread_.erase(0, unread_.size() - rest.size());
  size_when_stuck_ = unread_.size();
  if (size_when_stuck_ > max_statement_size)
    fail("a statement is longer than {}, which is the limit", human_bytes(max_statement_size));
  if (is_last && context_.is_in_graph()) fail("the file is cut short: it ends inside a graph");
}

void StreamParser::name_anonymous_nodes() {
  settings_.blank_nodes.name_anonymous_nodes(block_.statements, anonymous_nodes_);
  anonymous_nodes_ += block_.statements.anonymous_nodes;
}

std::size_t StreamParser::take_lines(std::string_view text, bool is_last) {
  block_.clear_results();
  if (is_last) {
    // The parser adds a missing line end, in the place where the TriG scanner needs the string's NUL.
    block_.copy_text(text);
  } else {
    block_.text = text.substr(0, after_last_line_end(text));
  }
  block_.is_last = is_last;
  if (block_.text.empty()) return 0;
  parse_lines(block_, settings_);
  name_anonymous_nodes();
  StatementLines lines(block_.text, block_.rejected);
  for (std::size_t index = 0; index < block_.statements.statements.size(); ++index)
    handler_.take(block_.statements.quad_at(index), [&] { return line_ + lines.line_of(index); });
  for (const RejectedLine& line : block_.rejected) handler_.report(line_ + line.line, line.cause);
  is_trig_ = block_.is_turtle;
  if (!block_.fault) return block_.lines_end;
  if (!block_.fault->is_unsupported) {
    line_ += block_.line_ends;
    fail("{}", block_.fault->cause);
  }
  handler_.report(line_ + block_.line_ends++, block_.fault->message());
  return after_line_end(text, block_.lines_end);
}

std::size_t StreamParser::take_trig(std::string_view text, bool is_last) {
  if (std::exchange(skips_line_, false)) return recover(text, 0, {}, is_last);
  if (const std::size_t scanned =
          is_in_broken_graph_ ? 0 : scan_trig(text, line_, context_, settings_.blank_nodes, handler_)) {
    if (scanned > least_span) span_ = least_span;
    return scanned;
  }
  LexedTurtle& lexed = block_.lexed;
  std::string_view source;
  do {
    source = text.substr(0, span_);
    lex_turtle(source, lex_options_for(settings_, is_last && source.size() == text.size()), lexed);
    span_ = lexed.consumed == 0 ? 2 * source.size() : std::min(2 * span_, usual_span);
  } while (lexed.consumed == 0 && !lexed.fault && source.size() < text.size());

  block_.clear_results();
  std::vector<std::size_t> ends;  // of the statements before each directive that was applied
  const std::optional<Fault> fault = parse_with_serd(source, lexed, Grammar::turtle, context_,
                                                     settings_.blank_nodes, block_.statements, &ends);
  name_anonymous_nodes();
  ends.push_back(block_.statements.statements.size());
  TrigLines lines(source, lexed);
  const Directive* last = nullptr;
  for (std::size_t part = 0, index = 0; part < ends.size(); ++part) {
    last = part == 0 ? nullptr : &lexed.directives[part - 1];
    if (last != nullptr && last->kind == Directive::Kind::close_graph)
      handler_.end_graph(std::exchange(is_in_broken_graph_, false));
    for (; index < ends[part]; ++index) {
      const Quad quad = block_.statements.quad_at(index);
      handler_.take(quad, [&] { return line_ + lines.line_after(last, quad.object); });
    }
  }
  if (!fault) return lexed.consumed;
  if (lexed.is_unfinished && lexed.fault && lexed.fault->cause == fault->cause) {
    line_ += fault->line;
    fail("{}", fault->cause);
  }
  span_ = least_span;
  return recover(text, last == nullptr ? 0 : last->source_offset, *fault, is_last);
}

void StreamParser::enter_broken_graph() {
  if (!context_.is_in_graph()) context_.enter_graph("[]");
  is_in_broken_graph_ = true;
}

void StreamParser::leave_broken_graph() {
  context_.leave_graph();
  is_in_broken_graph_ = false;
  handler_.end_graph(true);
}

// What is wrong cannot be lexed, so the braces of its line have to tell where we are. A fault without a cause
// is the rest of such a line.
std::size_t StreamParser::recover(std::string_view source, std::size_t sound_end, const Fault& fault,
                                  bool is_last) {
  const bool is_formula = fault.is_unsupported && !fault.cause.starts_with(rdf_1_2);
  if (!is_in_broken_graph_ && !fault.cause.empty())
    handler_.report(line_ + fault.line,
                    is_formula ? "unexpected '{' or '?'; a full stop may be missing" : fault.message());
  const std::size_t start = std::max(sound_end, start_of_line(source, fault.line));
  const std::string_view line = source.substr(start, after_line_end(source, start) - start);
  // A statement that broke off is found wrong only on the next line, which may be sound.
  const bool may_be_sound =
      context_.is_in_graph() && !is_in_broken_graph_ && start > sound_end && fault.cause != unclosed_graph;
  if (context_.is_in_graph()) enter_broken_graph();
  if (may_be_sound) return start;
  if (fault.cause == unclosed_graph) {
    leave_broken_graph();
    return start == 0 ? take_trig(source, is_last) : start;
  }
  const std::size_t brace = context_.is_in_graph() ? closing_brace(line) : line.find('{');
  if (brace == std::string_view::npos) {
    skips_line_ = !is_last && (line.empty() || !is_line_end(line.back()));
    return start + line.size();
  }
  context_.is_in_graph() ? leave_broken_graph() : enter_broken_graph();
  return start + brace + 1;
}

}  // namespace lodgraph
