#include "prepare/rdf/ledger.hpp"

namespace lodgraph {
namespace {

constexpr std::uint64_t rejections_shown = 5;
// A file fails when its bad lines are more than both of these.
constexpr std::uint64_t tolerated_lines = 100;
constexpr std::uint64_t tolerated_percent = 1;

std::string as_glob(std::string_view path) {
  std::string glob;
  for (const char c : path)
    glob += c == '\'' ? "?" : "*?[\\"sv.contains(c) ? std::string{'\\', c} : std::string{c};
  return glob;
}

std::string cannot_read_yet(const std::string& place, const MemberName& name, const std::string& format) {
  const std::string advice =
      name.path.empty() ? "" : fmt::format("; leave it out with --exclude '{}'", printable(as_glob(name.path)));
  return fmt::format("{}: this is {}, which lodgraph cannot read yet{}", place, format, advice);
}

}  // namespace

std::string Ledger::place(std::uint64_t line_in_block) const {
  return fmt::format("{}:{}", printable(file_.label), file_lines_ + line_in_block + 1);
}

void Ledger::lose(const char* cause, const std::string& message) {
  if (!options_.allow_partial)
    throw Error(options_.strict ? message : message + " (--allow-partial keeps what can be read)", cause);
  reporter_.note(message + "; going on without what cannot be read");
  counts_.complete = false;
}

void Ledger::open_file(const MemberName& name) {
  file_ = name;
  file_lines_ = file_statements_ = file_rejected_ = 0;
  if (!file_ids_.empty()) file_ids_ = {};
}

void Ledger::reject(const RejectedLine& line) {
  std::string message = fmt::format("{}: {}", place(line.line), line.cause);
  if (++counts_.rejected <= rejections_shown) reporter_.note("left out " + message);
  if (log_) log_(fmt::format("{}: {}", message, line.text));
  if (file_rejected_++ == 0) first_rejection_ = std::move(message);
}

void Ledger::check_ids(Block& block) {
  for (const DeclaredId& id : block.ids) {
    if (file_ids_.insert(id.iri).second) continue;
    block.fault = Fault{id.line, fmt::format("rdf:ID declares {} a second time", excerpt(id.iri))};
    return;
  }
}

// While nothing of the file has been taken, a twin may still make it a skip.
void Ledger::meet_unsupported(Block& block, const Fault& fault) {
  std::string message = cannot_read_yet(place(fault.line), file_, fault.cause);
  if (file_statements_ != 0) throw LateUnsupportedFile(message, file_.path, fault.cause);
  block.statements.clear();
  unreadable_.push_back({file_, std::move(message)});
}

bool Ledger::add_block(Block& block, const std::string& damage) {
  check_ids(block);
  const bool keeps_start = file_statements_ != 0 && options_.allow_partial && !can_start_again_;
  if (block.fault && block.fault->is_unsupported && damage.empty() && !keeps_start) {
    meet_unsupported(block, *block.fault);
    return false;
  }
  for (const RejectedLine& line : block.rejected) reject(line);
  file_statements_ += block.statements.statements.size();
  counts_.statements += block.statements.statements.size();
  counts_.repaired += block.statements.repaired;

  const bool is_lost = !damage.empty() || block.fault || block.is_before_oversize;
  if (!damage.empty()) {
    lose("damaged file", fmt::format("{}: {}", place(count_line_ends(block.text)), last_damage_ = damage));
  } else if (block.fault && block.fault->is_unsupported) {
    lose("unsupported format", cannot_read_yet(place(block.fault->line), file_, block.fault->cause));
  } else if (block.fault) {
    lose(block.fault->cause.starts_with("the file is cut short") ? "damaged file" : "syntax error",
         fmt::format("{}: {}", place(block.fault->line), block.fault->cause));
  } else if (block.is_before_oversize) {
    lose("past a limit", fmt::format("{}: a statement is longer than {}, which is the limit",
                                     place(block.line_ends), human_bytes(max_statement_size)));
  }
  file_lines_ += block.line_ends;
  if (is_lost || block.is_last) close_file();
  return !is_lost;
}

void Ledger::close_file() {
  ++counts_.files_read;
  const std::uint64_t lines = file_statements_ + file_rejected_;
  if (file_rejected_ != 0 && file_statements_ == 0) {
    lose("not RDF", fmt::format("{}; no line of the file is an RDF statement", first_rejection_));
  } else if (file_rejected_ > tolerated_lines && 100 * file_rejected_ > tolerated_percent * lines) {
    lose("too many bad lines", fmt::format("{}; {} of the file's {} lines are bad, which is too many",
                                           first_rejection_, with_commas(file_rejected_), with_commas(lines)));
  }
  if (file_statements_ == 0) return;
  const auto [first, is_new] = read_stems_.emplace(stem_of(file_.path), file_.path);
  if (!is_new && first->second != file_.path && twins_++ == 0)
    first_twins_ = printable(fmt::format("{} and {}", first->second, file_.path));
}

void Ledger::pass_over(const MemberName& name, const Content& content, const std::string& damage) {
  const std::string label = printable(name.label);
  if (!damage.empty()) {
    // An archive fails once more after the member in which it broke.
    if (!name.path.empty() || damage != last_damage_)
      lose("damaged file", fmt::format("{}: {}", label, last_damage_ = damage));
  } else if (content.kind == Content::Kind::unsupported) {
    unreadable_.push_back({name, cannot_read_yet(label, name, content.description)});
  } else if (content.kind == Content::Kind::mislabelled) {
    lose("not RDF", fmt::format("{}:1: this is {}, whatever its name says", label, content.description));
  } else if (counts_.files_skipped++ == 0) {
    first_skipped_ = fmt::format("{} is {}", label, content.description);
  }
}

ReadCounts Ledger::close(std::uint64_t filtered_out, const std::vector<std::string>& skipped_twins) {
  if (counts_.files_skipped != 0) {
    reporter_.note(fmt::format("skipped {} that hold{} no RDF ({}{})", counted(counts_.files_skipped, "file"),
                               counts_.files_skipped == 1 ? "s" : "",
                               counts_.files_skipped == 1 ? "" : "for one, ", first_skipped_));
  }
  for (const Unreadable& file : unreadable_) {
    const auto twin = read_stems_.find(stem_of(file.name.path));
    if (twin == read_stems_.end()) {
      if (!options_.allow_partial) throw Error(file.message, "unsupported format");
      lose("unsupported format", file.message);
    } else {
      reporter_.note(
          printable(fmt::format("skipped {}, since its twin {} was read", file.name.path, twin->second)));
      ++counts_.files_skipped;
    }
  }
  counts_.files_skipped += skipped_twins.size();
  if (!skipped_twins.empty())
    reporter_.note(fmt::format("skipped {}, such as {}, since a twin in another syntax was read",
                               counted(skipped_twins.size(), "JSON-LD file"),
                               printable(skipped_twins.front())));
  if (twins_ != 0) {
    reporter_.note(
        fmt::format("{} differ only in their extension{}; if they hold the same data, its blank nodes "
                    "count once for each, so choose one with --include or --exclude",
                    first_twins_, twins_ > 1 ? fmt::format(", as do {} more", with_commas(twins_ - 1)) : ""));
  }
  if (filtered_out != 0)
    reporter_.note(fmt::format("--include and --exclude left out {}", counted(filtered_out, "member")));
  if (counts_.rejected > rejections_shown)
    reporter_.note(fmt::format("left out {} in all", counted(counts_.rejected, "bad line")));
  if (counts_.repaired != 0) reporter_.note(fmt::format("mended {}", counted(counts_.repaired, "statement")));
  return counts_;
}

}  // namespace lodgraph
