#pragma once

namespace lodgraph {

// GCC takes a function that only prefetches for one without effect, and drops the calls to it. The empty
// statement is an effect.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

}  // namespace lodgraph
