#include "query/stream/continuous_query.hpp"

namespace lodgraph::query {

ContinuousQuery::ContinuousQuery(const StreamQuery& query, const StaticData& data, StreamTerms& terms,
                                 AnswerWriter& writer, Reporter& reporter)
    : query_(query),
      terms_(terms),
      writer_(writer),
      rules_(query.axioms, terms),
      window_rules_(query.axioms, terms, query.query),
      background_(data, rules_, terms, reporter) {
  for (const WindowClause& clause : query.windows) {
    const LiveGraph& triples =
        windows_.emplace_back(Window{{window_rules_, background_.premises()}, {}}).content.facts().triples();
    if (!query.has_window_pattern) {
      default_graph_.add(triples);
      break;
    }
    graphs_.windows.emplace_back(terms.id_of(clause.name), &triples);
  }
  background_.add_default_graph_to(default_graph_);
  graphs_.unnamed = &default_graph_.simplest();
  graphs_.named = background_.named_graphs();
  for (const Slot name : query.query.graph_names) {
    if (name.is_variable) continue;
    const std::string& term = query.query.constants[name.index];
    if (std::ranges::none_of(graphs_.named, [&](const auto& graph) { return terms.term(graph.first) == term; }))
      reporter.note(
          fmt::format("GRAPH {} matches nothing, since no --static file has that graph", excerpt(term)));
  }
  for (const TriplePattern& pattern : query.query.construction) {
    for (const Slot slot : pattern.slots)
      makes_blank_nodes_ |= slot.is_variable && !query.query.is_named(slot.index);
  }
}

decltype(EventForm::predicates) ContinuousQuery::wanted_predicates() const {
  if (query_.query.may_match_any_predicate) return std::nullopt;
  std::set<std::string, std::less<>> predicates;
  for (const auto& [slots] : query_.query.reads) predicates.insert(query_.query.constants[slots[1].index]);
  for (const Triple& premise : rules_.premises()) predicates.emplace(terms_.term(premise[1]));
  return predicates;
}

void ContinuousQuery::add(std::size_t window, std::span<const Triple> triples, const Stay& stay) {
  Window& own = windows_[query_.has_window_pattern ? window : 0];
  if (stay.enters > close_) return own.waiting[stay].append_range(triples);
  for (const Triple& triple : triples) own.content.add(triple, stay.leaves);
}

void ContinuousQuery::advance_to(Time close) {
  close_ = close;
  for (auto& [content, waiting] : windows_) {
    content.expire_until(close);
    for (; !waiting.empty() && waiting.begin()->first.enters <= close; waiting.erase(waiting.begin())) {
      const auto& [stay, triples] = *waiting.begin();
      for (const Triple& triple : stay.leaves > close ? triples : std::span<const Triple>())
        content.add(triple, stay.leaves);
    }
  }
}

Time ContinuousQuery::next_change() const {
  Time first = never;
  for (const auto& [content, waiting] : windows_)
    first = std::min(
        {first, content.facts().next_expiry(), waiting.empty() ? never : waiting.begin()->first.enters});
  return first;
}

Answer ContinuousQuery::evaluate() {
  Terms terms(terms_);
  Evaluator evaluator(query_.query, graphs_, terms);
  Answer answer;
  if (query_.query.form == Query::Form::construct) {
    evaluator.for_each_triple([&](const Triple& triple) { return answer.add(triple, terms), true; },
                              fmt::format("{}.", ++evaluations_));
  } else {
    evaluator.for_each_row([&](Row row) { return answer.add(row, terms), true; });
  }
  return answer;
}

// The blank nodes of a template are new each time, so an answer with some is never the same again.
bool ContinuousQuery::answer(Time close) {
  std::uint64_t changes = 0;
  for (Window& window : windows_) {
    window.content.settle();
    changes += window.content.facts().changes();
  }
  const auto is_repeatable = [this] { return !makes_blank_nodes_ || answer_.empty(); };
  const bool is_same = std::exchange(changes_when_evaluated_, changes) == changes && is_repeatable();
  const Answer before = is_same ? Answer() : std::exchange(answer_, evaluate());
  if (query_.stream_operator == StreamOperator::rstream) {
    writer_.write(close, answer_);
    return answer_.empty();
  }
  const bool wants_new = query_.stream_operator == StreamOperator::istream;
  writer_.write(close, is_same ? Answer() : wants_new ? answer_.without(before) : before.without(answer_));
  return is_repeatable();
}

void ContinuousQuery::pause() {
  writer_.flush();
  for (Window& window : windows_) window.content.settle();
}

}  // namespace lodgraph::query
