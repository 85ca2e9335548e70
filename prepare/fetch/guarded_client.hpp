// HTTP requests to places that somebody else's data chose. The address is checked where the socket is opened,
// so no spelling of a host and no second answer of its name server gets past the check.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "prepare/fetch/address.hpp"
#include "prepare/fetch/transfer.hpp"

namespace lodgraph {

struct Question {
  std::string location;
  bool is_trusted = false;  // then its host may have any address
  std::string accept;
  Validators known;
  std::uint64_t max_size = 0;  // after decoding
  double max_seconds = 0;
  bool (*wants_body)(std::string_view content_type) = nullptr;  // null: any
};

struct Answer {
  int status = 0;  // 0 if none came
  std::string error;
  bool depends_on_options = false;  // the error does
  bool is_cut_off = false;          // at the limit of size
  bool was_dropped = false;         // the connection was, so another attempt may succeed
  bool is_private = false;          // it came from an address that only a trusted host may have
  std::string redirect;             // as the server spelled it
  std::string content_type;
  std::string links;  // all Link headers, as one
  Validators validators;
  double retry_after = 0;  // seconds
  std::string body;
  std::chrono::steady_clock::time_point sent;

  [[nodiscard]] bool has_content() const { return status == 200 || status == 203; }
  // For any part of the body, which is kept up to `max_size`. Returns false past that.
  bool append(std::string_view bytes, std::uint64_t max_size);
};

// As errors.
std::string too_large(std::uint64_t max_size);
std::string refusal_of_host(std::string_view host, std::string_view kind_of_address);

class CurlHandle;

// Any thread may use it. It keeps connections open for the next request.
class GuardedClient {
 public:
  explicit GuardedClient(NetworkOptions options);
  ~GuardedClient();

  // One request, without its redirects.
  Answer get(const Question& question);

 private:
  const std::vector<Address>& proxies();
  std::unique_ptr<CurlHandle> take_connection(const std::string& key);
  void keep_connection(const std::string& key, std::unique_ptr<CurlHandle> connection);

  NetworkOptions options_;
  std::mutex mutex_;
  std::optional<std::vector<Address>> proxies_;
  std::unordered_map<std::string, std::unique_ptr<CurlHandle>> idle_;
};

}  // namespace lodgraph
