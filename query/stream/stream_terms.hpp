// The terms of an endless stream. Each remembers the latest event that had it, and its id is given out again
// once that has left every window.
#pragma once

#include <string>
#include <vector>

#include "query/stream/time.hpp"
#include "query/terms.hpp"
#include "runtime/free_numbers.hpp"
#include "runtime/number_table.hpp"

namespace lodgraph::query {

class StreamTerms final : public StoredTerms {
 public:
  // The terms of `lasting`, which may be null, keep their ids.
  explicit StreamTerms(const StoredTerms* lasting)
      : lasting_(lasting), first_(lasting == nullptr ? 0 : lasting->bound()) {}

  // It ends the views that `term` gave.
  TermId id_of(std::string_view term, std::uint64_t hash, Time time);
  // For ever.
  TermId id_of(std::string_view term) { return id_of(term, hash64(term), never); }
  // Finding a term reads three places, each found in the one before. So there are three stages to fetch them
  // ahead. An entry or a text may lie in two cache lines.
  void prefetch_cell(std::uint64_t hash) const { table_.prefetch(hash); }
  void prefetch_entry(std::uint64_t hash) const {
    const Entry* const entry = probable_entry(hash);
    if (entry == nullptr) return;
    prefetch(entry);
    prefetch(&entry->time);
  }
  void prefetch_text(std::uint64_t hash) const {
    const Entry* const entry = probable_entry(hash);
    if (entry == nullptr) return;
    prefetch(&text_[entry->offset]);
    prefetch(&text_[entry->offset + entry->size - 1]);
  }

  // Forgets the terms of the events up to this time, if there may be enough of them to pay for a pass over all.
  void forget_until(Time time);

  [[nodiscard]] bool is_literal(TermId id) const {
    return id < first_ ? lasting_->term(id).starts_with('"') : is_literal_[id - first_];
  }

  [[nodiscard]] TermId bound() const override { return first_ + entries_.size(); }
  [[nodiscard]] std::optional<TermId> find(std::string_view term) const override;
  [[nodiscard]] std::string_view term(TermId id) const override {
    return id < first_ ? lasting_->term(id) : text_of(entries_[id - first_]);
  }

 private:
  struct Entry {
    std::uint64_t offset = 0;
    std::uint32_t size = 0;  // 0 if it is free
    std::uint32_t hash = 0;
    Time time = 0;
  };

  [[nodiscard]] std::string_view text_of(const Entry& entry) const {
    return {text_.data() + entry.offset, entry.size};
  }
  [[nodiscard]] const Entry* probable_entry(std::uint64_t hash) const {
    const NumberTable::Number number =
        table_.find(hash, [](NumberTable::Number /*any*/) { return true; }).number;
    return number == NumberTable::none ? nullptr : &entries_[number];
  }
  NumberTable::Cell& cell_of(std::string_view term, std::uint64_t hash) const;

  const StoredTerms* lasting_;
  TermId first_;
  HugeVector<char> text_;
  HugeVector<char> spare_text_;
  HugeVector<Entry> entries_;
  std::vector<bool> is_literal_;  // so small that it stays in the cache
  FreeNumbers free_;
  mutable NumberTable table_;
  std::size_t text_kept_ = 0;  // by the last pass
};

}  // namespace lodgraph::query
