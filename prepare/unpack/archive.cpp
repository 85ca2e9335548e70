#include "prepare/unpack/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "prepare/unpack/decoders.hpp"
#include "prepare/unpack/deflate64.hpp"
#include "prepare/unpack/rar5_checksums.hpp"
#include "runtime/handle.hpp"
#include "runtime/scratch.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr la_int64_t tar_block = 512;

// libarchive reading from an Input, with its failures as exceptions.
class ArchiveReader {
 public:
  ArchiveReader(Input input, Packaging packaging) : input_(std::move(input)), handle_(archive_read_new()) {
    enable_formats(packaging);
    archive_read_set_callback_data(get(), this);
    archive_read_set_read_callback(get(), on_read);
    if (packaging == Packaging::seeking_archive) {
      file_ = input_.seekable_file();
      archive_read_set_seek_callback(get(), on_seek);
    }
    if (archive_read_open1(get()) != ARCHIVE_OK) fail_as_reported();
  }
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;

  [[nodiscard]] archive* get() const { return handle_.get(); }
  [[nodiscard]] const std::shared_ptr<InputFile>& file() const { return file_; }

  // Null at the end.
  archive_entry* next_header() {
    if (failure_below_) fail_as_reported();
    archive_entry* entry = nullptr;
    const int code = archive_read_next_header(get(), &entry);
    if (code == ARCHIVE_EOF) return nullptr;
    if (code != ARCHIVE_OK && code != ARCHIVE_WARN)
      fail_as_reported();  // a warning is about the name's encoding
    return entry;
  }

  std::size_t read(std::span<char> buffer) const {
    const la_ssize_t count = archive_read_data(get(), buffer.data(), buffer.size());
    if (count < 0) fail_as_reported();
    return count;
  }

  // libarchive stops where it is content, which is before the checksum of a compression around it.
  void read_to_the_end() {
    if (!file_) input_.drain();
  }

  [[noreturn]] void fail_as_reported() const {
    if (failure_below_) std::rethrow_exception(failure_below_);
    const char* const reported = archive_error_string(get());
    const std::string cause = reported == nullptr ? "unknown fault" : printable(trimmed(reported));
    const std::string lower = to_lower(cause);
    if (lower.contains("truncated")) fail_as_cut_short("archive");
    if (lower.contains("crc") || lower.contains("checksum")) {
      fail_as_corrupt("archive", fmt::format("its checksum is wrong ({})", cause));
    }
    if (lower.contains("encrypt") || lower.contains("passphrase"))
      fail<DamagedInput>("the archive is encrypted");
    if (lower.contains("unrecognized"))
      fail<DamagedInput>("the archive is cut short or damaged: it has no index");
    fail<DamagedInput>("the archive is cut short, damaged or of a kind that cannot be read: {}", cause);
  }

 private:
  // By name: `all` takes a list of URLs for an mtree file, and runs outside programs as filters.
  void enable_formats(Packaging packaging) const {
    using Enable = int (*)(archive*);
    std::vector<Enable> formats;
    if (packaging == Packaging::rare_compression) {
      formats = {archive_read_support_format_raw, archive_read_support_filter_compress,
                 archive_read_support_filter_lzip, archive_read_support_filter_lzma,
                 archive_read_support_filter_lz4};
    } else if (packaging == Packaging::seeking_archive) {
      formats = {archive_read_support_format_zip_seekable, archive_read_support_format_7zip,
                 archive_read_support_format_rar,          archive_read_support_format_rar5,
                 archive_read_support_format_iso9660,      archive_read_support_format_xar};
    } else if (packaging == Packaging::tar) {
      formats = {archive_read_support_format_tar};
    } else {
      formats = {archive_read_support_format_cpio, archive_read_support_format_ar,
                 archive_read_support_format_cab, archive_read_support_format_lha,
                 archive_read_support_format_warc};
    }
    for (const Enable enable : formats) enable(get());
    if (packaging == Packaging::tar)
      archive_read_set_format_option(get(), "tar", "read_concatenated_archives", "1");
  }

  std::string_view next_bytes() {
    if (!file_) {
      const std::string_view bytes = input_.peek_some();
      input_.consume(bytes.size());
      return bytes;
    }
    const std::span<char> room = buffer_.room(std::size_t{64} << 10);
    const std::size_t count = file_->file.read_at(offset_, room);
    file_->position = offset_ += count;
    return {room.data(), count};
  }

