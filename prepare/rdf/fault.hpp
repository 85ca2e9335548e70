#pragma once

#include <cstdint>
#include <string>

#include "runtime/error.hpp"

namespace lodgraph {

// Limits far above real use, past which a file is refused in bounded time and memory.
constexpr std::size_t max_statement_size = std::size_t{256} << 20;
constexpr std::size_t max_nesting = 1000;

// Unwinds a parser to the place that knows the line. It never leaves prepare/rdf.
class SyntaxError : public Error {
 public:
  using Error::Error;
};

// The same for RDF that lodgraph cannot read yet. The message is the name of the format.
class UnsupportedSyntax : public SyntaxError {
 public:
  using SyntaxError::SyntaxError;
};

// What is wrong at one place of a block.
struct Fault {
  std::uint64_t line = 0;  // how many line ends of the block come before it
  std::string cause;
  bool is_unsupported = false;  // `cause` is then the name of a format

  [[nodiscard]] std::string message() const { return is_unsupported ? cause + " cannot be read yet" : cause; }
};

inline Fault fault_from(const SyntaxError& error, std::uint64_t line) {
  return {line, error.what(), dynamic_cast<const UnsupportedSyntax*>(&error) != nullptr};
}

}  // namespace lodgraph
