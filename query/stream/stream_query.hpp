// A parsed RSP-QL query.
#pragma once

#include "query/sparql/parse.hpp"
#include "query/stream/axioms.hpp"
#include "query/stream/time.hpp"

namespace lodgraph::query {

// Of an answer, all rows, those that are new, or those of the answer before that are gone.
enum class StreamOperator { rstream, istream, dstream };

struct WindowClause {
  std::string name;  // terms
  std::string stream;
  Schedule schedule;
};

struct StreamQuery {
  std::string name;  // an IRI
  StreamOperator stream_operator = StreamOperator::rstream;
  std::vector<WindowClause> windows;
  bool has_window_pattern = false;
  Axioms axioms;
  Query query;
};

// What docs/streams.md states. Anything else is an Error with its line and column.
StreamQuery parse_stream_query(const QueryText& source);

}  // namespace lodgraph::query
