#include "cmd/typed_files.hpp"

#include "cmd/options.hpp"
#include "runtime/text.hpp"

namespace lodgraph {

std::string label_of(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_text(const std::string& path) {
  std::error_code too_long;
  if (contains(path, "{") && !fs::exists(path, too_long))
    fail<UsageError>("a query is given as a file, or as - on standard input");
  return (path == "-" ? File::standard_input() : File::open(path)).read_rest();
}

ReadRequest request_for(const std::string& path) {
  ReadRequest request;
  request.name = dataset_name_of(path);
  request.sources = {{path, {}}};
  return request;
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
