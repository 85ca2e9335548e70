#pragma once

#include <functional>
#include <map>

#include "graph/prepared_graph.hpp"
#include "query/stream/engine.hpp"

namespace lodgraph::query {

// Makes a prepared graph of one window at each close: that which `prepare` would make of its events.
class WindowGraphs : public WindowObserver {
 public:
  // The graph is null if it is that of the close before.
  using OnGraph = std::function<void(Time close, const PreparedGraph*)>;

  WindowGraphs(const StreamTerms& terms, OnGraph visit) : terms_(terms), visit_(std::move(visit)) {}

  void add(std::size_t window, std::span<const Triple> triples, const Stay& stay) override;
  void advance_to(Time close) override;
  // No close is skipped, since each has output.
  [[nodiscard]] Time next_change() const override { return close_ + 1; }
  bool answer(Time close) override;
  void pause() override {}

 private:
  void write_graph(const File& out) const;

  const StreamTerms& terms_;
  OnGraph visit_;
  std::map<Stay, std::vector<Triple>> events_;
  Time close_ = long_ago;
  bool has_changed_ = true;
};

}  // namespace lodgraph::query
