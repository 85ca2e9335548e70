#include "query/stream/event_assembler.hpp"

#include "graph/term.hpp"

namespace lodgraph::query {

// Between graphs, what could not be read may have been a time. Where all events have one name, the graph before
// it must then not take the next time, nor the graph after it the last.
void EventAssembler::report(std::uint64_t line, const std::string& cause) {
  note_fault(line, cause);
  if (is_open_ || (graph_.empty() && !stamp_.has_had_graph)) return;
  stamp_.time.reset();
  leave_graph();
}

[[gnu::noinline]] void EventAssembler::note_fault(std::uint64_t line, const std::string& cause) {
  batch_.faults.push_back(fmt::format("{}:{}: {}", label_, line, cause));
}

bool EventAssembler::is_wanted(std::string_view predicate) {
  if (!form_.predicates) return true;
  if (predicate != last_predicate_) is_last_wanted_ = form_.predicates->contains(last_predicate_ = predicate);
  return is_last_wanted_;
}

[[gnu::flatten]] void EventAssembler::take(const Quad& quad, Line line) {
  const bool is_time = quad.predicate == form_.time_predicate;
  if (quad.graph.empty())
    return is_time && quad.subject != document_ ? take_time(quad.subject, quad.object, line)
                                                : void(++batch_.stray_triples);
  if (quad.graph != graph_) enter_graph(quad.graph, line);
  if (is_time) inner_time_ = {std::string(quad.subject), std::string(quad.object)};
  is_open_ = true;
  ++held_triples_;
  if (!is_wanted(quad.predicate)) return;
  for (const std::string_view term : {quad.subject, quad.predicate, quad.object}) batch_.terms.add(term);
}

void EventAssembler::take_time(std::string_view graph, std::string_view literal, Line line) {
  const bool follows_graph = graph == graph_ && !is_timed_;
  if (!follows_graph) leave_graph();
  // Of an empty or a broken graph, only the order of the events before tells on which side it stood.
  stamp_.is_used =
      follows_graph || (stamp_.graph.empty() ? has_closed_graph_ : stamp_.is_used && stamp_.graph == graph);
  stamp_.has_had_graph = false;
  stamp_.graph = graph;
  stamp_.time = is_literal(literal) ? parse_time(literal.substr(1, literal.find('"', 1) - 1)) : std::nullopt;
  if (stamp_.time) {
    if (*stamp_.time < latest_)
      batch_.places[batch_.parts.size()] = fmt::format("{}:{}: the event {}", label_, line(), excerpt(graph));
    latest_ = std::max(latest_, *stamp_.time);
    batch_.parts.push_back({*stamp_.time, certain_terms_, true});
  } else {
    note_fault(line(), fmt::format("the time of {} is {}, and not a date and time such as 2024-01-31T12:00:00Z",
                                   excerpt(graph), excerpt(literal)));
  }
  if (follows_graph) leave_graph();
}

// A graph whose closing brace is missing has swallowed the time of the next.
void EventAssembler::enter_graph(std::string_view name, Line line) {
  leave_graph();
  if (swallowed_time_.first == name) take_time(name, swallowed_time_.second, line);
  swallowed_time_.first.clear();
  graph_ = name;
  is_timed_ = stamp_.graph == name && !stamp_.is_used;
  if (!is_timed_) graph_line_ = line();
}

void EventAssembler::pass_on_triples() {
  stamp_.has_had_graph = true;
  if (stamp_.time) {
    certain_terms_ = batch_.terms.size();
    batch_.triples += held_triples_;
    const bool extends_part = !batch_.parts.empty();  // which is then that of the stamp
    (extends_part ? batch_.parts.back() : batch_.parts.emplace_back(EventPart{*stamp_.time})).terms_end =
        certain_terms_;
  }
  drop_triples();
}

void EventAssembler::drop_triples() {
  batch_.terms.truncate(certain_terms_);
  held_triples_ = 0;
}

// Without a time of its own, it is the rest of an event whose time stood amid its triples.
void EventAssembler::leave_graph() {
  if (graph_.empty()) return;
  if (stamp_.graph == graph_) {
    pass_on_triples();
  } else {
    note_fault(graph_line_, fmt::format("the event {} has no time: no {} of it stands just before or after it",
                                        excerpt(graph_), abbreviated(form_.time_predicate)));
    drop_triples();
  }
  graph_.clear();
  is_open_ = false;
}

// A graph that was closed before the broken one began still waits for its time, and is left alone.
void EventAssembler::end_graph(bool is_broken) {
  has_closed_graph_ = true;
  const bool is_held = std::exchange(is_open_, false);
  if (is_broken && is_held) {
    drop_triples();
    graph_.clear();
    swallowed_time_ = inner_time_;
  } else if (is_timed_) {
    leave_graph();
  }
}

EventBatch EventAssembler::take_batch(bool is_trig) {
  if (!is_trig && is_timed_ && held_triples_ != 0) pass_on_triples();
  batch_.is_trig = is_trig;
  EventBatch certain = std::exchange(batch_, {});
  batch_.terms = certain.terms.split_off(std::exchange(certain_terms_, 0));
  batch_.parts.reserve(certain.parts.size() + certain.parts.size() / 8);
  return certain;
}

}  // namespace lodgraph::query
