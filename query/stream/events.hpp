#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "query/stream/time.hpp"
#include "runtime/byte_buffer.hpp"
#include "runtime/hash.hpp"

namespace lodgraph::query {

// The terms of triples, three at a time, each with its hash.
class TripleTexts {
 public:
  void add(std::string_view term) {
    text_.append(term);
    terms_.push_back({text_.size(), hash64(term)});
  }
  void truncate(std::size_t count) {
    text_.resize(start_of(count));
    terms_.resize(count);
  }
  // Takes out those after the first `count`. The result has room for as many as there were.
  TripleTexts split_off(std::size_t count) {
    if (count == 0) return std::exchange(*this, {});
    TripleTexts rest;
    rest.text_.room(text_.size() + text_.size() / 8);
    rest.terms_.reserve(size() + size() / 8);
    for (std::size_t index = count; index < size(); ++index) rest.add((*this)[index]);
    truncate(count);
    return rest;
  }

  [[nodiscard]] std::size_t size() const { return terms_.size(); }
  [[nodiscard]] std::size_t bytes() const { return text_.capacity() + sizeof(Term) * terms_.capacity(); }
  [[nodiscard]] std::uint64_t hash(std::size_t index) const { return terms_[index].hash; }
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    return {text_.view().data() + start_of(index), terms_[index].end - start_of(index)};
  }

 private:
  struct Term {
    std::size_t end;
    std::uint64_t hash;
  };

  [[nodiscard]] std::size_t start_of(std::size_t index) const { return index == 0 ? 0 : terms_[index - 1].end; }

  ByteBuffer text_;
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
