#include "query/stream/stream_terms.hpp"

namespace lodgraph::query {

NumberTable::Cell& StreamTerms::cell_of(std::string_view term, std::uint64_t hash) const {
  return table_.find(hash, [&](NumberTable::Number number) { return text_of(entries_[number]) == term; });
}

std::optional<TermId> StreamTerms::find(std::string_view term) const {
  if (const NumberTable::Number number = cell_of(term, hash64(term)).number; number != NumberTable::none)
    return first_ + number;
  return lasting_ == nullptr ? std::nullopt : lasting_->find(term);
}

TermId StreamTerms::id_of(std::string_view term, std::uint64_t hash, Time time) {
  NumberTable::Cell& cell = cell_of(term, hash);
  if (cell.number != NumberTable::none) {
    entries_[cell.number].time = std::max(entries_[cell.number].time, time);
    return first_ + cell.number;
  }
  if (const std::optional<TermId> id = lasting_ == nullptr ? std::nullopt : lasting_->find(term)) return *id;
  const NumberTable::Number number = free_.take(entries_, "terms");
  entries_[number] = {text_.size(), static_cast<std::uint32_t>(term.size()), static_cast<std::uint32_t>(hash),
                      time};
  text_.append_range(term);
  if (number >= is_literal_.size()) is_literal_.resize(entries_.capacity());
  is_literal_[number] = term.starts_with('"');
  table_.fill(cell, number);
  return first_ + number;
}

void StreamTerms::forget_until(Time time) {
  constexpr std::size_t least_growth = std::size_t{1} << 14;
  constexpr std::size_t ahead = 16;
  // The pass also reads the free entries, of which a burst leaves many.
  if (text_.size() < text_kept_ + std::max(text_kept_, 2 * entries_.size()) + least_growth) return;
  spare_text_.clear();
  table_.clear();
  for (NumberTable::Number number = 0; number < entries_.size(); ++number) {
    if (number + ahead < entries_.size() && entries_[number + ahead].time > time)
      table_.prefetch(entries_[number + ahead].hash);
    Entry& entry = entries_[number];
    if (entry.size == 0 || entry.time <= time) {
      if (std::exchange(entry.size, 0) != 0) free_.release(number);
      continue;
    }
    const std::string_view text = text_of(entry);
    entry.offset = spare_text_.size();
    spare_text_.append_range(text);
    table_.fill(table_.find(entry.hash, [](NumberTable::Number /*other*/) { return false; }), number);
  }
  text_.swap(spare_text_);
  text_kept_ = text_.size();
}

}  // namespace lodgraph::query
