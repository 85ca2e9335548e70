#pragma once

#include <cstdint>
#include <string>

#include "prepare/rdf/statement_batch.hpp"
#include "runtime/function_ref.hpp"

namespace lodgraph {

class StreamHandler {
 public:
  // Lines are counted only if they are asked for, which must be during the call.
  using Line = FunctionRef<std::uint64_t()>;

  virtual ~StreamHandler() = default;
  virtual void take(const Quad& quad, Line line) = 0;
  // In TriG. A broken graph has had a fault, and may have swallowed statements that were meant to follow it.
  virtual void end_graph(bool is_broken) = 0;
  virtual void report(std::uint64_t line, const std::string& cause) = 0;
};

}  // namespace lodgraph
