#include "measures/connectivity/lookup.hpp"

#include <map>
#include <set>
#include <utility>

#include "measures/connectivity/real_triples.hpp"
#include "runtime/tally.hpp"

namespace lodgraph::connectivity {
namespace {

std::vector<Occurrence> occurrences_of_term(const Plan& plan, std::string_view iri) {
  const auto [wanted, partition] = record_of(iri, plan.term_partitions());
  const Exchange iris = open_store(plan, {Store::iris});
  std::vector<Occurrence> found;
  unsigned roles = 0;
  for (const ExchangeBlock& block : iris.blocks()) {
    for (const TermRecord& record : block.slice<TermRecord>(partition)) {
      if (!record.has_key_of(wanted)) continue;
      found.push_back({member_of(block), {0, record.local, {}, false, false, found.empty()}});
      roles |= record.more_hash_and_roles & all_roles;
    }
  }
  for (Occurrence& occurrence : found) occurrence.assignment.kind = kind_of_iri(roles);
  return found;
}

// Of the whole element that has this position. None if that has no link.
std::vector<Occurrence> occurrences_in_closure(const Plan& plan, Position position) {
  const Exchange closure = open_store(plan, {Store::closure});
  const MemberId member = plan.member_at(position);
  std::vector<Occurrence> found;
  for (const ExchangeBlock& block : closure.blocks()) {
    const std::span slice = block.slice<Assignment>(member);
    const auto own = std::ranges::find(slice, position - plan.members[member].start, &Assignment::local);
    if (own == slice.end()) continue;
    for (std::size_t other = 0; other < block.buckets(); ++other) {
      for (const Assignment& each : block.slice<Assignment>(other)) {
        if (each.element == own->element) found.push_back({static_cast<MemberId>(other), each});
      }
    }
    break;
  }
  return found;
}

struct Statement {
  TripleRecord elements;  // whether the edge arrives, its predicate, and its other end
  MemberId member;
  std::array<Position, 3> terms;
  auto operator<=>(const Statement&) const = default;
};

std::vector<Statement> statements_about(const Plan& plan, const ElementTables& tables, MemberId id,
                                        std::span<const Occurrence> occurrences) {
  const Member& member = plan.members[id];
  VertexSet own(member.vertices);
  for (const Occurrence& occurrence : std::ranges::equal_range(occurrences, id, {}, &Occurrence::member)) {
    if (occurrence.assignment.local < member.vertices) own.insert(occurrence.assignment.local);
  }
  if (own.size() == 0) return {};
  const MemberGraph graph(member);
  const LargeArray<ElementOfTerm> elements = tables.of(id);
  const auto scan = [&](std::uint64_t begin, std::uint64_t end) {
    std::vector<Statement> found;
    graph.for_each_triple(begin, end, [&](VertexId subject, std::uint64_t predicate, VertexId object) {
      if ((!own.contains(subject) && !own.contains(object)) || graph.links(predicate)) return;
      const std::uint64_t local = member.vertices + predicate;
      const bool arrives = !own.contains(subject);
      found.push_back({TripleRecord::of(arrives ? 1 : 0, elements[local].element,
                                        elements[arrives ? subject : object].element),
                       id,
                       {member.start + subject, member.start + local, member.start + object}});
    });
    return found;
  };
  std::vector<Statement> all;
  for (const auto& found : map_ranges(member.edges, scan, RealTriples::edges_per_block))
    all.append_range(found);
  return all;
}

std::vector<Fact> facts_about(const Plan& plan, std::span<const Occurrence> occurrences,
                              std::span<const MemberId> datasets) {
  const ElementTables tables(plan);
  std::vector<std::vector<Statement>> by_member(plan.members.size());
  for_each_member(plan, datasets,
                  [&](MemberId id) { by_member[id] = statements_about(plan, tables, id, occurrences); });
  std::vector<Statement> all;
  for (auto& statements : by_member) all.append_range(std::exchange(statements, {}));
  parallel_sort(std::span(all), std::less());
  std::vector<Fact> facts;
  for (std::span rest = all; !rest.empty();) {
    const std::span alike(rest.begin(), std::ranges::find_if(rest, [&](const Statement& other) {
                            return other.elements != rest.front().elements;
                          }));
    collect_holders(plan, alike, facts.emplace_back(Fact{rest.front().terms, {}}).datasets);
    rest = rest.subspan(alike.size());
  }
  return facts;
}

// To members that come in ascending order.
void append_once(std::vector<MemberId>& members, MemberId member) {
  if (members.empty() || members.back() != member) members.push_back(member);
}

// An element, and the key of its block, which is the same among the groups and in the closure.
using GroupPlace = std::pair<Position, std::uint64_t>;

// With the numbers of their IRIs. Of equal ones, the first wins.
std::vector<std::pair<GroupPlace, std::uint32_t>> places_of_largest(const Plan& plan, std::size_t count) {
  const Exchange groups = open_store(plan, {Store::groups});
  std::vector<std::pair<GroupPlace, std::uint32_t>> largest;
  std::uint32_t to_beat = 0;
  for (const ExchangeBlock& block : groups.blocks()) {
    for (const Group& group : block.slice<Group>()) {
      if (group.iris <= to_beat) continue;
      largest.emplace_back(GroupPlace(group.element, block.key()), group.iris);
      if (largest.size() / 2 < count) continue;
      largest = largest_first(std::move(largest), count);
      to_beat = largest.back().second;
    }
  }
  return largest_first(std::move(largest), count);
}

// Of the groups in a block of the closure. It adds their occurrences to `group_at`, which has their elements.
void find_holders(const Plan& plan, const ExchangeBlock& block, HashMap<Position, std::size_t>& group_at,
                  std::vector<LargeGroup>& groups) {
  for (std::size_t bucket = 0; bucket < block.buckets(); ++bucket) {
    const auto member = static_cast<MemberId>(bucket);
    for (const Assignment& each : block.slice<Assignment>(member)) {
      const auto found = group_at.find(each.element);
      if (found == group_at.end()) continue;
      const std::size_t group = found->second;
      group_at[position_of(plan, {member, each})] = group;
      groups[group].kind = each.kind;
      if (plan.members[member].is_dataset) append_once(groups[group].datasets, member);
    }
  }
}

void find_linking_members(const Plan& plan, const HashMap<Position, std::size_t>& group_at,
                          std::vector<LargeGroup>& groups) {
  const Exchange links = open_store(plan, {Store::links});
  const auto groups_in = [&](std::size_t index, std::size_t /*end*/) {
    const Position start = plan.members[member_of(links.blocks()[index])].start;
    std::set<std::size_t> found;
    for (const Link& link : links.blocks()[index].slice<Link>()) {
      const auto subject = group_at.find(start + link.subject);
      if (subject == group_at.end() || groups[subject->second].kind != static_cast<Kind>(link.kind)) continue;
      const auto object = group_at.find(start + link.object);
      if (object != group_at.end() && object != subject && object->second == subject->second)
        found.insert(subject->second);
    }
    return found;
  };
  const auto by_block = map_ranges(links.blocks().size(), groups_in, 1);
  for (std::size_t block = 0; block < by_block.size(); ++block) {
    const MemberId member = member_of(links.blocks()[block]);
    for (const std::size_t group : by_block[block]) append_once(groups[group].linked_by, member);
  }
}

}  // namespace

std::optional<Dossier> look_up(const Plan& plan, const Names& names, std::string_view iri) {
  std::vector<Occurrence> occurrences = occurrences_of_term(plan, iri);
  if (occurrences.empty()) return std::nullopt;
  std::vector<Occurrence> linked = occurrences_in_closure(plan, position_of(plan, occurrences.front()));
  if (!linked.empty()) occurrences = std::move(linked);

  Dossier dossier;
  dossier.kind = occurrences.front().assignment.kind;
  collect_holders(plan, occurrences, dossier.datasets);
  std::map<std::string_view, std::vector<Occurrence>> by_iri;
  for (const Occurrence& occurrence : occurrences)
    by_iri[names.term(position_of(plan, occurrence))].push_back(occurrence);
  for (const auto& [spelling, uses] : by_iri)
    collect_holders(plan, uses, dossier.iris.emplace_back(Spelling{spelling, {}}).datasets);
  dossier.facts = facts_about(plan, occurrences, dossier.datasets);
  return dossier;
}

std::vector<LargeGroup> largest_groups(const Plan& plan, std::size_t count) {
  std::vector<LargeGroup> groups;
  HashMap<Position, std::size_t> group_at;
  std::set<std::uint64_t> keys;
  for (const auto& [place, iris] : places_of_largest(plan, count)) {
    group_at[place.first] = groups.size();
    groups.push_back({{}, place.first, iris, {}, {}});
    keys.insert(place.second);
  }
  const Exchange closure = open_store(plan, {Store::closure});
  for (const ExchangeBlock& block : closure.blocks()) {
    if (keys.contains(block.key())) find_holders(plan, block, group_at, groups);
  }
  find_linking_members(plan, group_at, groups);
  return groups;
}

}  // namespace lodgraph::connectivity
