#include "prepare/encode/dictionary.hpp"

#include <doctest/doctest.h>

#include <unordered_map>

#include "runtime/error.hpp"
#include "runtime/parallel.hpp"
#include "tests/chance.hpp"

namespace lodgraph {
namespace {

struct Numbered {
  std::vector<std::uint32_t> ids;
  std::string text;
};

Numbered number_terms(const std::vector<std::string>& terms, std::size_t shards, std::uint64_t limit) {
  Numbered numbered;
  std::vector<std::vector<std::string_view>> batches(pipeline_slots());
  Dictionary dictionary(
      "things", shards, [&](std::size_t slot) { return std::span(batches[slot]); },
      [&](const TermRun& run) { numbered.text += run.text(); }, limit);
  std::vector<Stage> stages;
  dictionary.append_stages(stages);
  stages.push_back(ordered_stage([&](std::size_t slot) { numbered.ids.append_range(dictionary.ids(slot)); }));
  Chance chance(shards);
  auto next = terms.begin();
  const auto make = [&](std::size_t slot) {
    if (next == terms.end()) return false;
    const auto count = std::min(terms.end() - next, static_cast<std::ptrdiff_t>(chance.below(3000)));
    batches[slot].assign(next, next + count);
    next += count;
    return true;
  };
  run_pipeline(make, stages);
  return numbered;
}

}  // namespace

TEST_CASE("an id is the rank of a term's first appearance, with any number of shards and threads") {
  Chance chance(5);
  std::vector<std::string> terms;
  Numbered expected;
  std::unordered_map<std::string, std::uint32_t> ids;
  while (terms.size() < 200'000) {
    const std::string& term =
        terms.emplace_back(std::to_string(chance.below(chance.one_in(3) ? 100 : 150'000)));
    const auto [entry, is_new] = ids.emplace(term, ids.size());
    expected.ids.push_back(entry->second);
    if (is_new) expected.text += term + '\n';
  }
  for (const unsigned threads : {1U, 3U, 16U}) {
    set_thread_count(threads);
    const Numbered numbered = number_terms(terms, threads, ids.size());
    CHECK(numbered.ids == expected.ids);
    CHECK(numbered.text == expected.text);
  }
  CHECK_THROWS_WITH(number_terms(terms, 4, 1000), "the graph has more than 1,000 things, which is the limit");
}

}  // namespace lodgraph
