#include "prepare/unpack/packaging.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "runtime/text.hpp"

namespace lodgraph {
namespace {

struct Magic {
  std::size_t offset;
  std::string_view bytes;
  Packaging packaging;
};

constexpr std::array magics{
    Magic{0, "\x1F\x8B", Packaging::gzip},
    Magic{0, "\xFD\x37zXZ\0"sv, Packaging::xz},
    Magic{0, "\x28\xB5\x2F\xFD", Packaging::zstd},
    Magic{0, "\x50\x2A\x4D\x18", Packaging::zstd},  // the skippable frame with which pzstd starts
    Magic{0, "\x04\x22\x4D\x18", Packaging::lz4},
    Magic{0, "\x02\x21\x4C\x18", Packaging::rare_compression},
    Magic{0, "\x1F\x9D", Packaging::rare_compression},
    Magic{0, "LZIP\x01", Packaging::rare_compression},
    Magic{0, "\x5D\0\0"sv, Packaging::rare_compression},
    Magic{0, "PK\x03\x04", Packaging::seeking_archive},
    Magic{0, "PK\x05\x06", Packaging::seeking_archive},
    Magic{0, "PK\x07\x08PK", Packaging::seeking_archive},
    Magic{0, "PK00PK\x03\x04", Packaging::seeking_archive},
    Magic{0, "7z\xBC\xAF\x27\x1C", Packaging::seeking_archive},
    Magic{0, "Rar!\x1A\x07", Packaging::seeking_archive},
    Magic{0, "xar!\0"sv, Packaging::seeking_archive},
    Magic{32768, "\x01\x43\x44\x30\x30\x31\x01", Packaging::seeking_archive},  // CD001
    Magic{0, "!<arch>\n", Packaging::streamed_archive},
    Magic{0, "MSCF\0\0\0\0"sv, Packaging::streamed_archive},
    Magic{0, "WARC/1.", Packaging::streamed_archive},
    Magic{0, "\xC7\x71", Packaging::streamed_archive},
    Magic{0, "0707070", Packaging::streamed_archive},
    Magic{0, "0707010", Packaging::streamed_archive},
    Magic{0, "0707020", Packaging::streamed_archive},
    Magic{2, "-lh5-", Packaging::streamed_archive},
    Magic{2, "-lh0-", Packaging::streamed_archive},
};

constexpr std::array compression_extensions{"gz"sv,  "gzip"sv, "bz2"sv, "bz"sv, "bzip2"sv, "xz"sv,
                                            "zst"sv, "zstd"sv, "lz4"sv, "lz"sv, "lzma"sv,  "z"sv};
constexpr std::array archive_extensions{"tar"sv, "tgz"sv, "tbz"sv, "tbz2"sv, "txz"sv, "tzst"sv,
                                        "zip"sv, "7z"sv,  "rar"sv, "cpio"sv, "cab"sv};
constexpr std::array document_extensions{"xlsx"sv, "xlsm"sv, "docx"sv, "pptx"sv, "ods"sv,
                                         "odt"sv,  "odp"sv,  "epub"sv, "jar"sv,  "war"sv};

bool has_extension_among(std::string_view path, const auto& extensions) {
  return std::ranges::contains(extensions, extension_of(path));
}

// The oldest tars have no magic, but every header has a checksum, taken with its own field as spaces.
bool is_tar_header(std::string_view head) {
  constexpr std::size_t header_size = 512;
  constexpr std::size_t field_offset = 148;
  constexpr std::size_t field_size = 8;
  if (head.size() < header_size) return head.size() > 262 && head.substr(257, 5) == "ustar" && head[99] == '\0';
  unsigned sum = field_size * ' ';
  for (const char c : head.substr(0, field_offset)) sum += static_cast<unsigned char>(c);
  for (const char c : head.substr(0, header_size).substr(field_offset + field_size))
    sum += static_cast<unsigned char>(c);
  const std::string_view field = trimmed(head.substr(field_offset, field_size));
  unsigned stored = 0;
  std::from_chars(field.data(), field.data() + field.size(), stored, 8);
  return stored == sum && head.substr(0, header_size).contains('\0');
}

bool is_bzip2(std::string_view head) {
  const std::string_view mark = head.substr(std::min<std::size_t>(4, head.size()), 4);
  return head.starts_with("BZh") && ("1AY&"sv.starts_with(mark) || mark == "\x17\x72\x45\x38");
}

// OpenDocument files hold a manifest.rdf, which is no part of the dataset.
bool is_office_document(std::string_view head, std::string_view path) {
  const std::string_view first_name = head.substr(std::min<std::size_t>(30, head.size()));
  return head.starts_with("PK") &&
         (first_name.starts_with("mimetypeapplication/") || first_name.starts_with("[Content_Types].xml") ||
          has_extension_among(path, document_extensions));
}

}  // namespace

Packaging packaging_of(std::string_view head, std::string_view path) {
  if (is_tar_header(head)) return Packaging::tar;
  if (is_bzip2(head)) return Packaging::bzip2;
  if (is_office_document(head, path)) return Packaging::none;
  for (const Magic& magic : magics) {
    if (head.size() > magic.offset && head.substr(magic.offset).starts_with(magic.bytes))
      return magic.packaging;
  }
  return Packaging::none;
}

std::string_view without_extension(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  const bool found = dot != std::string_view::npos && dot != 0 && path[dot] == '.' && path[dot - 1] != '/';
  return found ? path.substr(0, dot) : path;
}

std::string extension_of(std::string_view path) {
  return to_lower(path.substr(std::min(path.size(), without_extension(path).size() + 1)));
}

std::string_view without_compression_extensions(std::string_view path) {
  while (has_extension_among(path, compression_extensions)) path = without_extension(path);
  return path;
}

bool has_packaging_extension(std::string_view path) {
  return has_extension_among(path, compression_extensions) || has_extension_among(path, archive_extensions);
}

}  // namespace lodgraph
