#pragma once

#include "query/evaluate/rows.hpp"
#include "query/sparql/algebra.hpp"
#include "query/terms.hpp"

namespace lodgraph::query {

// The rows of a query with ORDER BY. Those that cannot be within its LIMIT are dropped on the way.
class OrderedRows {
 public:
  OrderedRows(const Select& select, const Terms& terms);

  // The values of the projection, followed by those of the keys.
  void add(Row row);
  // Without the keys. Rows with equal keys stay in the order in which they came.
  [[nodiscard]] bool for_each(OnRow visit) const;

 private:
  [[nodiscard]] std::vector<std::size_t> order() const;

  const Select& select_;
  const Terms& terms_;
  std::size_t needed_ = SIZE_MAX;
  Rows rows_;
};

}  // namespace lodgraph::query
