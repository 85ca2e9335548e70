#pragma once

#include <deque>
#include <optional>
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
  explicit Terms(const StoredTerms& stored) : stored_(stored), first_(stored.bound()) {}

  TermId id_of(std::string_view term) {
    if (const auto known = ids_.find(term); known != ids_.end()) return known->second;
    if (const std::optional<TermId> id = stored_.find(term)) return *id;
    const TermId id = first_ + others_.size();
    ids_.emplace(others_.emplace_back(term), id);
    return id;
  }
  std::string_view operator[](TermId id) const { return id < first_ ? stored_.term(id) : others_[id - first_]; }

 private:
  const StoredTerms& stored_;
  TermId first_;
  std::deque<std::string> others_;
  HashMap<std::string_view, TermId> ids_;
};

}  // namespace lodgraph::query
