#pragma once

#include "prepare/unpack/members.hpp"

namespace lodgraph {

// Writes members into a folder and nowhere else. It follows no link, and replaces no file: a member whose name
// is taken by other content gets a number.
class Extractor {
 public:
  explicit Extractor(const fs::path& folder);

  // A damaged member leaves no file.
  void extract(Member& member);

 private:
  fs::path folder_;
};

}  // namespace lodgraph
