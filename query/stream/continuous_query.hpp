#pragma once

#include <deque>

#include "query/stream/answers.hpp"
#include "query/stream/background.hpp"
#include "query/stream/engine.hpp"

namespace lodgraph::query {

// The windows and their closures change with each event. The query is evaluated anew at each close at which one
// of them has changed.
class ContinuousQuery : public WindowObserver {
 public:
  ContinuousQuery(const StreamQuery& query, const StaticData& data, StreamTerms& terms, AnswerWriter& writer,
                  Reporter& reporter);

  // Those that can matter to the answers. Nothing if all can.
  [[nodiscard]] decltype(EventForm::predicates) wanted_predicates() const;

  void begin(bool is_trig) override { writer_.set_trig(is_trig); }
  void add(std::size_t window, std::span<const Triple> triples, const Stay& stay) override;
  void advance_to(Time close) override;
  [[nodiscard]] Time next_change() const override;
  bool answer(Time close) override;
  void pause() override;

 private:
  struct Window {
    Closure content;
    std::map<Stay, std::vector<Triple>> waiting;  // for a later close
  };

  [[nodiscard]] Answer evaluate();

  const StreamQuery& query_;
  StreamTerms& terms_;
  AnswerWriter& writer_;
  Rules rules_;
  Rules window_rules_;
  Background background_;
  std::deque<Window> windows_;  // without a WINDOW pattern, one for all
  GraphUnion default_graph_;
  Graphs graphs_;
  bool makes_blank_nodes_ = false;

  Time close_ = long_ago;
  std::uint64_t evaluations_ = 0;
  std::optional<std::uint64_t> changes_when_evaluated_;
  Answer answer_;
};

}  // namespace lodgraph::query
