#pragma once

#include <functional>
#include <string_view>

#include "query/evaluate/evaluator.hpp"

namespace lodgraph::query {

// All but the first are the W3C's.
enum class ResultFormat { table, csv, tsv, json };
ResultFormat result_format(std::string_view name);

// Evaluates the query, passes its results on a piece at a time, and returns their number. Those of CONSTRUCT
// are N-Triples in any format.
std::uint64_t write_results(const Query& query, const Graphs& graphs, Terms& terms, ResultFormat format,
                            const std::function<void(std::string_view)>& write);

}  // namespace lodgraph::query
