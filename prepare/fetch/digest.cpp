#include "prepare/fetch/digest.hpp"

#include <nettle/nettle-meta.h>

#include "runtime/error.hpp"

namespace lodgraph {

Digest::Digest(std::size_t digits) {
  for (const nettle_hash* known : {&nettle_md5, &nettle_sha1, &nettle_sha256, &nettle_sha512}) {
    if (std::size_t{2} * known->digest_size == digits) algorithm_ = known;
  }
  if (algorithm_ == nullptr) fail("no known checksum has {} digits", digits);
  state_.resize(algorithm_->context_size / sizeof(std::max_align_t) + 1);
  algorithm_->init(state_.data());
}

void Digest::add(std::string_view bytes) {
  algorithm_->update(state_.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
}

std::string Digest::finish() {
  std::vector<std::uint8_t> bytes(algorithm_->digest_size);
  algorithm_->digest(state_.data(), bytes.size(), bytes.data());
  std::string digits;
  for (const std::uint8_t byte : bytes) digits += fmt::format("{:02x}", byte);
  return digits;
}

}  // namespace lodgraph
