#include "prepare/unpack/input.hpp"

#include <unistd.h>

#include <utility>

namespace lodgraph {
namespace {

constexpr std::size_t refill_size = std::size_t{128} << 10;

class FileStream : public Stream {
 public:
  explicit FileStream(std::shared_ptr<InputFile> input) : input_(std::move(input)) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = input_->file.read_some(buffer);
    input_->position += count;
    return count;
  }

 private:
  std::shared_ptr<InputFile> input_;
};

}  // namespace

InputFile::InputFile(File opened) : file(std::move(opened)) {
  if (::lseek(file.descriptor(), 0, SEEK_CUR) == 0) size = file.size();
}

Input::Input(std::shared_ptr<InputFile> file) : stream_(std::make_unique<FileStream>(file)) {
  if (file->size) seekable_file_ = std::move(file);
}

std::size_t Input::pull(std::span<char> buffer) {
  std::size_t count = 0;
  try {
    if (!ended_) count = stream_->read(buffer);
  } catch (const DamagedInput&) {
    damage_ = std::current_exception();
  }
  ended_ = count == 0;
  return count;
}

std::string_view Input::peek(std::size_t count) {
  if (buffer_.size() - consumed_ < count && !ended_) {
    buffer_.drop_front(std::exchange(consumed_, 0));
    while (buffer_.size() < count && !ended_) {
      buffer_.resize(buffer_.size() + pull(buffer_.room(std::max(count, refill_size) - buffer_.size())));
    }
  }
  return buffer_.view().substr(consumed_);
}

std::string_view Input::peek_some() {
  const std::string_view bytes = peek(1);
  if (bytes.empty()) throw_if_damaged();
  return bytes;
}

std::size_t Input::read(std::span<char> buffer) {
  std::size_t count = buffer_.view().substr(consumed_).copy(buffer.data(), buffer.size());
  consumed_ += count;
  while (count < buffer.size() && !ended_) count += pull(buffer.subspan(count));
  if (count == 0) throw_if_damaged();
  return count;
}

std::string Input::read_up_to(std::uint64_t count) {
  std::string text;
  while (text.size() < count) {
    const std::string_view bytes = peek_some().substr(0, count - text.size());
    if (bytes.empty()) break;
    text += bytes;
    consume(bytes.size());
  }
  return text;
}

std::uint64_t Input::drain(const std::function<void(std::string_view)>& visit) {
  std::uint64_t size = 0;
  for (std::string_view bytes = peek_some(); !bytes.empty(); bytes = peek_some()) {
    visit(bytes);
    size += bytes.size();
    consume(bytes.size());
  }
  return size;
}

void Input::throw_if_damaged() const {
  if (damage_) std::rethrow_exception(damage_);
}

}  // namespace lodgraph
