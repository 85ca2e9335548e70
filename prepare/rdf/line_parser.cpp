// A line that the scanner leaves goes to Serd alone, so that it cannot harm its neighbours. If it is not
// N-Quads it may be Turtle, and there are two cases. Whole statements on one line have one reading, and are
// taken. A directive, or a valid statement over several lines, shows that the file is Turtle from there on.
// Such a statement may not swallow a line that is good by itself, or else two stray quotes would. Where the
// name says Turtle, any sign of it is enough, and a fault is then a syntax error.
#include "prepare/rdf/line_parser.hpp"

#include "prepare/rdf/serd_parser.hpp"

namespace lodgraph {
namespace {

// So many lines without an end of a statement or a good line are Turtle, or beyond saving.
constexpr std::size_t longest_trial = 1000;

constexpr std::size_t zeros_of_a_sector = 512;

enum class Verdict { bad_line, turtle, undecided };

class LineParser {
 public:
  LineParser(Block& block, const DocumentSettings& settings)
      : block_(block), settings_(settings), batch_(block.statements), text_(block.text) {
    if (!text_.empty() && !is_line_end(text_.back())) {
      const_cast<char*>(text_.data())[text_.size()] = '\n';
      text_ = {text_.data(), text_.size() + 1};
    }
    block.scanner.start(text_, settings.blank_nodes, settings.allows(Syntax::nquads));
  }

  void run() {
    for (std::size_t at = 0;; ++block_.line_ends) {
      const LineScanner::Stop stop = block_.scanner.scan(at, batch_);
      block_.line_ends += stop.lines;
      block_.lines_end = std::min(stop.position, block_.text.size());
      if (stop.position == text_.size()) return;
      at = next_line(stop.position);
      if (!take_other_line(stop.position, at)) return;
    }
  }

 private:
  [[nodiscard]] std::size_t next_line(std::size_t from) const { return after_line_end(text_, from); }

  [[nodiscard]] bool may_be_turtle() const { return !settings_.strict || !settings_.declared; }
  [[nodiscard]] bool is_named_as_turtle() const {
    return settings_.declared && !is_line_syntax(*settings_.declared) && *settings_.declared != Syntax::rdfxml;
  }

  // Parses what was lexed last, and adds all of it or nothing.
  std::optional<Fault> parse(std::string_view source, Grammar grammar) {
    const StatementBatch::Checkpoint before = batch_.checkpoint();
    TurtleContext context(settings_.base);
    std::optional<Fault> fault =
        parse_with_serd(source, block_.lexed, grammar, context, settings_.blank_nodes, batch_);
    // Serd's N-Quads stops without a word at some junk.
    if (!fault && batch_.statements.size() - before.statements < block_.lexed.statement_ends.size()) {
      fault = Fault{0, "the line is not a statement"};
    }
    if (fault) batch_.restore(before);
    return fault;
  }

  std::optional<Fault> parse_alone(std::string_view line) {
    LexOptions options = lex_options_for(settings_, true);
    if (!is_named_as_turtle()) options.base = settings_.base;
    const LexedTurtle& lexed = block_.lexed;
    lex_turtle(line, options, block_.lexed);
    if (lexed.fault && lexed.is_unfinished) return Fault{0, "the line ends before the statement does"};
    if (lexed.fault) return lexed.fault;
    if (!lexed.directives.empty() ||
        (!may_be_turtle() && (lexed.is_beyond_line_syntax || lexed.statement_ends.size() > 1))) {
      return Fault{0, "the line is Turtle, not N-Triples or N-Quads"};
    }
    if (!lexed.is_beyond_line_syntax) {
      std::optional<Fault> fault =
          parse(line, settings_.allows(Syntax::nquads) ? Grammar::nquads : Grammar::ntriples);
      if (!fault || !is_named_as_turtle()) return fault;
    }
    options.base = {};
    lex_turtle(line, options, block_.lexed);
    return parse(line, Grammar::turtle);
  }

  // Moves `end` past up to `most` lines that are not good by themselves, and returns how many.
  std::size_t add_doubtful_lines(std::size_t& end, std::size_t most) {
    std::size_t added = 0;
    for (; added < most && end < text_.size() && !block_.scanner.takes_statement(end, batch_); ++added)
      end = next_line(end);
    return added;
  }

