// Streams that decode another. Each reads every member of a joined file, checks every checksum, and takes
// bytes that it does not understand for damage, never for the end.
#pragma once

#include <string>

#include "prepare/unpack/input.hpp"

namespace lodgraph {

std::unique_ptr<Stream> decode_gzip(Input input);
std::unique_ptr<Stream> decode_bzip2(Input input);
std::unique_ptr<Stream> decode_xz(Input input);
std::unique_ptr<Stream> decode_zstd(Input input);
std::unique_ptr<Stream> decode_lz4(Input input);
// To UTF-8, from an encoding that iconv knows.
std::unique_ptr<Stream> decode_text(Input input, const std::string& encoding);

// What tapes, block devices and web servers put after a compressed member.
constexpr std::string_view member_padding{"\0\r\n ", 4};

[[noreturn]] void fail_as_cut_short(std::string_view format);
[[noreturn]] void fail_as_corrupt(std::string_view format, std::string_view cause);
[[noreturn]] void fail_on_trailing_bytes(std::string_view format);

}  // namespace lodgraph
