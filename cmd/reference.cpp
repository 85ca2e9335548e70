// `lodgraph reference man|bash`, which the build runs: the man page and the completion, from the flags
// themselves.
#include "cmd/commands.hpp"
#include "measures/features.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

using CommandPath = std::pair<std::string, const CLI::App*>;

void list_commands(const std::string& path, const CLI::App& command, std::vector<CommandPath>& commands) {
  commands.emplace_back(path, &command);
  for (const CLI::App* inner : command.get_subcommands({})) {
    if (!inner->get_group().empty()) list_commands(path + ' ' + inner->get_name(), *inner, commands);
  }
}

std::string as_roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text)
    escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '\n' ? "\n\\&" : std::string(1, c);
  return escaped;
}

std::string man_options(const CLI::App& command, bool shared) {
  std::string text;
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_group().empty() || option == command.get_help_ptr() ||
        (option->get_group() == shared_group) != shared)
      continue;
    const std::string value = option->get_option_text().empty() && option->get_type_size() != 0
                                  ? option->get_type_name()
                                  : option->get_option_text();
    text +=
        fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", as_roff(option->get_name(option->get_positional(), true)),
                    as_roff(value.substr(value.starts_with(':') ? 1 : 0)), as_roff(option->get_description()));
  }
  return text;
}

std::string man_page(const std::vector<CommandPath>& commands) {
  const CLI::App& app = *commands.front().second;
  std::string page = fmt::format(
      ".TH LODGRAPH 1 \"\" \"lodgraph {}\"\n.SH NAME\nlodgraph \\- {}\n.SH SYNOPSIS\n\\fBlodgraph\\fR COMMAND "
      "[OPTIONS]\n"
      ".SH OPTIONS OF EVERY COMMAND\n{}.SH COMMANDS\n",
      LODGRAPH_VERSION, app.get_description(), man_options(app, true));
  for (const auto& [path, command] : std::span(commands).subspan(1)) {
    page += fmt::format(".SS {}\n{}\n{}.PP\n.nf\n{}\n.fi\n", path, as_roff(command->get_description()),
                        man_options(*command, false), as_roff(command->get_footer()));
  }
  return page +
         ".SH EXIT STATUS\n0 if all was done, 1 if something failed and the rest was finished, 2 for wrong "
         "usage.\n"
         ".SH SEE ALSO\nThe manual in share/doc/lodgraph/docs.\n";
}

// Its own, and then the shared ones, which the outermost command is sure to have.
std::vector<const CLI::Option*> options_of(const CLI::App& command, const CLI::App& outermost) {
  const auto is_shared = [](const CLI::Option* option) { return option->get_group() == shared_group; };
  std::vector<const CLI::Option*> options = command.get_options(std::not_fn(is_shared));
  options.append_range(outermost.get_options(is_shared));
  return options;
}

// Where no word of ours fits, bash falls back on file names.
std::string bash_completion(const std::vector<CommandPath>& commands) {
  std::string paths;
  std::string cases;
  for (const auto& [path, command] : commands) {
    std::vector<std::string> inner;
    std::vector<std::string> flags;
    std::string values;
    for (const auto& [other_path, other] : commands) {
      if (other->get_parent() == command) inner.push_back(other->get_name());
    }
    for (const CLI::Option* option : options_of(*command, *commands.front().second)) {
      if (option->get_group().empty() || option->get_lnames().empty()) continue;
      const std::string& flag = flags.emplace_back("--" + option->get_lnames().front());
      std::string choices = flag.ends_with("features") ? "core all " + CLI::detail::join(feature_names(), " ")
                                                       : option->get_type_name();
      const bool has_choices = flag.ends_with("features") || choices.contains('|');
      choices.erase(0, choices.find(':') + 1);
      std::ranges::replace(choices, '|', ' ');
      if (has_choices) values += fmt::format("[[ $3 == {} ]] && words='{}'; ", flag, choices);
    }
    paths += fmt::format("{}'{}'", paths.empty() ? "" : "|", path);
    cases += fmt::format("    '{}') words='{}' flags='{}'; {};;\n", path, CLI::detail::join(inner, " "),
                         CLI::detail::join(flags, " "), values);
  }
  return fmt::format(R"(_lodgraph() {{
  local command=lodgraph word words flags
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$command $word" in {}) command="$command $word";; esac
  done
  case $command in
{}  esac
  [[ $2 == -* ]] && words=$flags
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _lodgraph lodgraph
)",
                     paths, cases);
}

}  // namespace

Command add_reference_command(CLI::App& app) {
  const auto form = std::make_shared<std::string>();
  CLI::App& command = *app.add_subcommand("reference", "Print the man page or the bash completion")->group("");
  command.add_option("FORM", *form)->required()->transform(one_of({"man", "bash"}));
  return {&command, [form, &app](const Context& /*context*/) {
            std::vector<CommandPath> commands;
            list_commands("lodgraph", app, commands);
            File::standard_output().write(*form == "man" ? man_page(commands) : bash_completion(commands));
            return ExitStatus::done;
          }};
}

}  // namespace lodgraph
