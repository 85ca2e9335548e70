#include "prepare/fetch/arrival.hpp"

#include <cmath>
#include <thread>

#include "runtime/mapped_file.hpp"
#include "runtime/text.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

constexpr double first_pause_seconds = 0.5;
constexpr double longest_pause_seconds = 600;

}  // namespace

Deferred::Deferred(const std::string& url, std::uint64_t size)
    : Error(fmt::format("{} has {} or more, which is past the size allowed", without_credentials(url),
                        human_bytes(size)),
            "too large") {}

Arrival::Arrival(std::string url, const File& file, Validators validators, const NetworkOptions& options,
                 Reporter& reporter)
    : url_(std::move(url)),
      file_(file),
      validators_(std::move(validators)),
      options_(options),
      reporter_(reporter),
      size_(file.size().value_or(0)) {}

// An attempt that gets further than any before does not use up a retry.
bool Arrival::fetch(const Validators& current) {
  std::uint64_t furthest = size_;
  for (int failures = 0;;) {
    try {
      return attempt(current);
    } catch (const TransferError& error) {
      if (error.remedy == TransferError::Remedy::restart || validators_.empty()) size_ = 0;
      failures = size_ > furthest ? 0 : failures + 1;
      furthest = std::max(furthest, size_);
      if (error.remedy == TransferError::Remedy::none || failures > options_.retries) throw;
      pause(error, failures);
    }
  }
}

bool Arrival::attempt(const Validators& current) {
  if (validators_.empty()) size_ = 0;
  const bool has_changed = transfer(
      {url_, size_, size_ != 0 ? validators_ : current}, options_,
      [this](const Response& response) { begin(response); },
      [this](std::string_view bytes) { receive(bytes); });
  if (has_changed && total_size_.value_or(size_) != size_) {
    throw TransferError(fmt::format("{} of {} bytes arrived", size_, total_size_.value_or(0)),
                        TransferError::Remedy::retry);
  }
  return has_changed;
}

void Arrival::pause(const TransferError& error, int failures) {
  if (error.retry_after > longest_pause_seconds) {
    throw TransferError(
        fmt::format("{}, and the server asks to wait {}", error.what(), human_duration(error.retry_after)),
        TransferError::Remedy::none);
  }
  const double back_off = std::min(longest_pause_seconds, std::ldexp(first_pause_seconds, failures - 1));
  const double seconds = std::max(error.retry_after, back_off);
  reporter_.note(fmt::format("{}: {}; trying again in {}", without_credentials(url_), error.what(),
                             human_duration(seconds)));
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

void Arrival::begin(const Response& response) {
  total_size_ = response.total_size;
  if (total_size_ > max_size) throw Deferred(url_, total_size_.value_or(0));
  size_ = response.from;
  if (size_ == 0) {
    file_.truncate();
    on_start(validators_ = response.validators);
  }
  if (total_size_ > size_) require_free_disk(folder, *total_size_ - size_, without_credentials(url_));
  if (hashed_ == size_) return;
  sha256_.finish();
  hashed_ = 0;
  if (size_ != 0) hash(MappedFile(file_).bytes().substr(0, size_));
}

void Arrival::hash(std::string_view bytes) {
  sha256_.add(bytes);
  hashed_ += bytes.size();
}

void Arrival::receive(std::string_view bytes) {
  if (size_ + bytes.size() > max_size) throw Deferred(url_, size_ + bytes.size());
  file_.write_at(size_, bytes);
  hash(bytes);
  size_ += bytes.size();
  reporter_.progress({"downloading", size_, "bytes",
                      total_size_ ? static_cast<double>(size_) / static_cast<double>(*total_size_) : 0});
}

}  // namespace lodgraph
