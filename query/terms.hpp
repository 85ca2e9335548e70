#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "query/triple_source.hpp"
#include "runtime/tally.hpp"

namespace lodgraph::query {

// Terms that have their ids already, all below `bound`.
class StoredTerms {
 public:
  virtual ~StoredTerms() = default;
  [[nodiscard]] virtual TermId bound() const = 0;
  [[nodiscard]] virtual std::optional<TermId> find(std::string_view term) const = 0;
  [[nodiscard]] virtual std::string_view term(TermId id) const = 0;
};

// The ids of one evaluation: the stored ones, and after them any other term that it meets. Terms are in the
// spelling of prepare/rdf/terms.hpp.
class Terms {
 public:
  Terms() = default;
  explicit Terms(const StoredTerms& stored) : stored_(&stored), first_(stored.bound()) {}

  TermId id_of(std::string_view term) {
    if (const auto known = ids_.find(term); known != ids_.end()) return known->second;
    if (const std::optional<TermId> id = stored_ == nullptr ? std::nullopt : stored_->find(term)) return *id;
    const TermId id = first_ + others_.size();
    ids_.emplace(others_.emplace_back(term), id);
    return id;
  }
  std::string_view operator[](TermId id) const {
    return id < first_ ? stored_->term(id) : others_[id - first_];
  }

  // Whether no Scope will give it to another term.
  [[nodiscard]] bool is_lasting(TermId id) const { return id < first_ + kept_; }

  // Forgets the terms that are new since it began, so that computing a value for each row takes no memory.
  class Scope {
   public:
    explicit Scope(Terms& terms) : terms_(terms), begin_(terms.others_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { terms_.shrink_to(std::max(begin_, terms_.kept_)); }

   private:
    Terms& terms_;
    std::size_t begin_;
  };
  // Whatever stores an id for longer than the Scope in which it came must pass it through here.
  TermId kept(TermId id) {
    if (id != unbound && id >= first_) kept_ = std::max<std::size_t>(kept_, id - first_ + 1);
    return id;
  }
  std::span<const TermId> kept(std::span<const TermId> ids) {
    for (const TermId id : ids) kept(id);
    return ids;
  }

 private:
  void shrink_to(std::size_t size) {
    for (; others_.size() > size; others_.pop_back()) ids_.erase(others_.back());
  }

  const StoredTerms* stored_ = nullptr;
  TermId first_ = 0;
  std::deque<std::string> others_;
  std::size_t kept_ = 0;  // so many of them stay
  HashMap<std::string_view, TermId> ids_;
};

}  // namespace lodgraph::query
