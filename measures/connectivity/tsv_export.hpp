// The index as tables of tab-separated values. docs/connectivity-export.md describes them.
#pragma once

#include <span>
#include <string_view>

#include "measures/connectivity/names.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph::connectivity {

struct TsvRequest {
  const Plan& plan;
  const Names& names;
  bool shared_only;  // only what two datasets or more hold
  const File& out;
  Reporter& reporter;
};

struct TsvTable {
  std::string_view name;
  std::string_view header;
  void (*write_rows)(const TsvRequest&);
};

std::span<const TsvTable> tsv_tables();

// For the table above.
enum class TripleTable { by_triple, by_dataset, by_entity };
void write_triple_rows(const TsvRequest& request, TripleTable table);

}  // namespace lodgraph::connectivity
