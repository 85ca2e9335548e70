// Event time. It merges the inputs, puts each event into its windows, and says when a close is due.
#pragma once

#include <span>
#include <vector>

#include "query/stream/event_source.hpp"
#include "query/stream/stream_query.hpp"
#include "query/stream/stream_terms.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph::query {

// What keeps the windows, and answers at their closes.
class WindowObserver {
 public:
  virtual ~WindowObserver() = default;

  // Before the first answer: whether the first input is TriG.
  virtual void begin(bool /*is_trig*/) {}
  // The stay may begin after the close that was last advanced to.
  virtual void add(std::size_t window, std::span<const Triple> triples, const Stay& stay) = 0;
  // Makes the windows those of the next close to be answered. More may be added to them afterwards.
  virtual void advance_to(Time close) = 0;
  // The first later close at which the windows may differ, unless more is added.
  [[nodiscard]] virtual Time next_change() const = 0;

  // Returns whether the same windows would have no output at a later close.
  virtual bool answer(Time close) = 0;
  // No event is at hand, so whatever has been held back is to be done now.
  virtual void pause() = 0;
};

struct StreamPlan {
  std::vector<WindowClause> windows;
  std::vector<StreamInput> inputs;
  EventForm form;
  Time lateness = 0;
  bool has_other_blank_nodes = false;  // from which those of the streams must be kept apart
};

struct StreamCounts {
  std::uint64_t events = 0;  // the late ones included
  std::uint64_t triples = 0;
  std::uint64_t late = 0;
  Time most_late = 0;  // the lateness that would have admitted all
  std::uint64_t malformed = 0;
  std::uint64_t stray_triples = 0;
  std::vector<std::string> failures;  // of the inputs that broke off
};

// To the end of all inputs.
StreamCounts run_stream(const StreamPlan& plan, StreamTerms& terms, WindowObserver& observer,
                        Reporter& reporter);

}  // namespace lodgraph::query
