#include "measures/connectivity/member_graph.hpp"

#include <atomic>
#include <numeric>

#include "graph/vocabulary.hpp"
#include "runtime/hash.hpp"
#include "runtime/memory.hpp"
#include "runtime/text.hpp"

namespace lodgraph::connectivity {
namespace {

// In the order of Kind.
constexpr std::array<std::string_view, 3> link_terms{"<http://www.w3.org/2002/07/owl#sameAs>",
                                                     "<http://www.w3.org/2002/07/owl#equivalentProperty>",
                                                     "<http://www.w3.org/2002/07/owl#equivalentClass>"};
constexpr std::array<unsigned, 3> roles_of_link_ends{0, as_property, as_class};

// A class is marked again and again, and only writing makes the threads queue.
void add_roles(std::uint8_t& known, unsigned roles) {
  const std::atomic_ref shared(known);
  if ((shared.load(std::memory_order_relaxed) & roles) != roles)
    shared.fetch_or(static_cast<std::uint8_t>(roles), std::memory_order_relaxed);
}

std::uint64_t work_in(const Member& member) { return member.terms() + member.edges; }

std::vector<MemberId> first_ids(std::size_t count) {
  std::vector<MemberId> ids(count);
  std::ranges::iota(ids, 0);
  return ids;
}

std::vector<MemberId> by_falling_work(const Plan& plan, std::vector<MemberId> members) {
  std::ranges::stable_sort(members, std::greater(),
                           [&](MemberId member) { return work_in(plan.members[member]); });
  return members;
}

}  // namespace

File open_graph_of(const Member& member) {
  File file = File::open(member.graph);
  if (PreparedGraph(file).checksum() != member.checksum)
    fail("{} has been prepared again meanwhile; give the command once more", member.name);
  return file;
}

MemberGraph::MemberGraph(const Member& member)
    : member_(member), graph_(open_graph_of(member)), view_(graph_), predicate_of_(view_.edge_predicates()) {
  std::ranges::transform(link_terms, link_predicates_.begin(), [&](std::string_view term) {
    return view_.predicate_terms().find(term).value_or(UINT64_MAX);
  });
}

LargeArray<std::uint8_t> MemberGraph::roles(const OnLinks& on_links) const {
  LargeArray<std::uint8_t> roles(member_.vertices);
  const unsigned if_linked = member_.gives_links ? as_link_end : 0;
  const Adjacency& edges = view_.adjacency();
  const std::uint64_t type =
      member_.is_dataset ? view_.predicate_terms().find(rdf_type_term).value_or(UINT64_MAX) : UINT64_MAX;
  const auto scan = [&](std::uint64_t begin, std::uint64_t end) {
    Buckets<Link> found(1);
    std::uint64_t source = edges.source_of(begin);
    for (std::uint64_t edge = begin; edge < end; ++edge) {
      const std::uint64_t predicate = predicate_of_[edge];
      if (predicate == type) add_roles(roles[edges.targets[edge]], as_class);
      const std::optional<Kind> kind = links(predicate);
      if (!kind) continue;
      while (edges.offsets[source + 1] <= edge) ++source;
      const Link link{static_cast<VertexId>(source), edges.targets[edge], static_cast<std::uint32_t>(*kind)};
      for (const VertexId vertex : {link.subject, link.object})
        add_roles(roles[vertex], roles_of_link_ends.at(link.kind) | if_linked);
      if (member_.gives_links) found.front().push_back(link);
    }
    if (on_links) on_links(begin, found);
  };
  parallel_ranges(member_.edges, scan, 8 * default_grain);
  return roles;
}

std::vector<MemberId> all_datasets(const Plan& plan) { return first_ids(plan.datasets()); }

std::vector<MemberId> members_of_task(const Plan& plan, std::size_t task) {
  std::vector<std::uint64_t> loads(plan.tasks);
  std::vector<MemberId> own;
  for (const MemberId member : by_falling_work(plan, first_ids(plan.members.size()))) {
    const auto least = std::ranges::min_element(loads);
    *least += work_in(plan.members[member]);
    if (&*least == &loads[task]) own.push_back(member);
  }
  return own;
}

void for_each_member(const Plan& plan, std::span<const MemberId> members,
                     const std::function<void(MemberId)>& work) {
  std::uint64_t left = 0;
  for (const MemberId member : members) left += work_in(plan.members[member]);
  const std::vector<MemberId> ordered = by_falling_work(plan, {members.begin(), members.end()});
  std::span<const MemberId> rest = ordered;
  // One is large if a thread would still be at it when the others have done all the rest.
  const auto is_large = [&](const Member& member) {
    return work_in(member) * thread_allowance() > left || 16 * member.terms() * thread_count() > table_memory();
  };
  for (; !rest.empty() && is_large(plan.members[rest.front()]); rest = rest.subspan(1)) {
    work(rest.front());
    left -= work_in(plan.members[rest.front()]);
  }
  parallel_tasks(rest.size(), [&](std::size_t index) { work(rest[index]); });
}

// An escape stays one in lower case, and still differs from every other.
std::string_view plain_literal(std::string_view term, std::string& buffer) {
  return in_lower_case(term.substr(0, term.rfind('"') + 1), buffer);
}

std::pair<TermRecord, std::size_t> record_of(std::string_view term, std::size_t partitions, std::uint64_t local,
                                             unsigned roles) {
  const XXH128_hash_t hash = hash128(term);
  return {{hash.low64, (static_cast<std::uint32_t>(hash.high64) & ~unsigned{all_roles}) | roles,
           static_cast<std::uint32_t>(local)},
          partition_of(hash.high64, partitions)};
}

}  // namespace lodgraph::connectivity
