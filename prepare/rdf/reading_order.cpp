#include "prepare/rdf/reading_order.hpp"

#include <algorithm>

namespace lodgraph {
namespace {

MemberWalker walker_for(const ReadRequest& request) {
  return {request.sources, {request.options.include, request.options.exclude}};
}

}  // namespace

ReadingOrder::ReadingOrder(const ReadRequest& request)
    : request_(request),
      can_walk_again_(std::ranges::all_of(request.sources, can_be_read_again)),
      walker_(walker_for(request)) {}

bool ReadingOrder::begin_second_walk() {
  std::erase_if(put_off_, [this](const auto& entry) {
    const bool has_twin = read_stems_.contains(stem_of(entry.second));
    if (has_twin) skipped_twins_.push_back(entry.second);
    return has_twin;
  });
  if (put_off_.empty()) return false;
  walker_ = walker_for(request_);
  place_ = 0;
  return is_second_walk_ = true;
}

std::optional<IdentifiedMember> ReadingOrder::next() {
  do {
    while (std::optional<Member> member = walker_.next()) {
      if (++place_; is_second_walk_ && !put_off_.contains(place_)) continue;
      const std::string& path = member->name.path;
      Content content = identify(*member, request_.syntax);
      if (const auto known = request_.unsupported.find(path); known != request_.unsupported.end())
        content = {Content::Kind::unsupported, {}, {}, known->second};
      const bool is_rdf = content.kind == Content::Kind::rdf;
      const bool is_jsonld = is_rdf && content.syntax == Syntax::jsonld;
      if (is_rdf && !is_jsonld && !member->content.peek(1).empty()) read_stems_.insert(stem_of(path));
      if (!is_jsonld || is_second_walk_ || member->is_whole_dataset || !can_walk_again_)
        return IdentifiedMember{std::move(*member), content};
      put_off_[place_] = path;
    }
  } while (!is_second_walk_ && begin_second_walk());
  return std::nullopt;
}

}  // namespace lodgraph
