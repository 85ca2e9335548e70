#include "cmd/stream_inputs.hpp"

#include "cmd/typed_files.hpp"
#include "runtime/text.hpp"

namespace lodgraph {

std::vector<query::StreamInput> bind_inputs(const std::vector<std::string>& typed,
                                            const std::vector<query::WindowClause>& windows,
                                            const Prefixes& prefixes) {
  std::set<std::string> streams;
  for (const query::WindowClause& window : windows) streams.insert(window.stream);
  std::set<std::string> unbound = streams;
  std::vector<query::StreamInput> inputs;
  for (const std::string& one : typed.empty() ? std::vector<std::string>{"-"} : typed) {
    const auto [stream, path] = split_named_file(one, "--input", prefixes);
    if (!stream.empty() && !streams.contains(stream) && !streams.contains(""))
      fail<UsageError>("no window is on the stream {}{}", stream,
                       did_you_mean(stream, {streams.begin(), streams.end()}));
    unbound.erase(stream);
    inputs.push_back({streams.size() == 1 ? *streams.begin() : stream, path});
  }
  const std::string rest = unbound.size() == 1 ? *unbound.begin() : "";
  for (query::StreamInput& input : streams.size() == 1 ? std::span<query::StreamInput>() : inputs) {
    if (!input.stream.empty()) continue;
    if (rest.empty())
      fail<UsageError>("the query has several streams, so say whose '{}' is: --input IRI=FILE",
                       printable(input.path));
    unbound.erase(input.stream = rest);
  }
  if (streams.size() > 1 && !unbound.empty())
    fail<UsageError>("the stream {} has no --input", *unbound.begin());
  if (std::ranges::count(inputs, "-", &query::StreamInput::path) > 1)
    fail<UsageError>("standard input can be read only once");
  return inputs;
}

ExitStatus sum_up(const query::StreamCounts& counts, const query::StreamPlan& plan, Display& display) {
  display.note(
      {}, fmt::format("read {} with {}", counted(counts.events, "event"), counted(counts.triples, "triple")));
  if (counts.late != 0)
    display.note({}, fmt::format("left out {}; --lateness PT{}S admits all", counted(counts.late, "late event"),
                                 (counts.most_late + 999'999) / 1'000'000));
  if (counts.malformed != 0) display.note({}, "left out " + counted(counts.malformed, "malformed event"));
  if (counts.stray_triples != 0)
    display.note({}, fmt::format("ignored {} outside the events", counted(counts.stray_triples, "triple")));
  for (const std::string& failure : counts.failures) display.error({}, failure);
  if (counts.events == 0 && counts.malformed + counts.stray_triples != 0)
    fail("there is no event: a named graph, with its {} in the default graph; --time-predicate names another",
         abbreviated(plan.form.time_predicate));
  return counts.failures.empty() ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace lodgraph
