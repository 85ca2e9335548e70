#include "prepare/unpack/decoders.hpp"

#include <iconv.h>
#include <isa-l/igzip_lib.h>
#include <lz4frame.h>
#include <lzma.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "runtime/handle.hpp"
#include "runtime/memory.hpp"
#include "runtime/parallel.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

struct DecodeStep {
  std::size_t consumed = 0;
  std::size_t produced = 0;
  bool member_ended = false;
  std::string fault;  // thrown after what was produced has been delivered
};

constexpr const char* wrong_checksum = "its checksum is wrong";

constexpr std::size_t plain_gzip_header = 10;

// Not with at most a name, which has ended. A slow pipe then need not wait for more.
bool may_have_more_gzip_header(std::string_view head) {
  constexpr char has_name = 8;
  return head.size() >= plain_gzip_header && head.starts_with("\x1F\x8B") && head[3] != 0 &&
         (head[3] != has_name || head.find('\0', plain_gzip_header) == std::string_view::npos);
}

// Drives a Codec, which has a name, can_start(bytes), start() and step(in, out), over the members of a file.
template <class Codec>
class MemberDecoder : public Stream {
 public:
  explicit MemberDecoder(Input input) : input_(std::move(input)) {}

  std::size_t read(std::span<char> buffer) override {
    while (fault_.empty()) {
      if (!in_member_ && !start_member()) return 0;
      const std::string_view bytes = input_.peek(1);
      DecodeStep step = codec_.step(bytes, buffer);
      input_.consume(step.consumed);
      in_member_ = !step.member_ended;
      fault_ = std::move(step.fault);
      if (step.produced != 0) return step.produced;
      if (bytes.empty() && in_member_ && fault_.empty()) {
        input_.throw_if_damaged();
        fail_as_cut_short(Codec::name);
      }
    }
    fail_as_corrupt(Codec::name, fault_);
  }

 private:
  bool start_member() {
    for (std::size_t start = std::string_view::npos; start == std::string_view::npos;) {
      const std::string_view bytes = input_.peek_some();
      if (bytes.empty()) return false;
      start = bytes.find_first_not_of(member_padding);
      input_.consume(std::min(start, bytes.size()));
    }
    const std::string_view head = input_.peek(plain_gzip_header);
    if (!Codec::can_start(head)) fail_on_trailing_bytes(Codec::name);
    // ISA-L loses its place in a header that comes in parts, and a header can hold 64 KiB of extras.
    if (may_have_more_gzip_header(head)) input_.peek(std::size_t{68} << 10);
    codec_.start();
    return true;
  }

  Input input_;
  Codec codec_;
  bool in_member_ = false;
  std::string fault_;
};

std::uint8_t* as_octets(const char* bytes) { return reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes)); }

// zstd and lz4 share the frames that carry no data.
bool is_skippable_frame(std::string_view bytes) {
  return bytes.size() >= 4 && (bytes[0] & 0xF0) == 0x50 && bytes.substr(1, 3) == "\x2A\x4D\x18";
}

class GzipCodec {
 public:
  static constexpr std::string_view name = "gzip";
  static bool can_start(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

  void start() {
    isal_inflate_init(state_.get());
    state_->crc_flag = ISAL_GZIP;
  }

  DecodeStep step(std::string_view in, std::span<char> out) {
    inflate_state& state = *state_;
    state.next_in = as_octets(in.data());
    state.avail_in = static_cast<std::uint32_t>(in.size());
    state.next_out = as_octets(out.data());
    state.avail_out = static_cast<std::uint32_t>(out.size());
    const int code = isal_inflate(&state);
    const char* const fault = code == ISAL_INCORRECT_CHECKSUM ? wrong_checksum
                              : code < 0                      ? "it cannot be inflated"
                                                              : "";
    return {in.size() - state.avail_in, out.size() - state.avail_out, state.block_state == ISAL_BLOCK_FINISH,
            fault};
  }

 private:
  std::unique_ptr<inflate_state> state_ = std::make_unique_for_overwrite<inflate_state>();
};

// Decodes on all threads where the file was written in blocks, as `xz -T0` does.
class XzCodec {
 public:
  static constexpr std::string_view name = "xz";
  static bool can_start(std::string_view bytes) {
    return bytes.starts_with(
        "\xFD"
        "7zXZ");
  }

  XzCodec() = default;
  XzCodec(const XzCodec&) = delete;
  XzCodec& operator=(const XzCodec&) = delete;
  ~XzCodec() { lzma_end(&stream_); }

  void start() {
    lzma_mt options{};
    options.threads = thread_allowance();
    options.memlimit_threading = std::min(std::uint64_t{options.threads} * (96U << 20U), table_memory() / 4);
    options.memlimit_stop = UINT64_MAX;
    if (lzma_stream_decoder_mt(&stream_, &options) != LZMA_OK) throw std::bad_alloc();
  }

