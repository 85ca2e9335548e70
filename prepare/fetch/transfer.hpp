// One request over HTTP, HTTPS or FTP, with its redirects. No other protocol is spoken, at any hop.
#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/error.hpp"

namespace lodgraph {

constexpr int max_redirects = 10;

struct NetworkOptions {
  std::string proxy;    // empty: as the environment says
  std::string ca_file;  // empty: the system's certificates
  double stall_seconds = 60;
  int retries = 3;
};

// What tells one version of a file from the next.
struct Validators {
  std::string etag;
  std::string modified;  // as the server spelled it

  [[nodiscard]] bool empty() const { return etag.empty() && modified.empty(); }
  bool operator==(const Validators&) const = default;
};

void to_json(nlohmann::json& json, const Validators& validators);
void from_json(const nlohmann::json& json, Validators& validators);

struct TransferRequest {
  std::string url;
  std::uint64_t from = 0;  // ask for the rest of the version that `known` describes
  Validators known;        // with `from` 0: ask for nothing if this is still the version
};

struct Response {
  std::uint64_t from = 0;  // where the body starts: 0, or what was asked for
  std::optional<std::uint64_t> total_size;
  Validators validators;
};

class TransferError : public Error {
 public:
  enum class Remedy { none, retry, restart };  // restart: what was kept so far is of no use

  TransferError(const std::string& message, Remedy remedy_to_try, double seconds_to_wait = 0)
      : Error(message, "dead link"), remedy(remedy_to_try), retry_after(seconds_to_wait) {}

  Remedy remedy;
  double retry_after;
};

// Calls `begin` once and then `receive` with each part of the body; either may throw. Returns false, having
// called neither, if the known version is still current.
bool transfer(const TransferRequest& request, const NetworkOptions& options,
              const std::function<void(const Response&)>& begin,
              const std::function<void(std::string_view)>& receive);

}  // namespace lodgraph
