#include "measures/connectivity/store.hpp"

#include <algorithm>

namespace lodgraph::connectivity {
namespace {

struct StoreRow {
  std::string_view name;
  Phase writer;
  bool is_kept = false;
};

// In the order of Store.
constexpr auto store_rows = std::to_array<StoreRow>({
    {"iris", Phase::scatter_terms, true},
    {"literals", Phase::scatter_terms},
    {"links", Phase::scatter_terms, true},
    {"blank-nodes", Phase::scatter_terms, true},
    {"elements", Phase::join_terms, true},
    {"linked-terms", Phase::join_terms},
    {"term-counts", Phase::join_terms},
    {"closure", Phase::close_links, true},
    {"groups", Phase::close_links, true},
    {"group-counts", Phase::close_links},
    {"triples", Phase::scatter_triples},
    {"unique-counts", Phase::scatter_triples},
    {"triple-counts", Phase::join_triples},
    {"direct-counts", Phase::sum_counts, true},
});

const StoreRow& row_of(Store store) { return store_rows.at(static_cast<std::size_t>(store)); }

fs::path path_of(const Plan& plan, const StoreRow& row, std::size_t task) {
  return plan.folder / fmt::format("{}.{}", row.name, task);
}

}  // namespace

std::span<const ExchangeBlock> blocks_of(const Exchange& exchange, MemberId member) {
  return std::ranges::equal_range(exchange.blocks(), member, {}, member_of);
}

StorePart::StorePart(const Plan& plan, Store store, std::size_t task)
    : PendingFile(path_of(plan, row_of(store), task)),
      ExchangeWriter(file()),
      path_(path_of(plan, row_of(store), task)) {}

void StorePart::publish() {
  finish();
  publish_unsynced(path_);
}

Exchange open_store(const Plan& plan, std::initializer_list<Store> stores) {
  Exchange exchange;
  for (const Store store : stores) {
    for (std::size_t task = 0; task < tasks_of(plan, row_of(store).writer); ++task) {
      const fs::path path = path_of(plan, row_of(store), task);
      if (!fs::exists(path)) throw DamagedExchange(path.string() + " is missing");
      exchange.add(File::open(path));
    }
  }
  return exchange;
}

std::size_t tasks_of(const Plan& plan, Phase phase) {
  return phase == Phase::close_links || phase == Phase::sum_counts ? 1 : plan.tasks;
}

bool has_all_output(const Plan& plan, const Step& step) {
  return std::ranges::all_of(store_rows, [&](const StoreRow& row) {
    return row.writer != step.phase || fs::exists(path_of(plan, row, step.task));
  });
}

void remove_interim_stores(const Plan& plan) {
  for (const StoreRow& row : store_rows) {
    for (std::size_t task = 0; !row.is_kept && task < tasks_of(plan, row.writer); ++task)
      fs::remove(path_of(plan, row, task));
  }
  remove_abandoned_files(plan.folder);
}

}  // namespace lodgraph::connectivity
