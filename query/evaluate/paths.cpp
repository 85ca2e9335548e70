#include "query/evaluate/paths.hpp"

#include <algorithm>

#include "query/evaluate/rows.hpp"

namespace lodgraph::query {

bool PathWalker::match_link(const Path& link, TermId subject, TermId object, OnTriple visit) const {
  if (link.form == Path::Form::link)
    return graph_.match({subject, constants_[link.predicates.front().index], object}, visit);
  return graph_.match({subject, unbound, object}, [&](const Triple& triple) {
    return std::ranges::any_of(link.predicates,
                               [&](Slot excluded) { return constants_[excluded.index] == triple[1]; }) ||
           visit(triple);
  });
}

bool PathWalker::walk_sequence(std::span<const Path> steps, TermId start, bool is_forward, OnTerm visit) const {
  if (steps.empty()) return visit(start);
  return walk(is_forward ? steps.front() : steps.back(), start, is_forward, [&](TermId next) {
    return walk_sequence(steps.subspan(is_forward ? 1 : 0, steps.size() - 1), next, is_forward, visit);
  });
}

// Breadth first: the set of what has been reached is also the queue.
bool PathWalker::walk_repetition(const Path& path, TermId start, bool is_forward, OnTerm visit) const {
  RowSet reached(1);
  const auto reach = [&](TermId node) { return !reached.insert({&node, 1}) || visit(node); };
  const bool may_be_empty = path.form != Path::Form::one_or_more;
  if ((may_be_empty && !reach(start)) || !walk(path.parts.front(), start, is_forward, reach)) return false;
  for (std::size_t next = may_be_empty ? 1 : 0;
       path.form != Path::Form::zero_or_one && next < reached.rows().size(); ++next) {
    if (!walk(path.parts.front(), reached.rows()[next].front(), is_forward, reach)) return false;
  }
  return true;
}

bool PathWalker::walk(const Path& path, TermId start, bool is_forward, OnTerm visit) const {
  switch (path.form) {
    case Path::Form::link:
    case Path::Form::other_link:
      return match_link(path, is_forward ? start : unbound, is_forward ? unbound : start,
                        [&](const Triple& triple) { return visit(triple[is_forward ? 2 : 0]); });
    case Path::Form::inverse: return walk(path.parts.front(), start, !is_forward, visit);
    case Path::Form::sequence: return walk_sequence(path.parts, start, is_forward, visit);
    case Path::Form::alternative:
      return std::ranges::all_of(path.parts,
                                 [&](const Path& part) { return walk(part, start, is_forward, visit); });
    default: return walk_repetition(path, start, is_forward, visit);
  }
}

bool PathWalker::for_each_pair(const Path& path, OnPair visit) const {
  const auto from = [&](TermId start) {
    return walk(path, start, true, [&](TermId end) { return visit(start, end); });
  };
  switch (path.form) {
    case Path::Form::link:
    case Path::Form::other_link:
      return match_link(path, unbound, unbound,
                        [&](const Triple& triple) { return visit(triple[0], triple[2]); });
    case Path::Form::inverse:
      return for_each_pair(path.parts.front(),
                           [&](TermId first, TermId second) { return visit(second, first); });
    case Path::Form::alternative:
      return std::ranges::all_of(path.parts, [&](const Path& part) { return for_each_pair(part, visit); });
    case Path::Form::sequence:
    case Path::Form::one_or_more: {
      RowSet starts(1);
      return for_each_pair(path.parts.front(), [&](TermId start, TermId /*next*/) {
        return !starts.insert({&start, 1}) || from(start);
      });
    }
    default: return graph_.for_each_node(from);
  }
}

}  // namespace lodgraph::query
