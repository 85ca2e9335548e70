// Pairs each named graph with the default-graph triple, just before or after it, that gives its time.
#pragma once

#include <optional>
#include <set>

#include "prepare/rdf/stream_parser.hpp"
#include "query/stream/events.hpp"

namespace lodgraph::query {

struct EventForm {
  std::string time_predicate;
  std::optional<std::set<std::string, std::less<>>> predicates;  // the triples to keep; nothing: all
};

class EventAssembler : public StreamHandler {
 public:
  // `label` names the input in messages. A time of `document`, which is <> there, is that of no event.
  // `latest` is the time that the stream has reached in its earlier files.
  EventAssembler(const EventForm& form, std::string label, std::string document, Time latest)
      : form_(form), label_(std::move(label)), document_(std::move(document)), latest_(latest) {}

  void take(const Quad& quad, Line line) override;
  void end_graph(bool is_broken) override;
  void report(std::uint64_t line, const std::string& cause) override;

  // At the end of the input.
  void finish() { leave_graph(); }
  // All that is certain. An open graph of TriG is not, since it may yet turn out to be broken.
  EventBatch take_batch(bool is_trig);
  [[nodiscard]] Time latest() const { return latest_; }

 private:
  struct Stamp {
    std::string graph;
    std::optional<Time> time;  // nothing if it was malformed
    bool is_used = false;      // by a graph that came before it
    bool has_had_graph = false;
  };

  void note_fault(std::uint64_t line, const std::string& cause);
  void take_time(std::string_view graph, std::string_view literal, Line line);
  void enter_graph(std::string_view name, Line line);
  void leave_graph();
  void pass_on_triples();
  void drop_triples();
  [[nodiscard]] bool is_wanted(std::string_view predicate);

  const EventForm& form_;
  std::string label_;
  std::string document_;
  EventBatch batch_;
  Time latest_;
  bool has_closed_graph_ = false;
  Stamp stamp_;  // the latest

  std::string graph_;  // whose triples are held; empty if none
  bool is_timed_ = false;
  bool is_open_ = false;  // no brace has closed it
  std::uint64_t graph_line_ = 0;
  std::size_t certain_terms_ = 0;  // of the batch; the held ones follow
  std::uint64_t held_triples_ = 0;
  // A subject and an object of the time predicate: the latest within any graph, and within a broken one.
  std::pair<std::string, std::string> inner_time_;
  std::pair<std::string, std::string> swallowed_time_;

  std::string last_predicate_;
  bool is_last_wanted_ = false;
};

}  // namespace lodgraph::query
