// What the index says about single elements.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "measures/connectivity/names.hpp"

namespace lodgraph::connectivity {

struct Spelling {
  std::string_view iri;
  std::vector<MemberId> datasets;  // that use it
};

// A real-world triple, or one with a blank node. Each term is as the first of its datasets has it.
struct Fact {
  std::array<Position, 3> terms;
  std::vector<MemberId> datasets;
};

struct Dossier {
  Kind kind = Kind::entities;
  std::vector<MemberId> datasets;
  std::vector<Spelling> iris;  // in alphabetical order
  std::vector<Fact> facts;     // with it as the subject, and then as the object
};

// Nothing if no member has the IRI, which is a term. It reads the edges of the datasets that hold it.
std::optional<Dossier> look_up(const Plan& plan, const Names& names, std::string_view iri);

struct LargeGroup {
  Kind kind = Kind::entities;
  Position element = 0;
  std::uint64_t iris = 0;
  std::vector<MemberId> datasets;
  std::vector<MemberId> linked_by;  // the members that have a link within it
};

// Of equivalent IRIs, the largest first. `count` is 1 or more.
std::vector<LargeGroup> largest_groups(const Plan& plan, std::size_t count);

}  // namespace lodgraph::connectivity