  DecodeStep step(std::string_view in, std::span<char> out) {
    stream_.next_in = as_octets(in.data());
    stream_.avail_in = in.size();
    stream_.next_out = as_octets(out.data());
    stream_.avail_out = out.size();
    const lzma_ret code = lzma_code(&stream_, in.empty() ? LZMA_FINISH : LZMA_RUN);
    if (code == LZMA_MEM_ERROR) throw std::bad_alloc();
    const bool good = code == LZMA_OK || code == LZMA_STREAM_END || code == LZMA_BUF_ERROR;
    return {in.size() - stream_.avail_in, out.size() - stream_.avail_out, code == LZMA_STREAM_END,
            good ? "" : "it cannot be decoded, or its checksum is wrong"};
  }

 private:
  lzma_stream stream_{};
};

class ZstdCodec {
 public:
  static constexpr std::string_view name = "zstd";
  static bool can_start(std::string_view bytes) {
    return bytes.starts_with("\x28\xB5\x2F\xFD") || is_skippable_frame(bytes);
  }

  // Large dumps are written with `zstd --long`, whose window the library refuses by default.
  void start() { ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, 31); }

  DecodeStep step(std::string_view in, std::span<char> out) {
    ZSTD_inBuffer source{in.data(), in.size(), 0};
    ZSTD_outBuffer target{out.data(), out.size(), 0};
    const std::size_t code = ZSTD_decompressStream(context_.get(), &target, &source);
    if (ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    return {source.pos, target.pos, code == 0, ZSTD_isError(code) != 0 ? ZSTD_getErrorName(code) : ""};
  }

 private:
  Handle<ZSTD_DCtx, ZSTD_freeDCtx> context_{ZSTD_createDCtx()};
};

class Lz4Codec {
 public:
  static constexpr std::string_view name = "lz4";
  static bool can_start(std::string_view bytes) {
    return bytes.starts_with("\x04\x22\x4D\x18") || is_skippable_frame(bytes);
  }

  void start() {
    LZ4F_dctx* context = nullptr;
    if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)) != 0) throw std::bad_alloc();
    context_.reset(context);
  }

  DecodeStep step(std::string_view in, std::span<char> out) {
    std::size_t consumed = in.size();
    std::size_t produced = out.size();
    const std::size_t code =
        LZ4F_decompress(context_.get(), out.data(), &produced, in.data(), &consumed, nullptr);
    return {consumed, produced, code == 0, LZ4F_isError(code) != 0 ? LZ4F_getErrorName(code) : ""};
  }

 private:
  Handle<LZ4F_dctx, LZ4F_freeDecompressionContext> context_;
};

class TextDecoder : public Stream {
 public:
  TextDecoder(Input input, std::string encoding) : input_(std::move(input)), encoding_(std::move(encoding)) {
    iconv_t converter = iconv_open("UTF-8", encoding_.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) != -1) converter_.reset(converter);
  }

  std::size_t read(std::span<char> buffer) override {
    while (text_.size() == 0) {
      if (input_.peek_some().empty()) return 0;
      convert_some();
    }
    const std::size_t count = text_.view().copy(buffer.data(), buffer.size());
    text_.drop_front(count);
    return count;
  }

 private:
  void convert_some() {
    if (!converter_) fail<DamagedInput>("the encoding {} is unknown", excerpt(encoding_, 40));
    constexpr std::size_t longest_character = 8;
    const std::string_view bytes = input_.peek(longest_character);
    const std::span<char> room = text_.room(4 * bytes.size());
    char* in = const_cast<char*>(bytes.data());
    char* out = room.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = room.size();
    iconv(converter_.get(), &in, &in_left, &out, &out_left);
    if (in_left == bytes.size())
      fail<DamagedInput>("the text is not in its declared encoding, {}", excerpt(encoding_, 40));
    input_.consume(bytes.size() - in_left);
    text_.resize(room.size() - out_left);
  }

  Input input_;
  std::string encoding_;
  Handle<void, iconv_close> converter_;
  ByteBuffer text_;
};

}  // namespace

std::unique_ptr<Stream> decode_gzip(Input input) {
  return std::make_unique<MemberDecoder<GzipCodec>>(std::move(input));
}
std::unique_ptr<Stream> decode_xz(Input input) {
  return std::make_unique<MemberDecoder<XzCodec>>(std::move(input));
}
std::unique_ptr<Stream> decode_zstd(Input input) {
  return std::make_unique<MemberDecoder<ZstdCodec>>(std::move(input));
}
std::unique_ptr<Stream> decode_lz4(Input input) {
  return std::make_unique<MemberDecoder<Lz4Codec>>(std::move(input));
}

std::unique_ptr<Stream> decode_text(Input input, const std::string& encoding) {
  return std::make_unique<TextDecoder>(std::move(input), encoding);
}

void fail_as_cut_short(std::string_view format) {
  fail<DamagedInput>("the file is cut short: its {} data stops before its end", format);
}

void fail_as_corrupt(std::string_view format, std::string_view cause) {
  fail<DamagedInput>("the {} data is damaged: {}", format, cause);
}

void fail_on_trailing_bytes(std::string_view format) {
  fail<DamagedInput>("the {0} data is followed by bytes that are not {0}", format);
}

}  // namespace lodgraph
