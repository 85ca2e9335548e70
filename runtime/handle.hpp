#pragma once

#include <memory>

namespace lodgraph {

template <auto Release>
struct Releaser {
  void operator()(auto* pointer) const { Release(pointer); }
};

// Owns an object of a C library: Handle<archive, archive_read_free>.
template <class T, auto Release>
using Handle = std::unique_ptr<T, Releaser<Release>>;

}  // namespace lodgraph
