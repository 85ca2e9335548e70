#include "graph/term.hpp"
#include "measures/connectivity/elements.hpp"
#include "measures/connectivity/member_graph.hpp"
#include "measures/connectivity/partition.hpp"
#include "measures/connectivity/phases.hpp"

namespace lodgraph::connectivity {
namespace {

constexpr std::size_t terms_per_block = std::size_t{1} << 18;

class TermScatter {
 public:
  TermScatter(const Plan& plan, std::size_t task)
      : plan_(plan),
        iris_(plan, Store::iris, task),
        literals_(plan, Store::literals, task),
        links_(plan, Store::links, task),
        blank_nodes_(plan, Store::blank_nodes, task) {}

  void add(MemberId id) {
    const Member& member = plan_.members[id];
    const MemberGraph graph(member);
    const LargeArray<std::uint8_t> roles = graph.roles(
        [&](std::uint64_t first, Buckets<Link>& links) { links_.write(key_in_member(id, first), links); });
    const TermList& vertices = graph.view().vertex_terms();
    const auto scatter = [&](std::uint64_t begin, std::uint64_t end) {
      Buffers& buffers = buffers_.local();
      buffers.iris.resize(partitions_);
      buffers.literals.resize(partitions_);
      vertices.for_each(begin, std::min(end, member.vertices),
                        [&](std::uint64_t vertex, std::string_view term) {
                          if (member.is_dataset || (is_iri(term) && roles[vertex] != 0))
                            add_term(buffers, term, vertex, roles[vertex]);
                        });
      for (std::uint64_t local = std::max(begin, member.vertices); local < end; ++local)
        add_term(buffers, graph.view().predicate_terms()[local - member.vertices], local, as_property);
      iris_.write(key_in_member(id, begin), buffers.iris);
      literals_.write(key_in_member(id, begin), buffers.literals);
      blank_nodes_.write(key_in_member(id, begin), buffers.blank_nodes);
    };
    parallel_ranges(member.is_dataset ? member.terms() : member.vertices, scatter, terms_per_block);
  }

  void publish() {
    for (StorePart* part : {&iris_, &literals_, &links_, &blank_nodes_}) part->publish();
  }

 private:
  struct Buffers {
    Buckets<TermRecord> iris;
    Buckets<TermRecord> literals;
    Buckets<VertexId> blank_nodes{1};
    std::string text;
  };

  void add_term(Buffers& buffers, std::string_view term, std::uint64_t local, unsigned roles) const {
    if (local % 1024 == 0) MappedFile::mind_budget();
    if (is_blank_node(term)) return buffers.blank_nodes.front().push_back(static_cast<VertexId>(local));
    const auto [record, partition] =
        is_iri(term)
            ? record_of(term, partitions_, local, roles)
            : record_of(plan_.exact_literals ? term : plain_literal(term, buffers.text), partitions_, local);
    (is_iri(term) ? buffers.iris : buffers.literals)[partition].push_back(record);
  }

  const Plan& plan_;
  std::size_t partitions_ = plan_.term_partitions();
  StorePart iris_;
  StorePart literals_;
  StorePart links_;
  StorePart blank_nodes_;
  PerThread<Buffers> buffers_;
};

// The terms of one partition.
class TermSorter {
 public:
  explicit TermSorter(const Plan& plan) : plan_(plan), elements(plan), linked(plan.members.size()) {}

  void add(std::span<const PartitionJoin<TermRecord>::Entry> entries, bool is_literal) {
    unsigned roles = 0;
    for (const auto& entry : entries) roles |= entry.record.more_hash_and_roles & all_roles;
    const Kind kind = is_literal ? Kind::literals : kind_of_iri(roles);
    const bool has_link = (roles & as_link_end) != 0;
    if (entries.size() == 1 && !has_link) return elements.add_single(kind, entries.front().member);

    const Position first = plan_.members[entries.front().member].start + entries.front().record.local;
    occurrences_.clear();
    for (const auto& entry : entries)
      occurrences_.push_back(
          {entry.member, {first, entry.record.local, kind, false, false, occurrences_.empty()}});
    if (!has_link) return elements.add(occurrences_);
    for (const Occurrence& occurrence : occurrences_)
      linked[occurrence.member].push_back(occurrence.assignment);
  }

 private:
  const Plan& plan_;
  std::vector<Occurrence> occurrences_;

 public:
  ElementBlock elements;
  Buckets<Assignment> linked;
};

}  // namespace

void scatter_terms(const Plan& plan, std::size_t task) {
  TermScatter scatter(plan, task);
  for_each_member(plan, members_of_task(plan, task), [&](MemberId member) { scatter.add(member); });
  scatter.publish();
}

void join_terms(const Plan& plan, std::size_t task) {
  const Exchange iris = open_store(plan, {Store::iris});
  const Exchange literals = open_store(plan, {Store::literals});
  StorePart elements(plan, Store::elements, task);
  StorePart linked(plan, Store::linked_terms, task);
  StorePart counts(plan, Store::term_counts, task);
  PerThread<PartitionJoin<TermRecord>> joins;
  for_each_partition(plan, task, plan.term_partitions(), [&](std::size_t partition) {
    TermSorter sorter(plan);
    for (const Exchange* terms : {&iris, &literals})
      joins.local().for_each_key(*terms, partition,
                                 [&](auto entries) { sorter.add(entries, terms == &literals); });
    sorter.elements.write(partition, elements, counts);
    linked.write(partition, sorter.linked);
  });
  for (StorePart* part : {&elements, &linked, &counts}) part->publish();
}

}  // namespace lodgraph::connectivity
