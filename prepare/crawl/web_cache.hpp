// One file for each document, so that any number of threads and processes can share the cache without a lock.
// docs/file-format.md has the format.
#pragma once

#include <optional>
#include <vector>

#include "prepare/crawl/web_document.hpp"
#include "runtime/file.hpp"

namespace lodgraph::web {

class WebCache {
 public:
  // With an empty path it keeps nothing.
  explicit WebCache(fs::path folder) : folder_(std::move(folder)) {}

  // Nothing also for an entry that is damaged, which is then fetched again.
  [[nodiscard]] std::optional<WebDocument> load(Purpose purpose, std::string_view iri,
                                                std::string_view location = {}) const;
  void store(Purpose purpose, const WebDocument& document) const;

  struct Listing {
    std::vector<WebDocument> documents;  // of data, by IRI, without their content
    std::vector<fs::path> damaged;
  };
  [[nodiscard]] Listing list() const;

  [[nodiscard]] fs::path path_of(Purpose purpose, std::string_view iri, std::string_view location) const;

 private:
  fs::path folder_;
};

}  // namespace lodgraph::web
