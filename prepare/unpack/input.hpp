#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "runtime/byte_buffer.hpp"
#include "runtime/error.hpp"
#include "runtime/file.hpp"

namespace lodgraph {

// The bytes are cut short, corrupt or in a form that cannot be decoded. The message is the cause alone, since
// the layer that throws does not know the file's name.
class DamagedInput : public Error {
 public:
  explicit DamagedInput(const std::string& cause) : Error(cause, "damaged file") {}
};

// One layer of a file: its bytes on disk, or what a decompressor or an archive makes of the layer below.
class Stream {
 public:
  virtual ~Stream() = default;
  // Returns 0 only at the end.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

struct InputFile {
  explicit InputFile(File opened);

  File file;
  std::optional<std::uint64_t> size;        // only if the file can be read at any offset
  std::atomic<std::uint64_t> position = 0;  // how far reading has got
};

// A stream that can be looked into before it is read. Damage is thrown only after the bytes before it were
// taken.
class Input {
 public:
  explicit Input(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}
  explicit Input(std::shared_ptr<InputFile> file);
  explicit Input(File file) : Input(std::make_shared<InputFile>(std::move(file))) {}
  // Of a copy of the bytes.
  explicit Input(std::string_view bytes) : ended_(true) { buffer_.append(bytes); }

  // At least `count` of the next bytes; fewer only before the end, or before damage.
  std::string_view peek(std::size_t count);
  // One or more of the next bytes; none only at the end.
  std::string_view peek_some();
  void consume(std::size_t count) { consumed_ += count; }
  // Fills the buffer as far as the bytes go. Returns 0 only at the end.
  std::size_t read(std::span<char> buffer);
  // Fewer only at the end.
  std::string read_up_to(std::uint64_t count);
  // Reads to the end, where the checksums are, and gives `visit` each part. Returns how many bytes that was.
  std::uint64_t drain(const std::function<void(std::string_view)>& visit = [](std::string_view) {});
  // Throws now the damage that `peek` has run into, if any.
  void throw_if_damaged() const;

  // The file, if these are its own bytes and it can be read at any offset.
  [[nodiscard]] const std::shared_ptr<InputFile>& seekable_file() const { return seekable_file_; }
  // How many bytes were peeked at and not yet taken.
  [[nodiscard]] std::size_t buffered() const { return buffer_.size() - consumed_; }

 private:
  std::size_t pull(std::span<char> buffer);

  std::unique_ptr<Stream> stream_;
  std::shared_ptr<InputFile> seekable_file_;
  ByteBuffer buffer_;
  std::size_t consumed_ = 0;
  bool ended_ = false;
  std::exception_ptr damage_;
};

}  // namespace lodgraph
