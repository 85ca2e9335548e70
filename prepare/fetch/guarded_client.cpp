#include "prepare/fetch/guarded_client.hpp"

#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <cmath>

#include "prepare/fetch/curl_handle.hpp"
#include "runtime/text.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t most_idle_connections = 256;

// Of all that libcurl may choose.
std::vector<Address> proxy_addresses(const NetworkOptions& options) {
  std::vector<Address> addresses;
  for (const char* variable : {"http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"}) {
    const char* const value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe)
    const std::string proxy = !options.proxy.empty() || value == nullptr ? options.proxy : value;
    if (proxy.empty()) continue;
    const std::string host = split_url(proxy.contains("://") ? proxy : "http://" + proxy).host;
    if (addresses.append_range(addresses_of(host)); addresses.empty())
      fail("cannot find the proxy {}", printable(host));
  }
  return addresses;
}

// Each connection takes three descriptors, and the usual soft limit is 1,024.
void allow_many_files() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

class GuardedRequest {
 public:
  GuardedRequest(const Question& question, const std::vector<Address>& proxies, CurlHandle& curl)
      : question_(question), host_(split_url(question.location).host), proxies_(proxies), curl_(curl) {}

  Answer perform() {
    answer_.sent = std::chrono::steady_clock::now();
    if (!proxies_.empty() && !may_ask_proxy()) return std::move(answer_);
    curl_.set(CURLOPT_ACCEPT_ENCODING, "");  // all that libcurl can decode
    curl_.set(CURLOPT_TIMEOUT_MS, std::lround(std::ceil(1000 * question_.max_seconds)));
    curl_.set(CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_.set(CURLOPT_OPENSOCKETDATA, this);
    curl_.set(CURLOPT_WRITEFUNCTION, on_body);
    curl_.set(CURLOPT_WRITEDATA, this);
    curl_.add_header("Accept", question_.accept);
    curl_.ask_only_for_changes_to(question_.known);
    const CURLcode code = curl_.perform(question_.location);
    if (failure_) std::rethrow_exception(failure_);
    read_headers();
    if (code != CURLE_OK && !is_broken_off_) explain(code);
    return std::move(answer_);
  }

 private:
  // A proxy resolves the name itself, so all that we can check is our own resolver's answer.
  bool may_ask_proxy() {
    const std::vector<Address> addresses = addresses_of(host_);
    for (const Address& address : addresses) refused_ = std::max(refused_, kind_of(address));
    answer_.is_private = addresses.empty() || refused_ != AddressKind::global;
    if (question_.is_trusted || !answer_.is_private) return true;
    answer_.error =
        refusal_of_host(host_, addresses.empty() ? "no known" : fmt::format("a {}", name_of(refused_)));
    answer_.depends_on_options = true;
    return false;
  }

  static curl_socket_t open_socket(void* request, curlsocktype /*purpose*/, curl_sockaddr* to) noexcept {
    auto& self = *static_cast<GuardedRequest*>(request);
    const Address address = address_of(to->addr);
    const bool is_proxy = std::ranges::contains(self.proxies_, address);
    if (self.question_.is_trusted || is_proxy || kind_of(address) == AddressKind::global)
      return ::socket(to->family, to->socktype | SOCK_CLOEXEC, to->protocol);
    self.refused_ = kind_of(address);
    return CURL_SOCKET_BAD;
  }

  static std::size_t on_body(char* bytes, std::size_t /*one*/, std::size_t size, void* request) noexcept {
    auto& self = *static_cast<GuardedRequest*>(request);
    try {
      self.is_broken_off_ = !self.take({bytes, size});
    } catch (...) {
      self.failure_ = std::current_exception();
    }
    return self.is_broken_off_ || self.failure_ ? 0 : size;
  }

  // The short body of a redirect or an error is read and dropped, which keeps the connection open.
  bool take(std::string_view bytes) {
    constexpr std::size_t most_dropped = std::size_t{64} << 10;
    if (received_ == 0) {
      answer_.status = static_cast<int>(curl_.status());
      is_wanted_ = answer_.has_content() &&
                   (question_.wants_body == nullptr || question_.wants_body(curl_.header("Content-Type")));
    }
    received_ += bytes.size();
    return is_wanted_ ? answer_.append(bytes, question_.max_size) : received_ <= most_dropped;
  }

  void read_headers() {
    answer_.sent += std::chrono::microseconds(curl_.info<curl_off_t>(CURLINFO_PRETRANSFER_TIME_T));
    answer_.status = static_cast<int>(curl_.status());
    if (answer_.status == 0) return;
    if (const auto peer = parse_address(curl_.info<const char*>(CURLINFO_PRIMARY_IP)); peer && proxies_.empty())
      answer_.is_private = kind_of(*peer) != AddressKind::global;
    if (answer_.status / 100 == 3 && answer_.status != 304) answer_.redirect = curl_.header("Location");
    answer_.content_type = curl_.header("Content-Type");
    for (std::size_t index = 0; !curl_.header("Link", index).empty(); ++index)
      answer_.links += curl_.header("Link", index) + ',';
    answer_.validators = curl_.validators();
    answer_.retry_after = static_cast<double>(curl_.info<curl_off_t>(CURLINFO_RETRY_AFTER));
  }

  void explain(CURLcode code) {
    const bool is_refused =
        code == CURLE_COULDNT_CONNECT && !question_.is_trusted && refused_ != AddressKind::global;
    answer_.was_dropped = code == CURLE_GOT_NOTHING || code == CURLE_PARTIAL_FILE || code == CURLE_RECV_ERROR ||
                          code == CURLE_SEND_ERROR;
    answer_.depends_on_options =
        is_refused || code == CURLE_OPERATION_TIMEDOUT || code == CURLE_PEER_FAILED_VERIFICATION;
    answer_.error = is_refused ? refusal_of_host(host_, fmt::format("a {}", name_of(refused_)))
                    : code == CURLE_OPERATION_TIMEDOUT ? curl_.message_for(code) + "; --max-time sets the limit"
                                                       : curl_.message_for(code);
  }

  const Question& question_;
  std::string host_;
  const std::vector<Address>& proxies_;
  CurlHandle& curl_;
  Answer answer_;
  AddressKind refused_ = AddressKind::global;
  std::uint64_t received_ = 0;
  bool is_wanted_ = false;
  bool is_broken_off_ = false;
  std::exception_ptr failure_;
};

}  // namespace

