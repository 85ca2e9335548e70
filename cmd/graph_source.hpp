// How a worker comes by its graph: it downloads, prepares, converts lodcc's files, or just opens it.
#pragma once

#include <optional>

#include "cmd/work.hpp"

namespace lodgraph {

// Nothing for a job that only downloads.
std::optional<File> obtain_graph(const Job& job, Reporter& reporter, const SendResult& send_so_far,
                                 JobResult& result);

// Changes when `more` does, or the size or the time of any local file. Empty for a source that can be read only
// once.
std::string hash_of_inputs(const std::vector<Source>& local_sources,
                           const std::vector<std::string>& exclude = {}, std::string more = {});

// Whether its downloads are finished and its graph is up to date, and it asks for no more.
bool has_nothing_to_do(const Job& job);

}  // namespace lodgraph
