#include "cmd/connectivity/index.hpp"

#include "cmd/connectivity/index_hold.hpp"
#include "cmd/deadline.hpp"
#include "cmd/graph_source.hpp"
#include "cmd/slurm/cluster.hpp"
#include "cmd/stopwatch.hpp"
#include "cmd/typed_files.hpp"
#include "measures/connectivity/build.hpp"
#include "measures/connectivity/lookup.hpp"
#include "prepare/prepare.hpp"
#include "runtime/exchange.hpp"
#include "runtime/hash.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

using connectivity::Plan;

constexpr std::string_view index_prefix = "index-";
constexpr const char* task_count_name = "tasks";
constexpr std::size_t indexes_kept = 4;
constexpr std::uint64_t edges_per_slurm_task = 25'000'000;

// One that is named must have a graph. A sample would be the best partner of its original, so it must be named.
std::vector<Dataset> prepared_datasets(Workspace& workspace, const IndexOptions& options, Display& display) {
  const DatasetFilter& filter = options.datasets;
  std::vector<Dataset> datasets = workspace.select(filter);
  const std::size_t unprepared = std::erase_if(datasets, [&](const Dataset& dataset) {
    if (!filter.names.empty()) (void)workspace.open_graph(dataset);
    return !workspace.has_prepared_graph(dataset);
  });
  const std::size_t samples = std::erase_if(datasets, [&](const Dataset& dataset) {
    return filter.names.empty() && dataset.name != options.subject &&
           workspace.existing_catalog().resources(dataset).empty() &&
           PreparedGraph(workspace.open_graph(dataset)).provenance().is_of_sample();
  });
  if (samples != 0)
    display.note({},
                 fmt::format("leaving out {}, which must be named to take part", counted(samples, "sample")));
  if (datasets.empty()) fail("no dataset has a prepared graph; run `lodgraph prepare` first");
  if (unprepared != 0)
    display.note({}, fmt::format("leaving out {} without a prepared graph", counted(unprepared, "dataset")));
  std::ranges::sort(datasets, {}, &Dataset::name);
  return datasets;
}

// Without the files of links. The folder is named after the choice, and then after the state of what was
// chosen.
Plan plan_of(const IndexOptions& options, const Context& context) {
  Workspace workspace(context.settings.workspace);
  for (const std::string& name : options.without_links) workspace.known_dataset(name);
  Plan plan;
  plan.exact_literals = options.exact_literals;
  std::string choice = options.exact_literals ? "exact" : "plain";
  std::string state = std::to_string(connectivity::index_version);
  for (const Dataset& dataset : prepared_datasets(workspace, options, context.display)) {
    const bool gives_links = !std::ranges::contains(options.without_links, dataset.name);
    plan.add({dataset.name, fs::weakly_canonical(workspace.folder_of(dataset) / graph_file_name), true,
              gives_links});
    choice += fmt::format("{}{} {}", '\0', dataset.name, gives_links);
    state += plan.members.back().checksum;
  }
  for (const std::string& path : options.link_files) {
    if (!can_be_read_again({path, {}}))
      fail<UsageError>("--links takes a file or a folder, which '{}' is not", printable(path));
    choice += '\0' + fs::canonical(path).string();
    state += hash_of_inputs({{path, {}}});
  }
  plan.folder = fs::weakly_canonical(fs::absolute(context.settings.workspace)) / "connectivity" /
                fmt::format("{}{:016x}-{:016x}", index_prefix, hash64(choice), hash64(state));
  return plan;
}

// Those of an earlier state of the same choice, and those that have been unused the longest.
void remove_old_indexes(const fs::path& current) {
  const auto choice_of = [](const fs::path& folder) {
    return folder.native().substr(0, folder.native().rfind('-'));
  };
  std::vector<std::pair<fs::file_time_type, fs::path>> others;
  for (const fs::path& folder : std::vector<fs::path>(fs::directory_iterator(current.parent_path()), {})) {
    if (folder == current || !folder.filename().native().starts_with(index_prefix) ||
        !fs::exists(folder / task_count_name))
      continue;
    if (choice_of(folder) == choice_of(current)) {
      remove_index_unless_held(folder);
    } else {
      others.emplace_back(fs::last_write_time(folder / task_count_name), folder);
    }
  }
  std::ranges::sort(others, std::greater());
  for (std::size_t i = indexes_kept - 1; i < others.size(); ++i) remove_index_unless_held(others[i].second);
}

std::string with_checksum(std::size_t tasks) {
  return fmt::format("{} {:016x}", tasks, hash64(std::to_string(tasks)));
}

// Into how many tasks the index is divided. 0 if it has not been started, or if that is no longer known.
std::size_t task_count_of(const Plan& plan) {
  const fs::path path = plan.folder / task_count_name;
  const std::string text = fs::exists(path) ? File::open(path).read_rest() : "";
  const std::size_t tasks = std::strtoul(text.c_str(), nullptr, 10);
  return text == with_checksum(tasks) ? tasks : 0;
}

void discard_index(const Plan& plan, Display& display) {
  remove_index(plan.folder, [&] { display.note({}, "waiting for another command that uses this index"); });
}

void start_index(const Plan& plan, bool is_for_slurm) {
  create_folder(plan.folder);
  PendingFile count(plan.folder / task_count_name);
  count.file().write(
      with_checksum(is_for_slurm ? std::clamp<std::uint64_t>(plan.edges() / edges_per_slurm_task, 2, 256) : 1));
  count.publish();
  remove_old_indexes(plan.folder);
}