bool Answer::append(std::string_view bytes, std::uint64_t max_size) {
  is_cut_off = bytes.size() > max_size - body.size();
  body += bytes.substr(0, max_size - body.size());
  if (!is_cut_off) return true;
  error = too_large(max_size);
  depends_on_options = true;
  return false;
}

std::string too_large(std::uint64_t max_size) {
  return fmt::format("it has more than {}; --max-size sets the limit", human_bytes(max_size));
}

std::string refusal_of_host(std::string_view host, std::string_view kind_of_address) {
  return fmt::format("{} has {} address, so it is asked only with --allow-host", excerpt(host),
                     kind_of_address);
}

GuardedClient::GuardedClient(NetworkOptions options) : options_(std::move(options)) { allow_many_files(); }

GuardedClient::~GuardedClient() = default;

// Resolved at the first request, so that what is in the cache can be used where no name server answers.
const std::vector<Address>& GuardedClient::proxies() {
  const std::scoped_lock lock(mutex_);
  return proxies_ ? *proxies_ : proxies_.emplace(proxy_addresses(options_));
}

std::unique_ptr<CurlHandle> GuardedClient::take_connection(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  auto known = idle_.extract(key);
  return known ? std::move(known.mapped()) : std::make_unique<CurlHandle>(options_, "http,https");
}

void GuardedClient::keep_connection(const std::string& key, std::unique_ptr<CurlHandle> connection) {
  const std::scoped_lock lock(mutex_);
  if (idle_.size() == most_idle_connections) idle_.erase(idle_.begin());
  idle_.emplace(key, std::move(connection));
}

// A connection that was opened on trust never serves a request without it.
Answer GuardedClient::get(const Question& question) {
  const std::string key = fmt::format("{} {}", question.is_trusted, split_url(question.location).authority);
  std::unique_ptr<CurlHandle> connection = take_connection(key);
  Answer answer = GuardedRequest(question, proxies(), *connection).perform();
  if (answer.status != 0) keep_connection(key, std::move(connection));
  return answer;
}

}  // namespace lodgraph
