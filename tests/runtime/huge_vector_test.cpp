#include "runtime/huge_vector.hpp"

#include <doctest/doctest.h>

#include <cstdint>
#include <numeric>
#include <vector>

namespace lodgraph {

TEST_CASE("a huge vector keeps its values from the heap to huge pages, and as those move") {
  HugeVector<std::uint32_t> values;
  std::vector<std::uint32_t> expected;
  for (std::uint32_t count = 1; count < 3'000'000; count *= 3) {
    std::vector<std::uint32_t> more(count);
    std::iota(more.begin(), more.end(), count);
    values.append_range(more);
    values.emplace_back();
    values.resize(values.size() + 2, count);
    expected.append_range(more);
    expected.insert(expected.end(), {0, count, count});
    REQUIRE(std::ranges::equal(values, expected));
  }
}

}  // namespace lodgraph
