#include "cmd/wrong_usage.hpp"

#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

[[noreturn]] void refuse_option(const CLI::App& command, const std::string& word) {
  std::vector<std::string> candidates;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) candidates.push_back("--" + name);
  }
  fail<UsageError>("there is no option '{}' here{}", printable(word), did_you_mean(word, candidates));
}

[[noreturn]] void refuse_word(const CLI::App& command, const std::string& word) {
  std::vector<std::string> candidates;
  std::vector<std::string> inner;
  for (const CLI::App* other : command.get_subcommands({})) {
    if (!other->get_group().empty()) candidates.push_back(other->get_name());
    for (const CLI::App* below : other->get_subcommands({})) {
      if (below->get_name() == word) inner.push_back(other->get_name() + ' ' + word);
    }
  }
  if (candidates.empty())
    fail<UsageError>(
        "'{}' is one argument too many{}", printable(word),
        command.get_option_no_throw("--from-db") == nullptr ? "" : "; datasets are named after --from-db");
  fail<UsageError>("there is no command '{}'{}", printable(word),
                   did_you_mean(word, inner.empty() ? candidates : inner));
}

}  // namespace

const CLI::App& innermost_command(const CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  return chosen.empty() ? app : innermost_command(*chosen.front());
}

void refuse_command_line(const CLI::App& app, const CLI::ParseError& error) {
  for (const std::string& word : app.remaining(true)) {
    if (word == "--") continue;
    word.starts_with('-') ? refuse_option(innermost_command(app), word.substr(0, word.find('=')))
                          : refuse_word(innermost_command(app), word);
  }
  const std::string message = printable(error.what());
  fail<UsageError>("{}{}", message, message.ends_with('?') ? "" : "; see --help");
}

}  // namespace lodgraph
