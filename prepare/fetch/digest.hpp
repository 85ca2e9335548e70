#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

struct nettle_hash;

namespace lodgraph {

// A cryptographic hash of bytes that arrive in parts.
class Digest {
 public:
  static constexpr std::size_t sha256_digits = 64;

  // MD5, SHA-1, SHA-256 or SHA-512, by the number of hexadecimal digits that it has.
  explicit Digest(std::size_t digits);

  void add(std::string_view bytes);
  // In lower case. It starts again afterwards.
  std::string finish();

 private:
  const nettle_hash* algorithm_ = nullptr;
  std::vector<std::max_align_t> state_;
};

}  // namespace lodgraph
