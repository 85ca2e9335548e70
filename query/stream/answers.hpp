// The answers of a continuous query. They are kept as text, since the ids of their terms do not last.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "query/evaluate/rows.hpp"
#include "query/results.hpp"
#include "query/stream/stream_query.hpp"

namespace lodgraph::query {

// Rows or triples: a line each, with a tab after each term. An unbound one is empty.
class Answer {
 public:
  void add(Row row, const Terms& terms);
  [[nodiscard]] bool empty() const { return text_.empty(); }
  // Each row of the other takes away one copy of itself.
  [[nodiscard]] Answer without(const Answer& other) const;
  void for_each_row(FunctionRef<void(std::span<const std::string_view>)> visit) const;

 private:
  std::string text_;
};

// SELECT gives rows that start with the time, and CONSTRUCT one event for each close.
class AnswerWriter {
 public:
  AnswerWriter(const StreamQuery& query, ResultFormat format, std::string time_predicate,
               std::function<void(std::string_view)> out);

  void set_trig(bool is_trig) { is_trig_ = is_trig; }
  // It may hold the text back, while closes follow each other faster than anybody could read them.
  void write(Time close, const Answer& answer);
  void flush();

 private:
  void append_event(const std::string& time, const Answer& answer);
  void append_row(const std::string& time, std::span<const std::string_view> terms);
  void append_table(const std::string& time, const Answer& answer);

  const StreamQuery& query_;
  ResultFormat format_;
  std::string time_predicate_;
  std::function<void(std::string_view)> out_;
  std::vector<std::string> names_{"time"};
  std::vector<std::size_t> widths_;
  bool is_trig_ = true;
  std::string text_;
  std::chrono::steady_clock::time_point flushed_;
};

}  // namespace lodgraph::query
