#include "prepare/unpack/members.hpp"

#include <algorithm>

#include "prepare/unpack/decoders.hpp"

namespace lodgraph {
namespace {

class FailingStream : public Stream {
 public:
  explicit FailingStream(std::string cause) : cause_(std::move(cause)) {}
  std::size_t read(std::span<char> /*buffer*/) override { throw DamagedInput(cause_); }

 private:
  std::string cause_;
};

Member damaged_member(MemberName name, const std::string& cause) {
  return {std::move(name), Input(std::make_unique<FailingStream>(cause))};
}

}  // namespace

Decoder decoder_of(Packaging packaging) {
  switch (packaging) {
    case Packaging::gzip: return decode_gzip;
    case Packaging::bzip2: return decode_bzip2;
    case Packaging::xz: return decode_xz;
    case Packaging::zstd: return decode_zstd;
    case Packaging::lz4: return decode_lz4;
    case Packaging::rare_compression: return decode_rare_compression;
    default: return nullptr;
  }
}

MemberWalker::MemberWalker(const std::vector<Source>& sources, MemberFilter filter)
    : filter_(std::move(filter)) {
  SourceFiles listed = list_files(sources, filter_.exclude);
  files_ = std::move(listed.files);
  filtered_out_ = listed.excluded;
  for (const SourceFile& file : files_) total_bytes_ += file.size;
}

std::optional<Member> MemberWalker::next_packed() {
  while (!archives_.empty()) {
    try {
      if (std::optional<ArchiveEntry> entry = archives_.back().archive->next()) {
        return Member{name_inside(archives_.back().name, entry->name), Input(std::move(entry->content))};
      }
      archives_.pop_back();
    } catch (const DamagedInput& damage) {
      Member member = damaged_member({"", archives_.back().name.label, {}}, damage.what());
      archives_.pop_back();
      return member;
    }
  }
  if (next_file_ == files_.size()) return std::nullopt;
  if (next_file_ != 0) bytes_before_current_ += files_[next_file_ - 1].size;
  const auto& [name, location, size, is_whole_dataset] = files_[next_file_++];
  current_file_ = std::make_shared<InputFile>(location == "-" ? File::standard_input() : File::open(location));
  return Member{name, Input(current_file_), is_whole_dataset};
}

// Returns nothing for an archive, which is opened instead.
std::optional<Member> MemberWalker::unwrap(Member member) {
  try {
    for (std::size_t layers = 0; layers <= max_archive_depth; ++layers) {
      const std::string_view head = member.content.peek(packaging_head_size);
      if (head.empty() && layers == 0 && has_packaging_extension(member.name.path)) {
        member.content.throw_if_damaged();
        fail<DamagedInput>("the file is cut short: it has no bytes at all");
      }
      const Packaging packaging = packaging_of(head, member.name.path);
      if (packaging == Packaging::none) return member;
      if (const Decoder decode = decoder_of(packaging)) {
        member.content = Input(decode(std::move(member.content)));
        continue;
      }
      if (archives_.size() == max_archive_depth) break;
      MemberName name = member.name;
      if (member.is_whole_dataset) name.path.clear();
      archives_.push_back({std::move(name), open_archive(std::move(member.content), packaging)});
      return std::nullopt;
    }
    fail<DamagedInput>("archives are nested more than {} levels deep, which is the limit", max_archive_depth);
  } catch (const DamagedInput& damage) {
    return damaged_member({"", member.name.label, {}}, damage.what());
  }
}

// What has no path of its own (standard input, a damaged archive) is never filtered out.
std::optional<Member> MemberWalker::next() {
  while (std::optional<Member> packed = next_packed()) {
    if (!packed->name.path.empty() && matches_any(filter_.exclude, packed->name.path)) {
      ++filtered_out_;
      continue;
    }
    std::optional<Member> member = unwrap(std::move(*packed));
    if (!member) continue;
    if (filter_.include.empty() || member->name.path.empty() ||
        matches_any(filter_.include, member->name.path)) {
      return member;
    }
    ++filtered_out_;
  }
  return std::nullopt;
}

double MemberWalker::fraction_read() const {
  if (total_bytes_ == 0 || !current_file_) return 0;
  return std::min(1.0, static_cast<double>(bytes_before_current_ + current_file_->position) /
                           static_cast<double>(total_bytes_));
}

}  // namespace lodgraph
