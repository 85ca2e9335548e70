// The container of a prepared graph: a header and checksummed sections. docs/file-format.md defines it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/byte_buffer.hpp"
#include "runtime/mapped_file.hpp"

namespace lodgraph {

constexpr std::string_view graph_signature = "\x89LODG\r\n\x1A";

// In the order of the table, and of the file.
enum class Section {
  vertex_terms,
  vertex_index,
  predicate_terms,
  predicate_index,
  edge_offsets,
  edge_targets,
  edge_predicates,
  provenance,
};
constexpr std::size_t section_count = 8;

// A term index has the offset of every sixteenth term.
constexpr std::uint64_t term_index_stride = 16;

struct GraphShape {
  std::uint64_t vertices = 0;
  std::uint64_t edges = 0;
  std::uint64_t predicates = 0;
  std::uint32_t offset_width = 0;
  std::uint32_t predicate_width = 0;
};

struct SectionEntry {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;  // of the section's list of chunk checksums
};

using SectionTable = std::array<SectionEntry, section_count>;

// Streams one section to its place in the file.
class SectionWriter {
 public:
  SectionWriter(const File& file, std::uint64_t offset);

  void append(std::string_view bytes);
  [[nodiscard]] std::uint64_t size() const { return size_; }
  SectionEntry finish();

 private:
  void end_chunk();

  const File& file_;
  std::uint64_t offset_;
  std::uint64_t size_ = 0;
  ByteBuffer chunk_;
  std::vector<std::uint64_t> chunk_checksums_;
};

std::uint64_t first_section_offset();
std::uint64_t offset_after(const SectionEntry& section);
void write_graph_header(const File& file, const GraphShape& shape, const SectionTable& sections);

// All at once, and side by side.
void write_graph_file(const File& file, const GraphShape& shape,
                      const std::array<std::string_view, section_count>& contents);

// A mapped graph file. Opening checks the header; bytes are checked against their checksums when asked for.
class GraphFile {
 public:
  explicit GraphFile(const File& file);

  [[nodiscard]] const GraphShape& shape() const { return shape_; }
  // Covers the whole file, through the checksums of the sections.
  [[nodiscard]] std::uint64_t checksum() const { return checksum_; }
  [[nodiscard]] std::uint64_t size_of(Section section) const { return entry(section).size; }

  // Checks the chunks that it is the first to touch, in parallel. On any thread.
  [[nodiscard]] std::string_view read(Section section, std::uint64_t offset, std::uint64_t size) const;
  [[nodiscard]] std::string_view read(Section section) const { return read(section, 0, size_of(section)); }

  [[noreturn]] void fail_as_damaged(std::string_view cause) const;

 private:
  [[nodiscard]] const SectionEntry& entry(Section section) const {
    return sections_.at(static_cast<std::size_t>(section));
  }
  [[nodiscard]] std::string_view chunk_checksums(const SectionEntry& section) const;

  std::string name_;
  MappedFile mapping_;
  GraphShape shape_;
  SectionTable sections_;
  std::uint64_t checksum_ = 0;
  mutable std::array<std::vector<std::atomic<bool>>, section_count> is_checked_;  // by chunk
};

}  // namespace lodgraph