// Reads each into a graph of its own, on first need.
void add_link_files(Plan& plan, const std::vector<std::string>& paths, Display& display) {
  for (const std::string& path : paths) {
    const fs::path graph = plan.folder / fmt::format("link-file-{}.lodgraph", plan.members.size());
    if (!fs::exists(graph)) {
      DisplayReporter reporter(display, last_part_of(path));
      PendingFile pending(graph);
      prepare_graph(request_for(path), pending.file(), reporter);
      pending.publish();
    }
    plan.add({last_part_of(path), graph, false, true});
  }
}

void build_here(const Plan& plan, Display& display) {
  const Stopwatch stopwatch;
  const auto elapsed = [&] { return human_duration(stopwatch.seconds()); };
  DisplayReporter reporter(display, "connectivity");
  for (const connectivity::Step& step : missing_steps(plan)) {
    run_step(plan, step, reporter);
    display.debug("connectivity", fmt::format("{} ended at {}", name_of(step.phase), elapsed()));
  }
  reporter.note(fmt::format("indexed {} with {} in {}", counted(plan.datasets(), "dataset"),
                            counted(plan.edges(), "triple"), elapsed()));
}

ExitStatus build_on_slurm(const Plan& plan, const Context& context) {
  std::vector<Job> jobs;
  for (const connectivity::Step& step : missing_steps(plan)) {
    Job& job = jobs.emplace_back();
    job.name = fmt::format("{}, {} {}", plan.folder.filename().string().substr(0, index_prefix.size() + 8),
                           name_of(step.phase), step.task + 1);
    job.stage = static_cast<unsigned>(step.phase);
    job.indexing = {plan, step};
  }
  return run_batch(std::move(jobs), context, [](std::size_t /*index*/, const JobResult& /*result*/) {});
}

// One bad link can merge thousands.
void note_largest_group(const Plan& plan, Display& display) {
  const connectivity::Names names(plan);
  for (const connectivity::LargeGroup& group : largest_groups(plan, 1)) {
    display.note("connectivity", fmt::format("the largest group has {} equivalent IRIs, such as {}; `lodgraph "
                                             "connectivity groups` says whose links made it",
                                             with_commas(group.iris), excerpt(names.term(group.element))));
  }
}

bool has_index(Plan& plan) {
  const std::size_t tasks = task_count_of(plan);
  if (tasks == 0) return false;
  plan.tasks = tasks;
  std::error_code read_only;
  fs::last_write_time(plan.folder / task_count_name, fs::file_time_type::clock::now(), read_only);
  return missing_steps(plan).empty();
}

// `hold` is let go meanwhile, since the builder before this one may be waiting for it.
ExitStatus build_index(Plan& plan, File& hold, const IndexOptions& options, const Context& context) {
  hold = File();
  const bool is_for_slurm = context.settings.slurm.is_used;
  Workspace workspace(context.settings.workspace);
  catch_up_with_slurm(workspace, context);
  File lock = lock_folder(plan.folder.parent_path(), [&] {
    context.display.note({}, "waiting for another command that builds an index");
  });
  if (options.rebuilds || task_count_of(plan) == 0) discard_index(plan, context.display);
  hold = hold_index(plan.folder);
  if (task_count_of(plan) == 0) start_index(plan, is_for_slurm);
  add_link_files(plan, options.link_files, context.display);
  if (has_index(plan)) return ExitStatus::done;
  if (!is_for_slurm) {
    build_here(plan, context.display);
    return ExitStatus::done;
  }
  lock = File();
  return build_on_slurm(plan, context);
}

}  // namespace

void add_index_options(CLI::App& command, IndexOptions& options) {
  constexpr const char* group = "The index";
  add_filter_options(command, options.datasets);
  command.add_option("--links", options.link_files, "Also close the links in this RDF file; may be repeated")
      ->option_text("FILE")
      ->allow_extra_args(false)
      ->group(group);
  command.add_option("--without-links", options.without_links, "Ignore this dataset's links; may be repeated")
      ->option_text("NAME")
      ->allow_extra_args(false)
      ->group(group);
  command
      .add_flag("--exact-literals", options.exact_literals,
                "Tell literals apart by case, language and datatype")
      ->group(group);
  command.add_flag("--rebuild", options.rebuilds, "Build it again, even if it is up to date")->group(group);
}

ExitStatus with_index(const IndexOptions& options, const Context& context,
                      const std::function<void(const Plan&)>& use) {
  adopt_budget(budget_of(context.settings));
  Plan plan = plan_of(options, context);
  // Slurm's tasks each have their own, and the time in its queue does not count.
  const bool is_for_slurm = context.settings.slurm.is_used;
  std::jthread deadline =
      end_process_after(is_for_slurm ? 0 : context.settings.timeout_seconds, context.display);
  try {
    File hold = hold_index(plan.folder);
    if (has_index(plan) && !options.rebuilds) {
      add_link_files(plan, options.link_files, context.display);
    } else {
      const ExitStatus status =
          options.may_build ? build_index(plan, hold, options, context) : ExitStatus::done;
      if (!has_index(plan)) return status;
      note_largest_group(plan, context.display);
    }
    if (is_for_slurm) deadline = end_process_after(context.settings.timeout_seconds, context.display);
    use(plan);
  } catch (const DamagedExchange& damage) {
    discard_index(plan, context.display);
    fail("{}; the same command now builds the index again", damage.what());
  }
  return ExitStatus::done;
}

}  // namespace lodgraph
