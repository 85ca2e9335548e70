#pragma once

namespace lodgraph {

// Products such as n m pass 2^64 on the largest graphs, and their differences must be exact.
__extension__ using WideCount = __int128;

inline double quotient(WideCount numerator, WideCount denominator) {
  return static_cast<double>(numerator) / static_cast<double>(denominator);
}

}  // namespace lodgraph
