// The three equivalence catalogs, by one union-find over the occurrences of the terms that have a link. They
// are numbered in the order of their positions, so the root of a tree is the element.
#include "measures/connectivity/elements.hpp"
#include "measures/connectivity/phases.hpp"
#include "measures/kernels/forest.hpp"
#include "runtime/ranked_bits.hpp"

namespace lodgraph::connectivity {
namespace {

class Closure {
 public:
  explicit Closure(const Plan& plan) : plan_(plan), positions_(plan.positions()) {
    const Exchange linked = open_store(plan, {Store::linked_terms});
    // Member by member, which keeps the writes close together.
    const auto for_each_occurrence = [&](auto visit) {
      const std::size_t blocks = linked.blocks().size();
      const auto visit_slices = [&](std::size_t begin, std::size_t end) {
        for (; begin < end; ++begin) {
          const auto member = static_cast<MemberId>(begin / blocks);
          for (const Assignment& each : linked.blocks()[begin % blocks].slice<Assignment>(member))
            visit(plan.members[member].start + each.local, member, each);
        }
      };
      parallel_ranges(plan.members.size() * blocks, visit_slices, 256);
    };
    for_each_occurrence([&](Position position, MemberId /*member*/, const Assignment& /*each*/) {
      positions_.insert(position);
    });
    const std::uint64_t count = positions_.count();
    if (count > max_vertex_count)
      fail("the terms with a link occur more than 2^32 - 1 times, which is the limit");
    occurrences_ = LargeArray<LinkedTerm>(count);
    parents_ = LargeArray<VertexId>(count);
    for_each_occurrence([&](Position position, MemberId member, const Assignment& each) {
      occurrences_[number_of(position)] = {each.local, member, each.kind, each.is_new_term};
      parents_[number_of(position)] = number_of(each.element);
    });
  }

  void unite_links() {
    const Exchange links = open_store(plan_, {Store::links});
    const Forest forest(parents_.data());
    parallel_tasks(links.blocks().size(), [&](std::size_t index) {
      const ExchangeBlock& block = links.blocks()[index];
      const Position start = plan_.members[member_of(block)].start;
      for (const Link& link : block.slice<Link>()) {
        const auto fits = [&](VertexId end) {
          return positions_.contains(start + end) &&
                 occurrences_[number_of(start + end)].kind == static_cast<Kind>(link.kind);
        };
        if (fits(link.subject) && fits(link.object))
          (void)forest.unite(number_of(start + link.subject), number_of(start + link.object));
      }
    });
  }

  void write() {
    StorePart assignments(plan_, Store::closure, 0);
    StorePart groups(plan_, Store::groups, 0);
    StorePart counts(plan_, Store::group_counts, 0);
    const OwnedAdjacency trees = members_by_root();
    parallel_vertices(trees.view(), [&](std::uint64_t begin, std::uint64_t end) {
      ElementBlock block(plan_);
      Buckets<Group> found(1);
      std::vector<Occurrence> tree;
      for (std::uint64_t root = begin; root < end; ++root) {
        if (trees.view().degree(root) == 0) continue;
        tree.clear();
        Group group{plan_.members[occurrences_[root].member].start + occurrences_[root].local, 0,
                    static_cast<std::uint32_t>(occurrences_[root].kind)};
        for (const VertexId number : trees.view().neighbours(root)) {
          const LinkedTerm& term = occurrences_[number];
          tree.push_back({term.member, {0, term.local, term.kind, false, false, term.is_new_term}});
          group.iris += term.is_new_term ? 1 : 0;
        }
        block.add(tree);
        if (group.iris > 1) found.front().push_back(group);
      }
      block.write(begin, assignments, counts);
      groups.write(begin, found);
    });
    for (StorePart* part : {&assignments, &groups, &counts}) part->publish();
  }

 private:
  struct LinkedTerm {
    std::uint32_t local;
    MemberId member;
    Kind kind;
    bool is_new_term;
  };

  [[nodiscard]] VertexId number_of(Position position) const {
    return static_cast<VertexId>(positions_.rank(position));
  }

  OwnedAdjacency members_by_root() {
    const Forest forest(parents_.data());
    const OwnedAdjacency roots = collect_adjacency(parents_.size(), [forest](std::uint64_t number, auto add) {
      add(forest.root_of(static_cast<VertexId>(number)));
    });
    parents_ = {};
    return reversed(roots.view());
  }

  const Plan& plan_;
  RankedBits positions_;
  LargeArray<LinkedTerm> occurrences_;
  LargeArray<VertexId> parents_;
};

}  // namespace

void close_links(const Plan& plan) {
  Closure closure(plan);
  closure.unite_links();
  closure.write();
}

}  // namespace lodgraph::connectivity