  static la_ssize_t on_read(archive* /*handle*/, void* data, const void** buffer) noexcept {
    auto& self = *static_cast<ArchiveReader*>(data);
    try {
      const std::string_view bytes = self.next_bytes();
      *buffer = bytes.data();
      return static_cast<la_ssize_t>(bytes.size());
    } catch (...) {
      self.failure_below_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  static la_int64_t on_seek(archive* /*handle*/, void* data, la_int64_t offset, int whence) noexcept {
    auto& self = *static_cast<ArchiveReader*>(data);
    const std::uint64_t origin = whence == SEEK_SET   ? 0
                                 : whence == SEEK_CUR ? self.offset_
                                                      : self.file_->size.value_or(0);
    self.offset_ = origin + offset;
    return static_cast<la_int64_t>(self.offset_);
  }

  Input input_;
  std::shared_ptr<InputFile> file_;
  std::uint64_t offset_ = 0;
  ByteBuffer buffer_;
  std::exception_ptr failure_below_;
  Handle<archive, archive_read_free> handle_;
};

class EntryStream : public Stream {
 public:
  explicit EntryStream(ArchiveReader& reader) : reader_(reader) {}
  std::size_t read(std::span<char> buffer) override { return reader_.read(buffer); }

 private:
  ArchiveReader& reader_;
};

class LibArchive : public Archive {
 public:
  LibArchive(Input input, Packaging packaging)
      : reader_(std::move(input), packaging), is_tar_(packaging == Packaging::tar) {
    if (reader_.file()) unchecked_ = stored_rar5_checksums(reader_.file()->file);
  }

  std::optional<ArchiveEntry> next() override {
    while (archive_entry* const entry = next_header()) {
      ++entries_;
      if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr) continue;
      const char* const path = archive_entry_pathname(entry);
      const std::string name = path != nullptr ? path : fmt::format("entry-{}", entries_);
      return ArchiveEntry{name, open_entry(name, archive_entry_size(entry))};
    }
    reader_.read_to_the_end();
    return std::nullopt;
  }

 private:
  std::unique_ptr<Stream> open_entry(const std::string& name, std::uint64_t size) {
    if (is_deflate64()) {
      if (!deflate64_) deflate64_ = std::make_unique<Deflate64Reader>(reader_.file()->file);
      return deflate64_->open(name, size);
    }
    std::unique_ptr<Stream> stream = std::make_unique<EntryStream>(reader_);
    const std::optional<std::uint32_t> checksum =
        entries_ <= unchecked_.size() ? unchecked_[entries_ - 1] : std::nullopt;
    return checksum ? with_crc32_check(std::move(stream), *checksum) : std::move(stream);
  }

  // libarchive takes a tar that stops between two entries for whole. A whole one ends in blocks of zeros.
  archive_entry* next_header() {
    if (!is_tar_) return reader_.next_header();
    if (entries_ != 0 && archive_read_data_skip(reader_.get()) != ARCHIVE_OK) reader_.fail_as_reported();
    const la_int64_t end_of_entry = archive_filter_bytes(reader_.get(), 0);
    archive_entry* const entry = reader_.next_header();
    if (entry == nullptr && archive_filter_bytes(reader_.get(), 0) < end_of_entry + tar_block)
      fail_as_cut_short("tar");
    return entry;
  }

  // The name of the format is the only place where libarchive tells an entry's method.
  [[nodiscard]] bool is_deflate64() const {
    const char* const format = archive_format_name(reader_.get());
    return format != nullptr && std::string_view(format).contains("deflation-64");
  }

  ArchiveReader reader_;
  bool is_tar_;
  std::uint64_t entries_ = 0;
  std::unique_ptr<Deflate64Reader> deflate64_;
  std::vector<std::optional<std::uint32_t>> unchecked_;  // by entry, the checksums that libarchive ignores
};

class RareDecoder : public Stream {
 public:
  explicit RareDecoder(Input input) : reader_(std::move(input), Packaging::rare_compression) {
    if (archive_filter_count(reader_.get()) < 2) fail_as_corrupt("compressed", "its header cannot be read");
    reader_.next_header();
  }
  std::size_t read(std::span<char> buffer) override { return reader_.read(buffer); }

 private:
  ArchiveReader reader_;
};

Input spooled(Input input) {
  File copy = new_scratch_file();
  std::uint64_t size = 0;
  input.drain([&](std::string_view bytes) {
    copy.write_at(size, bytes);
    size += bytes.size();
  });
  return Input(std::move(copy));
}

}  // namespace

std::unique_ptr<Archive> open_archive(Input input, Packaging packaging) {
  if (packaging == Packaging::seeking_archive && !input.seekable_file()) input = spooled(std::move(input));
  return std::make_unique<LibArchive>(std::move(input), packaging);
}

std::unique_ptr<Stream> decode_rare_compression(Input input) {
  return std::make_unique<RareDecoder>(std::move(input));
}

}  // namespace lodgraph
