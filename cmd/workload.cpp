#include <set>

#include "cmd/queried_graph.hpp"
#include "prepare/unpack/packaging.hpp"
#include "query/workload/instances.hpp"
#include "runtime/csv_text.hpp"
#include "runtime/pending_file.hpp"

namespace lodgraph {
namespace {

constexpr const char* workload_examples = R"(Examples:
  lodgraph workload core -o queries --per-shape 5
  lodgraph workload core -o queries --shape mine.rq --shape star-wide --seed 7
  lodgraph workload --list-shapes)";

constexpr std::string_view instance_signature = "# Written by lodgraph workload.\n";
constexpr std::string_view manifest_header = "file,shape,family,answers\n";

struct WorkloadOptions {
  std::string name;
  fs::path folder;
  std::vector<std::string> shapes;
  query::InstanceRequest request;
  bool lists_shapes = false;
};

query::Shape own_shape(const std::string& path, const std::vector<query::Shape>& built_in) {
  if (fs::exists(path))
    return {std::string(without_extension(last_part_of(path))), "own", File::open(path).read_rest()};
  std::set<std::string> names;
  for (const query::Shape& shape : built_in) names.insert({shape.name, shape.family});
  fail<UsageError>("--shape: '{}' is no file, shape or family{}", printable(path),
                   did_you_mean(path, {names.begin(), names.end()}));
}

// Each is a file, a built-in shape or a family.
std::vector<query::Shape> chosen_shapes(const std::vector<std::string>& typed) {
  std::vector<query::Shape> built_in = query::built_in_shapes();
  if (typed.empty()) return built_in;
  std::vector<query::Shape> shapes;
  for (const std::string& word : typed) {
    const std::size_t before = shapes.size();
    std::ranges::copy_if(built_in, std::back_inserter(shapes),
                         [&](const query::Shape& shape) { return word == shape.name || word == shape.family; });
    if (shapes.size() == before) shapes.push_back(own_shape(word, built_in));
  }
  std::set<std::string> names;
  for (const query::Shape& shape : shapes) {
    if (!names.insert(shape.name).second) fail<UsageError>("two shapes are called '{}'", printable(shape.name));
  }
  return shapes;
}

std::string describe_lack(const query::Instances& instances, const query::InstanceRequest& request) {
  if (instances.too_large != 0)
    return fmt::format("the other matches have more than {} or cost too much; --max-answers allows more",
                       counted(request.most_answers, "answer"));
  return instances.found.empty() ? "the graph seems to lack this shape" : "the search found no other";
}

// The queries of an earlier workload go, so that the folder is what its manifest says.
void publish_workload(const fs::path& folder, const std::map<std::string, std::string>& files) {
  create_folder(folder);
  for (const auto& [name, text] : files)
    require_replaceable(folder / name, name.ends_with(".rq") ? instance_signature : manifest_header);
  const fs::path manifest = folder / "manifest.csv";
  const std::string earlier = fs::exists(manifest) ? File::open(manifest).read_rest() : "";
  constexpr std::size_t page = 4096;
  std::uint64_t size = 0;
  for (const auto& [name, text] : files) size += text.size() + page;
  require_free_disk(folder, size, "the workload");
  for (const auto& [name, text] : files) {
    if (folder / name != manifest) publish_small_file(folder / name, text);
  }
  for (const fs::path& path : std::vector<fs::path>(fs::directory_iterator(folder), {})) {
    std::string line_start = "\n";
    append_csv_text(line_start, path.filename().native());
    if (earlier.contains(line_start + ',') && !files.contains(path.filename()) &&
        starts_with_signature(path, instance_signature))
      fs::remove(path);
  }
  publish_small_file(manifest, files.at(manifest.filename()));
}

ExitStatus write_workload(const WorkloadOptions& options, const Context& context) {
  const std::vector<query::Shape> shapes = chosen_shapes(options.shapes);
  if (options.lists_shapes) {
    for (const query::Shape& shape : shapes)
      File::standard_output().write(fmt::format("# {}\n{}\n", shape.name, shape.text));
    return ExitStatus::done;
  }
  if (options.name.empty() || options.folder.empty())
    fail<UsageError>("`workload` needs a dataset's NAME and -o FOLDER");
  adopt_budget(budget_of(context.settings));
  const QueriedGraph graph(options.name, context);
  const auto found = map_ranges(
      shapes.size(),
      [&](std::size_t shape, std::size_t /*end*/) {
        return find_instances(graph.get(), shapes[shape], options.request);
      },
      1);

  std::map<std::string, std::string> files;
  std::string manifest(manifest_header);
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const query::Shape& shape = shapes[index];
    for (const query::Instance& instance : found[index].found) {
      const std::string name = fmt::format("{}-{}.rq", shape.name, &instance - found[index].found.data() + 1);
      files[name] = std::string(instance_signature) + instance.text;
      append_csv_text(manifest, name);
      append_csv_text(manifest += ',', shape.name);
      manifest += fmt::format(",{},{}\n", shape.family, instance.answers);
    }
    if (found[index].found.size() < options.request.count)
      context.display.note(shape.name, fmt::format("{}: {}", counted(found[index].found.size(), "instance"),
                                                   describe_lack(found[index], options.request)));
  }
  const std::size_t count = files.size();
  if (count == 0) fail("{} has none of the shapes", options.name);
  files["manifest.csv"] = manifest;
  publish_workload(options.folder, files);
  context.display.note(options.name, fmt::format("wrote {} and manifest.csv to {}",
                                                 counted(count, "query file"), options.folder.string()));
  return ExitStatus::done;
}

}  // namespace

Command add_workload_command(CLI::App& app) {
  const auto options = std::make_shared<WorkloadOptions>();
  CLI::App& command = *app.add_subcommand("workload", "Turn query shapes into real queries for a dataset")
                           ->footer(workload_examples);
  command.add_option("NAME", options->name, "The dataset")->type_name("");
  command.add_option("-o,--output", options->folder, "For the queries and their manifest")
      ->option_text("FOLDER");
  command
      .add_option("--shape", options->shapes,
                  "Your own file, a built-in shape or a family; may be repeated (default: all 20)")
      ->option_text("SHAPE")
      ->allow_extra_args(false);
  add_count_option(command, "--per-shape", options->request.count, "Different instances of each (default: 1)");
  add_count_option(command, "--max-answers", options->request.most_answers,
                   "Pass over an instance with more (default: 100000)");
  add_seed_option(command, options->request.seed);
  command.add_flag("--list-shapes", options->lists_shapes, "Only print the shapes");
  return {&command, [options](const Context& context) { return write_workload(*options, context); }};
}

}  // namespace lodgraph
