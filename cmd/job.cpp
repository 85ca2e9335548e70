#include "cmd/job.hpp"

#include <cstring>

#include "runtime/json_fields.hpp"

// A variant is written as its index and its value, and an optional as null or its value.
template <class... Types>
struct nlohmann::adl_serializer<std::variant<Types...>> {
  static void to_json(json& out, const std::variant<Types...>& variant) {
    std::visit([&](const auto& value) { out = json::array({variant.index(), value}); }, variant);
  }
  static void from_json(const json& in, std::variant<Types...>& variant) {
    std::size_t index = 0;
    ((index++ == in.at(0) ? void(variant = in.at(1).get<Types>()) : void()), ...);
  }
};

template <>
struct nlohmann::adl_serializer<std::monostate> {
  static void to_json(json& out, std::monostate /*nothing*/) { out = nullptr; }
  static void from_json(const json& /*in*/, std::monostate& /*nothing*/) {}
};

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
  }
};

namespace lodgraph::web {

LODGRAPH_JSON_FIELDS(Mapping, prefix, location)
LODGRAPH_JSON_FIELDS(WebOptions, cache, is_offline, allowed_hosts, mappings)

}  // namespace lodgraph::web

namespace lodgraph::connectivity {

LODGRAPH_JSON_FIELDS(Member, name, graph, is_dataset, gives_links, checksum, vertices, predicates, edges, start)
LODGRAPH_JSON_FIELDS(Plan, folder, members, exact_literals, tasks)
LODGRAPH_JSON_FIELDS(Step, phase, task)

}  // namespace lodgraph::connectivity

namespace lodgraph {

LODGRAPH_JSON_FIELDS(Budget, threads, most_threads, memory, scratch)
LODGRAPH_JSON_FIELDS(Source, path, url)
LODGRAPH_JSON_FIELDS(ReadRequest, name, sources, syntax, options)
LODGRAPH_JSON_FIELDS(Location, url, original_url, checksum, size)
LODGRAPH_JSON_FIELDS(Part, key, locations)
LODGRAPH_JSON_FIELDS(NetworkOptions, proxy, ca_file, stall_seconds, retries)
LODGRAPH_JSON_FIELDS(DownloadOptions, network, finished, max_size)
LODGRAPH_JSON_FIELDS(ViewFilter, without_literals, without_predicates)
LODGRAPH_JSON_FIELDS(Indexing, plan, step)
LODGRAPH_JSON_FIELDS(Job, name, folder, budget, may_get_more_memory, timeout_seconds, parts, download, prepares,
                     read, contexts, known_inputs, known_checksum, has_new_source, removes_downloads,
                     writes_lodcc_edgelist, analyses, view, measures, draws_plots, engine, indexing)
LODGRAPH_JSON_FIELDS(Field, name, value)
LODGRAPH_JSON_FIELDS(Progress, step, count, unit, fraction)
LODGRAPH_JSON_FIELDS(JobResult, error, cause, is_deferred, has_downloads, downloads, download_seconds,
                     was_up_to_date, inputs, graph_checksum, provenance, vertices, edges, has_what_fits, values,
                     plots, seconds, peak_memory)

namespace {

std::string to_cbor(const nlohmann::json& json) {
  std::string bytes;
  nlohmann::json::to_cbor(json, bytes);
  return bytes;
}

}  // namespace

void describe_graph(const PreparedGraph& graph, JobResult& result) {
  result.provenance = graph.provenance();
  result.graph_checksum = graph.checksum();
  result.vertices = graph.shape().vertices;
  result.edges = graph.shape().edges;
}

std::string encode_job(const Job& job) { return to_cbor(job); }

Job decode_job(std::string_view bytes) { return nlohmann::json::from_cbor(bytes); }

std::string encode_message(const Message& message) {
  const std::string body = to_cbor(message);
  const std::uint64_t size = body.size();
  return std::string(bytes_of(std::span(&size, 1))) + body;
}

std::optional<Message> take_message(std::string& bytes) {
  std::uint64_t size = 0;
  if (bytes.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, bytes.data(), sizeof size);
  if (bytes.size() - sizeof size < size) return std::nullopt;
  auto message = nlohmann::json::from_cbor(std::string_view(bytes).substr(sizeof size, size)).get<Message>();
  bytes.erase(0, sizeof size + size);
  return message;
}

std::string to_json_text(const Value& value) { return to_text(nlohmann::json(value).at(1)); }

std::string to_json_text(const std::vector<Receipt>& downloads) { return to_text(downloads); }

std::vector<Receipt> parse_downloads(std::string_view json_text) { return nlohmann::json::parse(json_text); }

}  // namespace lodgraph
