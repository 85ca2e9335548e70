#include "graph/graph_file.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/error.hpp"
#include "runtime/hash.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

constexpr std::uint32_t graph_format_version = 1;
constexpr std::uint64_t checksum_chunk = std::uint64_t{1} << 20;
constexpr std::uint64_t section_alignment = 4096;

struct GraphHeader {
  std::array<char, 8> signature{};
  std::uint32_t version = graph_format_version;
  std::uint32_t sections_in_table = section_count;
  GraphShape shape;
  SectionTable sections;
  std::uint64_t checksum = 0;  // of everything above

  [[nodiscard]] std::string_view bytes() const { return bytes_of(std::span(this, 1)); }
  [[nodiscard]] std::uint64_t own_checksum() const {
    return hash64(bytes().substr(0, sizeof *this - sizeof checksum));
  }
};
static_assert(sizeof(GraphHeader) == 248 && std::has_unique_object_representations_v<GraphHeader>);

constexpr std::array<std::string_view, section_count> section_names{
    "vertex terms", "vertex index", "predicate terms", "predicate index",
    "edge offsets", "edge targets", "edge predicates", "provenance"};

std::uint64_t chunks_in(std::uint64_t size) { return (size + checksum_chunk - 1) / checksum_chunk; }

std::uint64_t stored_size(const SectionEntry& section) { return section.size + 8 * chunks_in(section.size); }

}  // namespace

SectionWriter::SectionWriter(const File& file, std::uint64_t offset) : file_(file), offset_(offset) {}

void SectionWriter::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, checksum_chunk - chunk_.size());
    chunk_.append(part);
    size_ += part.size();
    bytes.remove_prefix(part.size());
    if (chunk_.size() == checksum_chunk) end_chunk();
  }
}

void SectionWriter::end_chunk() {
  const std::uint64_t position = offset_ + size_ - chunk_.size();
  chunk_checksums_.push_back(hash64(chunk_.view()));
  file_.write_at(position, chunk_.view());
  chunk_.resize(0);
  MappedFile::mind_budget();
}

SectionEntry SectionWriter::finish() {
  if (chunk_.size() != 0) end_chunk();
  const std::string_view checksums = bytes_of(std::span(chunk_checksums_));
  file_.write_at(offset_ + size_, checksums);
  return {offset_, size_, hash64(checksums)};
}

std::uint64_t first_section_offset() { return section_alignment; }

std::uint64_t offset_after(const SectionEntry& section) {
  return (section.offset + stored_size(section) + section_alignment - 1) / section_alignment *
         section_alignment;
}

void write_graph_header(const File& file, const GraphShape& shape, const SectionTable& sections) {
  GraphHeader header{.shape = shape, .sections = sections};
  graph_signature.copy(header.signature.data(), header.signature.size());
  header.checksum = header.own_checksum();
  file.write_at(0, header.bytes());
}

void write_graph_file(const File& file, const GraphShape& shape,
                      const std::array<std::string_view, section_count>& contents) {
  SectionTable sections;
  for (std::size_t i = 0; i < section_count; ++i)
    sections.at(i) = {i == 0 ? first_section_offset() : offset_after(sections.at(i - 1)),
                      contents.at(i).size()};
  parallel_tasks(section_count, [&](std::size_t i) {
    SectionWriter writer(file, sections.at(i).offset);
    writer.append(contents.at(i));
    sections.at(i) = writer.finish();
  });
  write_graph_header(file, shape, sections);
}

GraphFile::GraphFile(const File& file) : name_(file.name()), mapping_(file) {
  const std::string_view bytes = mapping_.bytes();
  if (!bytes.starts_with(graph_signature)) fail("{} is not a prepared graph", name_);
  GraphHeader header;
  if (bytes.size() < sizeof header) fail_as_damaged("it is cut short");
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.version > graph_format_version) {
    fail("{} has format version {}, which needs a newer lodgraph", name_, header.version);
  }
  if (header.checksum != header.own_checksum()) fail_as_damaged("the checksum of its header is wrong");
  shape_ = header.shape;
  sections_ = header.sections;
  checksum_ = header.checksum;
  for (const SectionEntry& section : sections_) {
    if (section.offset > bytes.size() || section.size > bytes.size() ||
        stored_size(section) > bytes.size() - section.offset) {
      fail_as_damaged("it is cut short");
    }
    if (hash64(chunk_checksums(section)) != section.checksum) fail_as_damaged("a list of checksums is wrong");
    is_checked_.at(&section - sections_.data()) = std::vector<std::atomic<bool>>(chunks_in(section.size));
  }
}

std::string_view GraphFile::chunk_checksums(const SectionEntry& section) const {
  return mapping_.bytes().substr(section.offset + section.size, 8 * chunks_in(section.size));
}

std::string_view GraphFile::read(Section section, std::uint64_t offset, std::uint64_t size) const {
  const SectionEntry& place = entry(section);
  const std::string_view name = section_names.at(static_cast<std::size_t>(section));
  if (offset > place.size || size > place.size - offset)
    fail_as_damaged(fmt::format("its {} are too short", name));
  const std::string_view bytes = mapping_.bytes().substr(place.offset, place.size);
  const std::uint64_t first = offset / checksum_chunk;
  const std::span is_checked = std::span(is_checked_.at(static_cast<std::size_t>(section)))
                                   .subspan(first, chunks_in(offset + size) - first);
  if (std::ranges::all_of(is_checked, std::identity())) return bytes.substr(offset, size);
  parallel_tasks(is_checked.size(), [&](std::size_t index) {
    if (is_checked[index]) return;
    const std::uint64_t chunk = first + index;
    const std::uint64_t checksum = hash64(bytes.substr(chunk * checksum_chunk, checksum_chunk));
    if (bytes_of(std::span(&checksum, 1)) != chunk_checksums(place).substr(8 * chunk, 8)) {
      fail_as_damaged(fmt::format("the checksum of its {} is wrong", name));
    }
    is_checked[index] = true;
  });
  return bytes.substr(offset, size);
}

void GraphFile::fail_as_damaged(std::string_view cause) const {
  fail("{} is damaged: {}; prepare the dataset again", name_, cause);
}

}  // namespace lodgraph
