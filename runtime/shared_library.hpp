// A C library that is loaded when it is first needed, so that the commands which never call it start sooner.
#pragma once

#include <dlfcn.h>

#include "runtime/error.hpp"

namespace lodgraph {

// It stays loaded until the process ends.
class SharedLibrary {
 public:
  explicit SharedLibrary(const char* file) : handle_(checked(::dlopen(file, RTLD_LAZY))) {}

  template <class Function>
  [[nodiscard]] Function* find(const char* name) const {
    return reinterpret_cast<Function*>(checked(::dlsym(handle_, name)));
  }

 private:
  static void* checked(void* address) {
    if (address == nullptr) fail("cannot load a library: {}", ::dlerror());  // NOLINT(concurrency-mt-unsafe)
    return address;
  }

  void* handle_;
};

}  // namespace lodgraph

// In a struct that derives from SharedLibrary: the member `name`, which is the function `prefix_name`.
#define LODGRAPH_FUNCTION(prefix, name) \
  decltype(&prefix##_##name) name = find<decltype(prefix##_##name)>(#prefix "_" #name)  // NOLINT(*-parentheses)
