#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "query/stream/time.hpp"
#include "runtime/hash.hpp"

namespace lodgraph::query {

// The terms of triples, three at a time, each with its hash.
class TripleTexts {
 public:
  void add(std::string_view term) {
    text_ += term;
    terms_.push_back({text_.size(), hash64(term)});
  }
  void append(const TripleTexts& other) {
    for (const Term& term : other.terms_) terms_.push_back({text_.size() + term.end, term.hash});
    text_ += other.text_;
  }
  void clear() {
    text_.clear();
    terms_.clear();
  }

  [[nodiscard]] std::size_t size() const { return terms_.size(); }
  [[nodiscard]] std::size_t bytes() const { return text_.capacity() + sizeof(Term) * terms_.capacity(); }
  [[nodiscard]] std::uint64_t hash(std::size_t index) const { return terms_[index].hash; }
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : terms_[index - 1].end;
    return {text_.data() + begin, terms_[index].end - begin};
  }

 private:
  struct Term {
    std::size_t end;
    std::uint64_t hash;
  };

  std::string text_;
  std::vector<Term> terms_;
};

// An event may come in parts, so that its time counts as soon as it is known.
struct EventPart {
  Time time = 0;
  std::size_t terms_end = 0;
  bool is_first = false;
};

// What one read of a stream gave.
struct EventBatch {
  std::vector<EventPart> parts;
  TripleTexts terms;
  std::uint64_t triples = 0;        // of its events, those that are not wanted included
  std::uint64_t stray_triples = 0;  // in the default graph, and no event's time
  std::vector<std::string> faults;
  std::map<std::size_t, std::string> places;  // by part, of the events that come after a later one
  bool is_trig = false;
  std::string failure;  // which ends the stream

  [[nodiscard]] std::uint64_t bytes() const {
    return sizeof *this + terms.bytes() + sizeof(EventPart) * parts.capacity();
  }
};

}  // namespace lodgraph::query
