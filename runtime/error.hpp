#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <new>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <utility>

namespace lodgraph {

// A failure whose message is complete enough to show to the user.
class Error : public std::runtime_error {
 public:
  // `cause` is a literal of a few words, by which a batch groups its failures.
  explicit Error(const std::string& message, const char* cause = "other")
      : std::runtime_error(message), cause_(cause) {}
  [[nodiscard]] const char* cause() const { return cause_; }

 private:
  const char* cause_;
};

// A system call failed on this machine.
class SystemError : public Error {
 public:
  using Error::Error;
};

// The command line asks for something that does not exist or makes no sense.
class UsageError : public Error {
 public:
  using Error::Error;
};

template <class Exception = Error, class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Exception(fmt::format(format, std::forward<Args>(args)...));
}

// Reports the system call that has just failed: "cannot open a.nt: No such file or directory".
[[noreturn]] inline void fail_with_errno(std::string_view verb, std::string_view object) {
  const int code = errno;
  throw SystemError(fmt::format("cannot {} {}: {}", verb, object, std::generic_category().message(code)),
                    code == ENOSPC || code == EDQUOT ? "disk full" : "file error");
}

constexpr const char* out_of_memory = "out of memory";  // as a cause

// The message for any exception.
inline const char* explain(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory; --memory sets the budget"
                                                                : error.what();
}

inline const char* cause_of(const std::exception& error) {
  if (const auto* ours = dynamic_cast<const Error*>(&error)) return ours->cause();
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? out_of_memory : "other";
}

}  // namespace lodgraph
