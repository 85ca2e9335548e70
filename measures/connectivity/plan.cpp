#include "measures/connectivity/plan.hpp"

#include <algorithm>
#include <bit>

#include "graph/prepared_graph.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph::connectivity {
namespace {

constexpr std::size_t most_members = UINT16_MAX;

// A partition should fit in the cache. Eight or more give a term's hash the three bits that its roles take.
std::size_t partitions_for(std::uint64_t records) {
  return std::clamp<std::uint64_t>(std::bit_ceil(records >> 17U), 8, 4096);
}

}  // namespace

void Plan::add(Member member) {
  if (members.size() == most_members) fail("connectivity takes at most {} datasets", with_commas(most_members));
  const PreparedGraph graph(File::open(member.graph));
  member.checksum = graph.checksum();
  member.vertices = graph.shape().vertices;
  member.predicates = graph.shape().predicates;
  member.edges = graph.shape().edges;
  member.start = positions();
  if (member.terms() > UINT32_MAX || std::bit_width(member.start + member.terms()) > position_bits)
    fail("connectivity takes fewer than 2^32 terms in a dataset and 2^{} in all, and {} has too many",
         position_bits, member.name);
  members.push_back(std::move(member));
}

std::size_t Plan::datasets() const { return std::ranges::count(members, true, &Member::is_dataset); }

std::uint64_t Plan::edges() const {
  std::uint64_t sum = 0;
  for (const Member& member : members) sum += member.edges;
  return sum;
}

MemberId Plan::member_at(Position position) const {
  return static_cast<MemberId>(std::ranges::upper_bound(members, position, {}, &Member::start) -
                               members.begin() - 1);
}

std::size_t Plan::term_partitions() const { return partitions_for(positions()); }
std::size_t Plan::triple_partitions() const { return partitions_for(edges() / 2); }

}  // namespace lodgraph::connectivity
