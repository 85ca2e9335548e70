#include "cmd/wrappers.hpp"

#include <unistd.h>

#include <csignal>

#include "cmd/deadline.hpp"

namespace lodgraph {
namespace {

pid_t supervisor = 0;  // a worker may be a fork, with the same handler

extern "C" void say_interrupted(int signal) {
  constexpr char message[] = "\nlodgraph: interrupted; what is done is kept, and the same command carries on\n";
  [[maybe_unused]] const auto written =
      ::getpid() == supervisor ? ::write(STDERR_FILENO, message, sizeof message - 1) : 0;
  (void)std::signal(signal, SIG_DFL);
  (void)std::raise(signal);
}

}  // namespace

Command with_deadline(Command command) {
  return {command.flags, [run = std::move(command.run)](const Context& context) {
            const std::jthread deadline = end_process_after(context.settings.timeout_seconds, context.display);
            return run(context);
          }};
}

Command with_word_on_interrupt(Command command) {
  return {command.flags, [run = std::move(command.run)](const Context& context) {
            supervisor = ::getpid();
            if (std::signal(SIGINT, say_interrupted) == SIG_IGN) (void)std::signal(SIGINT, SIG_IGN);
            return run(context);
          }};
}

Command with_output_option(Command command) {
  const CLI::Option* const format = command.flags->get_option_no_throw("--format");
  if (format == nullptr || command.flags->get_option_no_throw("-o") != nullptr) return command;
  const auto path = std::make_shared<fs::path>();
  CLI::Option* const output = add_output_option(*command.flags, *path);
  for (CLI::Option* needed : format->get_needs()) output->needs(needed);
  return {command.flags, [path, run = std::move(command.run)](const Context& context) {
            ExitStatus status = ExitStatus::done;
            if (path->empty()) return run(context);
            write_output(*path, [&](const File& out) {
              if (::dup2(out.descriptor(), STDOUT_FILENO) < 0) fail_with_errno("write", out.name());
              status = run(context);
              if (status != ExitStatus::done && out.size() == 0)
                fail("{} is left as it was, since there is nothing to write", path->string());
            });
            return status;
          }};
}

}  // namespace lodgraph
