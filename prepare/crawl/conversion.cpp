#include "prepare/crawl/conversion.hpp"

#include "graph/term.hpp"
#include "prepare/rdf/whole_document.hpp"
#include "runtime/hash.hpp"

namespace lodgraph::web {
namespace {

// Prefixes and lists of objects let a few bytes stand for many.
constexpr std::uint64_t most_expansion = 32;

[[noreturn]] void fail_as_swollen() {
  fail<PastSizeLimit>("its triples take more than {} times --max-size, which is the limit", most_expansion);
}

}  // namespace

Conversion::Conversion(const Representation& source)
    : source_(source), blank_prefix_(fmt::format("_:d{:016x}_", hash64(source.iri))) {}

void Conversion::add(const Quad& triple) {
  for (const std::string_view term : {triple.subject, triple.predicate, triple.object}) {
    (is_blank_node(term) ? triples.append(blank_prefix_).append(term.substr(2)) : triples.append(term)) += ' ';
  }
  triples += ".\n";
  ++statements;
  if (triples.size() / most_expansion > source_.max_size) fail_as_swollen();
}

void Conversion::add_text(std::string_view text, Syntax syntax, const std::string& base,
                          const std::string& outer_context) {
  Block block;
  StatementBatch& batch = block.statements;
  batch.most_stored = std::min(source_.max_size, UINT64_MAX / most_expansion) * most_expansion;
  parse_whole_document(
      text, {syntax, {}, false, base, BlankNodeScope(texts_++, true), source_.load_context, outer_context},
      block);
  if (batch.is_past_limit) fail_as_swollen();
  if (block.fault) fail("line {}: {}", block.fault->line + 1, block.fault->message());
  if (batch.statements.empty() && !block.rejected.empty())
    fail("line {}: {}", block.rejected.front().line + 1, block.rejected.front().cause);
  rejected += block.rejected.size();
  for (std::size_t index = 0; index < batch.statements.size(); ++index) add(batch.quad_at(index));
}

}  // namespace lodgraph::web
