#include "prepare/rdf/statement_batch.hpp"

#include <algorithm>

#include "graph/export.hpp"
#include "prepare/rdf/fault.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t store_size = std::size_t{128} << 10;
constexpr std::size_t stores_kept = 32;

}  // namespace

void StatementBatch::make_room(std::size_t size) {
  is_past_limit = stored_ > most_stored;
  if (is_past_limit)
    fail<SyntaxError>("its terms take more than {}, which is the limit", human_bytes(most_stored));
  stored_ += std::max(size, store_size);
  if (stores_in_use_ == stores_.size()) stores_.emplace_back();
  LargeArray<char>& store = stores_[stores_in_use_++];
  if (store.size() < size) store = LargeArray<char>(std::max(size, store_size));
  room_ = store;
}

void StatementBatch::restore(const Checkpoint& checkpoint) {
  nodes.resize(checkpoint.nodes);
  predicates.resize(checkpoint.predicates);
  statements.resize(checkpoint.statements);
  if (keeps_graphs) graphs.resize(checkpoint.statements);
  repaired = checkpoint.repaired;
  anonymous_nodes = checkpoint.anonymous_nodes;
  if (!statements.empty()) subject_ = statements.back().subject;
}

void StatementBatch::clear() {
  restore({});
  std::erase_if(stores_, [](const LargeArray<char>& store) { return store.size() > store_size; });
  stores_.resize(std::min(stores_.size(), stores_kept));
  stores_in_use_ = stored_ = 0;
  is_past_limit = false;
  room_ = {};
}

void append_statements(std::string& out, const StatementBatch& batch) {
  for (std::size_t index = 0; index < batch.statements.size(); ++index) {
    const auto [subject, predicate, object, graph] = batch.quad_at(index);
    append_statement(out, subject, predicate, object, graph);
  }
}

}  // namespace lodgraph
