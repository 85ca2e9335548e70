#include "prepare/prepare.hpp"

#include <algorithm>

#include "prepare/encode/encode.hpp"
#include "prepare/lodcc/lodcc.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

void build(const ReadRequest& request, const File& out, Reporter& reporter, const SideOutputs& side) {
  GraphBuilder builder(out);
  Provenance provenance{{}, request.options, {}};
  {
    StatementReader reader(request, false, reporter, side.log);
    provenance.counts =
        encode(reader, builder, reporter,
               side.lodcc_edgelist != nullptr ? lodcc_edgelist_stages(reader, *side.lodcc_edgelist)
                                              : std::vector<Stage>());
  }
  if (provenance.counts.statements == 0) {
    const auto& [path, url] = request.sources.front();
    throw Error(fmt::format("{}: there is no RDF statement in it", path == "-"   ? "standard input"
                                                                   : url.empty() ? path
                                                                                 : without_credentials(url)),
                "not RDF");
  }
  for (const Source& source : request.sources) provenance.sources.push_back(name_of(source));
  builder.finish(provenance, reporter);
}

}  // namespace

void prepare_graph(ReadRequest request, const File& out, Reporter& reporter, const SideOutputs& side) {
  request.can_start_again = std::ranges::all_of(request.sources, can_be_read_again);
  while (true) {
    try {
      return build(request, out, reporter, side);
    } catch (const LateUnsupportedFile& late) {
      if (!request.can_start_again || !request.unsupported.insert(late.path_and_format()).second) throw;
      reporter.note(fmt::format("{}; starting again, to see if it has a twin", late.what()));
      out.truncate();
      side.clear_log();
    }
  }
}

}  // namespace lodgraph
