#pragma once

#include <functional>
#include <optional>

#include "prepare/fetch/digest.hpp"
#include "prepare/fetch/transfer.hpp"
#include "runtime/file.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

// The file is larger than was allowed.
class Deferred : public Error {
 public:
  Deferred(const std::string& url, std::uint64_t size);
};

// Brings one URL into one file, over as many attempts as it takes. It resumes where validators show that the
// rest belongs to the same version, and hashes the bytes as they arrive.
class Arrival {
 public:
  // The file may hold the start of the version that `validators` describe.
  Arrival(std::string url, const File& file, Validators validators, const NetworkOptions& options,
          Reporter& reporter);

  std::uint64_t max_size = UINT64_MAX;
  fs::path folder;  // of the file, to check for room
  // Called whenever the file starts from its first byte.
  std::function<void(const Validators&)> on_start = [](const Validators&) {};

  // Returns false if `current` is still the version that the server has.
  bool fetch(const Validators& current = {});

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] const Validators& validators() const { return validators_; }
  std::string finish_sha256() { return sha256_.finish(); }

 private:
  bool attempt(const Validators& current);
  void pause(const TransferError& error, int failures);
  void begin(const Response& response);
  void hash(std::string_view bytes);
  void receive(std::string_view bytes);

  std::string url_;
  const File& file_;
  Validators validators_;
  const NetworkOptions& options_;
  Reporter& reporter_;
  std::uint64_t size_;
  std::optional<std::uint64_t> total_size_;
  Digest sha256_{Digest::sha256_digits};
  std::uint64_t hashed_ = 0;
};

}  // namespace lodgraph
