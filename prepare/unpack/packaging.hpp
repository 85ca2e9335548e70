#pragma once

#include <string>
#include <string_view>

namespace lodgraph {

// What a file is wrapped in.
enum class Packaging {
  none,
  gzip,
  bzip2,
  xz,
  zstd,
  lz4,
  rare_compression,  // compress, lzip, lzma and the old lz4
  tar,
  streamed_archive,  // cpio, ar, cab, lha, warc
  seeking_archive,   // zip, 7z, rar, iso, xar
};

// How many of a file's first bytes `packaging_of` wants.
constexpr std::size_t packaging_head_size = std::size_t{33} << 10;

// By content. An office document is a zip file that must stay shut, and there the name counts too.
Packaging packaging_of(std::string_view head, std::string_view path);

// In lower case and without the dot; empty if there is none.
std::string extension_of(std::string_view path);
std::string_view without_extension(std::string_view path);
std::string_view without_compression_extensions(std::string_view path);
// Whether the name ends as that of a compressed file or an archive.
bool has_packaging_extension(std::string_view path);

}  // namespace lodgraph
