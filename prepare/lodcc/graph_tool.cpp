// graph-tool's binary format: a header, each vertex's targets, and then the properties. lodcc's graphs have
// two, both of strings: the vertices' hashes and the edges' predicates.
#include <cstring>
#include <unordered_map>

#include "graph/graph_builder.hpp"
#include "prepare/lodcc/lodcc.hpp"
#include "prepare/unpack/decoders.hpp"
#include "runtime/memory.hpp"

namespace lodgraph {
namespace {

constexpr std::string_view graph_tool_start{"\xE2\x9B\xBE gt\x01\x00", 8};  // version 1, little-endian
constexpr std::uint64_t longest_graph_tool_string = 1 << 20;
constexpr std::uint64_t string_type = 6;
enum PropertyOwner : std::uint8_t { of_graph, of_vertices, of_edges };

class GraphToolReader {
 public:
  GraphToolReader(const fs::path& path, const File& out, Reporter& reporter)
      : input_(decode_gzip(Input(File::open(path)))), builder_(out), reporter_(reporter) {}

  void read(const fs::path& path) {
    if (take(graph_tool_start.size()) != graph_tool_start)
      fail<DamagedInput>("this is not a graph of graph-tool");
    string();  // a comment
    if (number(1) != 1) fail<DamagedInput>("the graph is not directed");
    read_targets();
    for (std::uint64_t properties = number(8); properties > 0; --properties) read_property();
    input_.drain();
    if (!has_names_ || !has_predicates_ || edge_count_ == 0)
      fail<DamagedInput>("the graph lacks edges, or their hashes");
    builder_.finish(lodcc_provenance(path, edge_count_), reporter_);
  }

 private:
  // Valid until the next call.
  std::string_view take(std::size_t size) {
    const std::string_view bytes = input_.peek(size).substr(0, size);
    if (bytes.size() < size) {
      input_.throw_if_damaged();
      fail_as_cut_short("graph");
    }
    input_.consume(size);
    return bytes;
  }

  std::uint64_t number(std::size_t width) {
    std::uint64_t value = 0;
    take(width).copy(reinterpret_cast<char*>(&value), width);
    return value;
  }

  std::string_view string() {
    const std::uint64_t size = number(8);
    if (size > longest_graph_tool_string) fail_as_corrupt("graph", "a string is too long");
    return take(size);
  }

  std::string_view term() {
    const std::string_view text = string();
    if (text.contains('\n')) fail_as_corrupt("graph", "a name holds a line end");
    return text;
  }

  void read_targets() {
    vertex_count_ = number(8);
    if (vertex_count_ > max_vertex_count) fail_as_corrupt("graph", "it has too many vertices");
    const std::size_t width = std::bit_ceil(packed_width(vertex_count_));
    for (VertexId source = 0; source < vertex_count_; ++source) {
      for (std::uint64_t degree = number(8); degree > 0; --degree, ++edge_count_) {
        const std::uint64_t target = number(width);
        if (target >= vertex_count_) fail_as_corrupt("graph", "an edge leads nowhere");
        const Edge edge{source, static_cast<VertexId>(target), 0};
        edges_.append(bytes_of(std::span(&edge, 1)));
      }
      if ((source + 1) % progress_step == 0) reporter_.progress({"reading", edge_count_, "edges", 0});
    }
  }

  void read_property() {
    const std::uint64_t owner = number(1);
    string();  // its name
    const bool is_new = (owner == of_vertices && !has_names_) || (owner == of_edges && !has_predicates_);
    if (number(1) != string_type || !is_new)
      fail<DamagedInput>("the graph has a property that lodcc does not write");
    if (owner == of_vertices) {
      read_names();
    } else {
      read_predicates();
    }
  }

  void read_names() {
    TermRun run;
    for (std::uint64_t first = 0; first < vertex_count_; first += progress_step) {
      run.restart(first);
      while (run.size() < std::min(progress_step, vertex_count_ - first)) run.add(term());
      builder_.add_vertices(run);
    }
    has_names_ = true;
  }

  void read_predicates() {
    std::unordered_map<std::string, PredicateId> ids;
    TermRun run;
    std::string predicate;
    edges_.drain([&](std::string_view bytes) {
      if (Pages::in_memory() > table_memory() / 2) builder_.edges().spill();
      for (Edge edge{}; !bytes.empty(); bytes.remove_prefix(sizeof edge)) {
        std::memcpy(&edge, bytes.data(), sizeof edge);
        const auto [entry, is_new] = ids.try_emplace(predicate = term(), ids.size());
        if (is_new) run.add(predicate);
        builder_.edges().lane_of_this_thread().add({edge.source, edge.target, entry->second});
      }
    });
    builder_.add_predicates(run);
    has_predicates_ = true;
  }

  static constexpr std::uint64_t progress_step = 1 << 16;

  Input input_;
  GraphBuilder builder_;
  Reporter& reporter_;
  std::uint64_t vertex_count_ = 0;
  std::uint64_t edge_count_ = 0;
  Spool edges_;  // their predicates come last in the file
  bool has_names_ = false;
  bool has_predicates_ = false;
};

}  // namespace

void prepare_graph_tool_file(const fs::path& path, const File& out, Reporter& reporter) {
  try {
    GraphToolReader(path, out, reporter).read(path);
  } catch (const DamagedInput& damage) {
    throw Error(fmt::format("{}: {}", path.string(), damage.what()), "damaged file");
  }
}

}  // namespace lodgraph
