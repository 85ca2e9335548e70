#include "prepare/convert.hpp"

namespace lodgraph {

ReadCounts convert(const ReadRequest& request, bool keeps_graphs, const File& out, Reporter& reporter) {
  StatementReader reader(request, keeps_graphs, reporter, {});
  std::vector<std::string> texts(pipeline_slots());
  const auto spell = [&](std::size_t slot) {
    texts[slot].clear();
    append_statements(texts[slot], reader.batch(slot));
  };
  return reader.read({parallel_stage(spell), ordered_stage([&](std::size_t slot) { out.write(texts[slot]); })},
                     {});
}

}  // namespace lodgraph
