#include <doctest/doctest.h>
#include <fmt/core.h>

#include "runtime/memory.hpp"
#include "tests/chance.hpp"
#include "tests/in_memory.hpp"

namespace lodgraph {
namespace {

class SmallBudget {
 public:
  explicit SmallBudget(std::uint64_t bytes) { set_memory_budget(bytes); }
  SmallBudget(const SmallBudget&) = delete;
  SmallBudget& operator=(const SmallBudget&) = delete;
  ~SmallBudget() { set_memory_budget(UINT64_MAX); }
};

std::string shuffled_lines(Chance& chance, std::size_t lines, std::size_t vertices, std::size_t predicates) {
  std::string text;
  for (const auto& [source, target] : random_edges(chance, vertices, lines))
    text += fmt::format("<v:{}> <p:{}> <v:{}> .\n", source, chance.below(predicates), target);
  return text;
}

struct MergeCounter : Reporter {
  void progress(const Progress& progress) override {
    epochs = progress.step == "merging" ? progress.count : epochs;
  }
  std::uint64_t epochs = 0;
};

}  // namespace

TEST_CASE("a graph has the same bytes however often its tables are spilled") {
  struct Shape {
    std::size_t lines;
    std::size_t vertices;
    std::size_t predicates;
    std::size_t block_size;
  };
  Chance chance(6);
  // Tiny; sparse; with a predicate for nearly every line; and with all edges in one bucket.
  for (const Shape shape : {Shape{200, 60, 3, 64}, Shape{60'000, 90'000, 5, 8192},
                            Shape{30'000, 500, 40'000, 8192}, Shape{200'000, 300, 2, 32'768}}) {
    const std::string text = shuffled_lines(chance, shape.lines, shape.vertices, shape.predicates);
    const std::string whole = prepare_text(text);
    for (const unsigned threads : {1U, 5U}) {
      const SmallBudget budget(threads == 1 ? 1 : 1 << 20);
      const File input = memory_file(text);
      const File output = memory_file();
      MergeCounter counter;
      prepare_graph(request_for(input, {{}, shape.block_size, threads}), output, counter);
      CAPTURE(shape.lines);
      CHECK(counter.epochs > (threads == 1 ? 20 : 1));
      CHECK((MappedFile(output).bytes() == whole));
    }
  }
}

TEST_CASE("adjacencies that lie in scratch files are the same") {
  Chance chance(7);
  set_thread_count(3);
  const OwnedAdjacency graph = adjacency_of(400'000, random_edges(chance, 400'000, 600'000));
  const EdgeList in_memory = edges_of(reversed(graph.view()).view());
  const SmallBudget budget(1);
  const std::uint64_t before = Pages::in_memory();
  const OwnedAdjacency on_disk = reversed(graph.view());
  CHECK(Pages::in_memory() == before);
  CHECK((edges_of(on_disk.view()) == in_memory));
}

}  // namespace lodgraph
