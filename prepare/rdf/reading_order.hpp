// The members of a dataset, identified, in the order in which they are read.
//
// JSON-LD comes last, in a second walk, and only if it has no twin in another syntax. It is the copy that may
// need the network, and reading both would count each blank node twice.
#pragma once

#include <map>
#include <unordered_set>

#include "prepare/rdf/reader.hpp"
#include "prepare/rdf/sniff.hpp"

namespace lodgraph {

struct IdentifiedMember {
  Member member;
  Content content;
};

class ReadingOrder {
 public:
  explicit ReadingOrder(const ReadRequest& request);

  // Each is readable until the next is asked for.
  std::optional<IdentifiedMember> next();

  [[nodiscard]] const MemberWalker& walker() const { return walker_; }
  // The paths of the JSON-LD that was left out for its twin.
  [[nodiscard]] const std::vector<std::string>& skipped_twins() const { return skipped_twins_; }

 private:
  bool begin_second_walk();

  const ReadRequest& request_;
  bool can_walk_again_;
  MemberWalker walker_;
  std::uint64_t place_ = 0;  // of the member in the walk
  bool is_second_walk_ = false;
  std::map<std::uint64_t, std::string> put_off_;  // by place, the paths
  std::unordered_set<std::string> read_stems_;
  std::vector<std::string> skipped_twins_;
};

}  // namespace lodgraph
