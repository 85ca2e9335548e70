#include "measures/connectivity/names.hpp"

#include "graph/term.hpp"
#include "measures/connectivity/member_graph.hpp"
#include "runtime/text.hpp"
#include "runtime/url.hpp"

namespace lodgraph::connectivity {
namespace {

std::string listed(const std::string& name) {
  const auto is_special = [is_text = is_utf8(name)](char c) {
    return is_ascii(c) ? c <= ' ' || "%,;\"\\\x7F"sv.contains(c) : !is_text;
  };
  const std::size_t head = "=+-@"sv.contains(name.substr(0, 1)) ? 1 : 0;
  return percent_encoded(name.substr(0, head), [](char /*c*/) { return true; }) +
         percent_encoded(name.substr(head), is_special);
}

}  // namespace

Names::Names(const Plan& plan) : plan_(plan), terms_(plan.members.size()) {
  for (const Member& member : plan.members) listed_.push_back(listed(member.name) + ' ');
}

std::string_view Names::term(Position position) const {
  RecentTerms& recent = recent_.local();
  auto& entry = recent[position % recent.size()];
  if (entry.first != position || entry.second.empty()) entry = {position, find_term(position)};
  MappedFile::count_jump();
  return entry.second;
}

Names::Terms& Names::terms_of(MemberId member) const {
  Terms& terms = terms_[member];
  std::call_once(terms.opened, [&] {
    terms.predicates = terms.graph.emplace(open_graph_of(plan_.members[member])).predicate_terms();
  });
  return terms;
}

std::string_view Names::find_term(Position position) const {
  const MemberId id = plan_.member_at(position);
  const Member& member = plan_.members[id];
  const Terms& terms = terms_of(id);
  const std::uint64_t local = position - member.start;
  return local < member.vertices ? terms.graph->vertex_term(static_cast<VertexId>(local))
                                 : (*terms.predicates)[local - member.vertices];
}

void Names::prefetch(Position position, void (TermList::*stage)(std::uint64_t) const) const {
  const RecentTerms& recent = recent_.local();
  if (recent[position % recent.size()].first == position) return;
  const MemberId id = plan_.member_at(position);
  const Member& member = plan_.members[id];
  Terms& terms = terms_of(id);
  std::call_once(terms.checked, [&] { terms.vertices = terms.graph->vertex_terms(); });
  const std::uint64_t local = position - member.start;
  local < member.vertices ? (*terms.vertices.*stage)(local)
                          : (*terms.predicates.*stage)(local - member.vertices);
}

void Names::append_element(std::string& text, Position element) const {
  thread_local std::string buffer;
  const std::string_view spelled = term(element);
  text += is_literal(spelled) && !plan_.exact_literals ? plain_literal(spelled, buffer) : spelled;
}

std::string Names::list(std::span<const MemberId> members) const {
  std::string text;
  append_list(text, members);
  return text;
}

}  // namespace lodgraph::connectivity
