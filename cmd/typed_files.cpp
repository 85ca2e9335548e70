#include "cmd/typed_files.hpp"

#include "prepare/unpack/packaging.hpp"
#include "runtime/text.hpp"
#include "runtime/url.hpp"

namespace lodgraph {

std::string dataset_name_of(const std::string& source) {
  if (source == "-") return "stdin";
  const std::string file_name = name_of(is_network_url(source) ? Source{{}, source} : Source{source, {}});
  std::string_view name = file_name;
  while (has_packaging_extension(name)) name = without_extension(name);
  const std::string extension = extension_of(name);
  if (syntax_called(extension) || extension == "owl" || extension == "xml") name = without_extension(name);
  return std::string(name);
}

std::string label_of(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_text(const std::string& path) {
  std::error_code too_long;
  if (path.contains('{') && !fs::exists(path, too_long))
    fail<UsageError>("a query is given as a file, or as - on standard input");
  return (path == "-" ? File::standard_input() : File::open(path)).read_rest();
}

ReadRequest request_for(const std::string& path, ReadRequest options) {
  options.name = dataset_name_of(path);
  options.sources = {{path, {}}};
  return options;
}

// An IRI may have an equals sign, and so may a path.
NamedFile split_named_file(const std::string& typed, std::string_view flag, const Prefixes& prefixes) {
  const auto exists = [](const std::string& path) {
    std::error_code too_long;
    return path == "-" || fs::exists(path, too_long);
  };
  if (exists(typed)) return {{}, typed};
  for (std::size_t equals = typed.find('='); equals != std::string::npos;
       equals = typed.find('=', equals + 1)) {
    if (exists(typed.substr(equals + 1)))
      return {term_of_typed_iri(typed.substr(0, equals), prefixes), typed.substr(equals + 1)};
  }
  fail<UsageError>("{}: '{}' names no file", flag, printable(typed));
}

}  // namespace lodgraph
