// Chooses, among all that catalogs list for a dataset, the files that make it up.
#pragma once

#include <string>
#include <vector>

#include "catalog/catalog.hpp"

namespace lodgraph {

struct ChosenPart {
  std::string key;
  std::vector<std::size_t> resources;  // its serialisations, the preferred one first
};

struct Choice {
  std::vector<ChosenPart> parts;     // all are needed; none if the dataset has no dump
  std::vector<std::string> reasons;  // for each resource, why it was or was not chosen
};

// The user's own sources, if there are any. Otherwise the full dumps, and failing those the other downloads
// that are dumps. Catalogs of different ages list different versions, so the parts come from one catalog only.
Choice choose_dumps(const Dataset& dataset, const std::vector<Resource>& resources);

}  // namespace lodgraph