  // Whether Turtle starts with the line at `begin`, which was lexed last.
  Verdict try_as_turtle(std::size_t begin) {
    const LexedTurtle& lexed = block_.lexed;
    if (is_named_as_turtle() && (lexed.is_beyond_line_syntax || lexed.is_unfinished)) return Verdict::turtle;
    if (has_opening_directive() && text_[begin] == '@') return Verdict::turtle;
    // PREFIX may be a line of a query in a literal, and a brace may be junk, so a statement must bear them out.
    const auto is_open = [&] { return lexed.is_unfinished || (!lexed.fault && lexed.statement_ends.empty()); };
    if (!(is_open() || has_opening_directive()) || begin < tried_until_) return Verdict::bad_line;

    // Lines are added, twice as many each time, until a statement ends or a good line comes.
    LexOptions options = lex_options_for(settings_, false);
    options.stops_at_end_after = lexed.consumed;
    std::size_t end = next_line(begin);
    for (std::size_t lines = 1; is_open();) {
      if (lines == longest_trial) return Verdict::turtle;
      const std::size_t added = add_doubtful_lines(end, std::min(lines, longest_trial - lines));
      if (added == 0) break;
      lines += added;
      lex_turtle(text_.substr(begin, end - begin), options, block_.lexed);
    }
    if (is_open() && end == text_.size() && !block_.is_last) return Verdict::undecided;
    if (has_opening_directive() && (!lexed.fault || lexed.fault->is_unsupported)) return Verdict::turtle;
    if (is_open()) {
      tried_until_ = end;
      return Verdict::bad_line;
    }
    const StatementBatch::Checkpoint before = batch_.checkpoint();
    const bool is_valid = !lexed.fault && !parse(text_.substr(begin, end - begin), Grammar::turtle);
    batch_.restore(before);
    if (!lexed.fault) tried_until_ = begin + lexed.consumed;
    return is_valid ? Verdict::turtle : Verdict::bad_line;
  }

  // A brace without a label is too little to go by.
  [[nodiscard]] bool has_opening_directive() const {
    return std::ranges::any_of(block_.lexed.directives, [](const Directive& directive) {
      return directive.kind <= Directive::Kind::base || directive.label != Directive::Label::none;
    });
  }

  // Returns whether to go on with the next line.
  bool take_other_line(std::size_t begin, std::size_t end) {
    const std::string_view line = block_.text.substr(begin, end - begin);
    std::optional<Fault> fault = parse_alone(line);
    if (!fault) return true;
    const std::string_view content = trimmed(line);
    // A download that reserved its space and then broke off ends in zeros.
    const bool ends_in_zeros =
        content.size() >= zeros_of_a_sector &&
        content.substr(content.size() - zeros_of_a_sector).find_first_not_of('\0') == std::string_view::npos;
    const bool stops_in_statement =
        block_.lexed.is_unfinished && (content.starts_with('<') || content.starts_with('_'));
    const bool is_cut_short = end > block_.text.size() && (stops_in_statement || ends_in_zeros);
    // Junk that happens to hold a brace or a question mark is no formula.
    const bool is_unsupported = fault->is_unsupported && fault->cause.starts_with(rdf_1_2);
    const Verdict verdict = may_be_turtle() ? try_as_turtle(begin) : Verdict::bad_line;
    block_.is_turtle = verdict == Verdict::turtle || (fault->is_unsupported && is_named_as_turtle());
    if (block_.is_turtle || verdict == Verdict::undecided) return false;

    if (fault->is_unsupported && !is_unsupported) *fault = Fault{0, "the line is not a statement"};
    if (is_cut_short) fault->cause = "the file is cut short: it ends inside a statement";
    if (!is_cut_short && !is_unsupported && !settings_.strict) {
      block_.rejected.push_back({block_.line_ends, std::move(fault->cause), excerpt(content, 300)});
      return true;
    }
    fault->line = block_.line_ends;
    block_.fault = std::move(fault);
    return false;
  }

  Block& block_;
  const DocumentSettings& settings_;
  StatementBatch& batch_;
  std::string_view text_;  // the block's, ending in a line end
  std::size_t tried_until_ = 0;
};

}  // namespace

void parse_lines(Block& block, const DocumentSettings& settings) { LineParser(block, settings).run(); }

std::size_t after_last_line_end(std::string_view text) {
  if (text.ends_with('\r')) text.remove_suffix(1);
  return std::find_if(text.rbegin(), text.rend(), is_line_end).base() - text.begin();
}

std::size_t after_line_end(std::string_view text, std::size_t from) {
  const std::size_t end = std::find_if(text.begin() + from, text.end(), is_line_end) - text.begin();
  return std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
}

LexOptions lex_options_for(const DocumentSettings& settings, bool is_final) {
  LexOptions options;
  options.is_final = is_final;
  options.strict = settings.strict;
  options.allows_graphs = settings.allows(Syntax::trig);
  options.allows_same_as = settings.allows(Syntax::n3);
  options.braces_are_formulas = settings.declared == Syntax::n3;
  return options;
}

}  // namespace lodgraph
