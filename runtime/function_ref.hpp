#pragma once

#include <concepts>
#include <type_traits>

namespace lodgraph {

template <class Signature>
class FunctionRef;

// A callable that it does not own. Unlike std::function it never allocates, so an inner loop can make one.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class Callable>
    requires(!std::same_as<Callable, FunctionRef>)
  FunctionRef(const Callable& callable)  // NOLINT(*-explicit-*)
      : callable_(&callable), call_([](const void* self, Args... args) -> Result {
          return (*static_cast<const Callable*>(self))(args...);
        }) {}

  Result operator()(Args... args) const { return call_(callable_, args...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Args...);
};

}  // namespace lodgraph
