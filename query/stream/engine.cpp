#include "query/stream/engine.hpp"

#include <algorithm>

#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

constexpr std::uint64_t most_reported = 1000;  // of each kind of fault
// Of a longer row of closes without output, only the last is answered.
constexpr Time most_quiet_closes = 1000;
constexpr std::uint64_t unused_file_number = 1'000'000'000;

class Engine {
 public:
  Engine(const StreamPlan& plan, StreamTerms& terms, WindowObserver& observer, Reporter& reporter)
      : plan_(plan),
        terms_(terms),
        observer_(observer),
        reporter_(reporter),
        sources_(plan.inputs, plan.form, plan.has_other_blank_nodes ? unused_file_number : 0),
        inputs_(plan.inputs.size()) {
    for (std::size_t window = 0; window < plan.windows.size(); ++window) {
      const Schedule& schedule = plan.windows[window].schedule;
      longest_stay_ = std::max(longest_stay_, schedule.range + schedule.step);
      shortest_step_ = std::min(shortest_step_, schedule.step);
      for (std::size_t input = 0; input < inputs_.size(); ++input) {
        if (plan.inputs[input].stream == plan.windows[window].stream) inputs_[input].windows.push_back(window);
      }
    }
  }

  // Always the input that is furthest behind is read, so the result does not depend on which is faster.
  StreamCounts run() {
    while (true) {
      const auto slowest = std::ranges::min_element(inputs_, {}, &Cursor::clock);
      if (slowest->clock == never) break;
      answer_before(slowest->clock - plan_.lateness);
      read_from(*slowest, slowest - inputs_.begin());
    }
    answer_to_the_end();
    observer_.pause();
    return counts_;
  }

 private:
  struct Cursor {
    std::vector<std::size_t> windows;
    EventBatch batch;
    std::size_t next_part = 0;
    std::size_t next_term = 0;
    Time clock = long_ago;  // its latest event; `never` once it has ended
  };

  [[nodiscard]] Time first_close_from(Time time) const {
    Time first = never;
    for (const WindowClause& window : plan_.windows)
      first = std::min(first, window.schedule.first_close_from(time));
    return first;
  }

  [[nodiscard]] Time first_close_of(const Cursor& cursor, Time time) const {
    Time first = never;
    for (const std::size_t window : cursor.windows)
      first = std::min(first, plan_.windows[window].schedule.first_close_from(time));
    return first;
  }

  [[nodiscard]] Time last_close_until(Time time) const {
    Time last = long_ago;
    for (const WindowClause& window : plan_.windows)
      last = std::max(last, window.schedule.last_close_until(time));
    return last;
  }

  // An event first moves the clock, so that the closes before it are answered before any work is spent on it.
  void read_from(Cursor& cursor, std::size_t input) {
    if (cursor.next_part == cursor.batch.parts.size()) return take_batch(cursor, input);
    const EventPart& part = cursor.batch.parts[cursor.next_part];
    if (part.time > cursor.clock) {
      latest_ = std::max(latest_, cursor.clock = part.time);
      return;
    }
    const Time own_close = part.time < cursor.clock ? first_close_of(cursor, part.time) : never;
    const bool is_late = own_close < cursor.clock - plan_.lateness;
    counts_.events += part.is_first ? 1 : 0;
    if (is_late && part.is_first) note_late(cursor, part.time, own_close);
    if (!is_late) add(cursor, part);
    cursor.next_term = part.terms_end;
    ++cursor.next_part;
  }

  void take_batch(Cursor& cursor, std::size_t input) {
    std::optional<EventBatch> batch = sources_.next(input, [this] { observer_.pause(); });
    if (!batch) return void(cursor.clock = never);
    if (input == 0 && !batch->parts.empty() && !has_begun_) observer_.begin(batch->is_trig);
    cursor.batch = std::move(*batch);
    cursor.next_part = cursor.next_term = 0;
    counts_.triples += cursor.batch.triples;
    counts_.stray_triples += cursor.batch.stray_triples;
    for (const std::string& fault : cursor.batch.faults) {
      if (++counts_.malformed <= most_reported) reporter_.note("left out " + fault);
    }
    if (!cursor.batch.failure.empty()) counts_.failures.push_back(cursor.batch.failure);
    reporter_.progress({"streaming", counts_.triples, "triples", 0});
  }

  void note_late(Cursor& cursor, Time time, Time close) {
    counts_.most_late = std::max(counts_.most_late, cursor.clock - close);
    if (++counts_.late <= most_reported)
      reporter_.note(fmt::format("left out {} is late: it is of {}, after one of {}",
                                 cursor.batch.places[cursor.next_part], time_text(time),
                                 time_text(cursor.clock)));
  }

  void add(const Cursor& cursor, const EventPart& part) {
    constexpr std::size_t ahead = 6;  // whole triples, whose predicates are in the cache anyway
    if (!has_begun_ && first_close_from(part.time) >= cursor.clock - plan_.lateness)
      next_close_ = std::min(next_close_, first_close_from(part.time));
    const TripleTexts& texts = cursor.batch.terms;
    triples_.resize((part.terms_end - cursor.next_term) / 3);
    std::size_t index = cursor.next_term;
    for (Triple& triple : triples_) {
      for (TermId& term : triple) {
        if (&term != &triple[1] && index + 4 * ahead < texts.size()) {
          terms_.prefetch_cell(texts.hash(index + 4 * ahead));
          terms_.prefetch_entry(texts.hash(index + 2 * ahead));
          terms_.prefetch_text(texts.hash(index + ahead));
        }
        term = terms_.id_of(texts[index], texts.hash(index), part.time);
        ++index;
      }
    }
    for (const std::size_t window : cursor.windows) {
      const Stay stay = stay_in(plan_.windows[window].schedule, part.time);
      if (stay.enters < stay.leaves && !triples_.empty()) observer_.add(window, triples_, stay);
    }
  }

  void move_to(Time close) {
    observer_.advance_to(next_close_ = close);
    terms_.forget_until(close - longest_stay_);
  }

  void answer_before(Time limit) {
    while (next_close_ < limit) {
      if (!std::exchange(has_begun_, true)) move_to(next_close_);
      const bool is_quiet = observer_.answer(next_close_);
      const Time last_alike = last_close_until(std::min(observer_.next_change(), limit) - 1);
      const bool skips = is_quiet && (last_alike - next_close_) / shortest_step_ > most_quiet_closes;
      move_to(skips ? last_alike : first_close_from(next_close_ + 1));
    }
  }

  // Each window has its last close at or after the last event.
  void answer_to_the_end() {
    if (next_close_ == never) return;
    answer_before(first_close_from(latest_) + 1);
    std::set<Time> last_closes;
    for (const WindowClause& window : plan_.windows)
      last_closes.insert(window.schedule.first_close_from(latest_));
    for (const Time close : last_closes) {
      if (close < next_close_) continue;
      move_to(close);
      observer_.answer(close);
    }
  }

  const StreamPlan& plan_;
  StreamTerms& terms_;
  WindowObserver& observer_;
  Reporter& reporter_;
  EventSources sources_;
  std::vector<Cursor> inputs_;
  Time longest_stay_ = 0;
  Time shortest_step_ = never;

  Time latest_ = long_ago;
  Time next_close_ = never;
  bool has_begun_ = false;
  std::vector<Triple> triples_;
  StreamCounts counts_;
};

}  // namespace

StreamCounts run_stream(const StreamPlan& plan, StreamTerms& terms, WindowObserver& observer,
                        Reporter& reporter) {
  return Engine(plan, terms, observer, reporter).run();
}

}  // namespace lodgraph::query
