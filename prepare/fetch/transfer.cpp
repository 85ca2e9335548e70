#include "prepare/fetch/transfer.hpp"

#include <charconv>

#include "prepare/fetch/curl_handle.hpp"
#include "prepare/fetch/host_slot.hpp"
#include "runtime/json_fields.hpp"
#include "runtime/text.hpp"
#include "runtime/url.hpp"

namespace lodgraph {

LODGRAPH_JSON_FIELDS(Validators, etag, modified)

namespace {

using Remedy = TransferError::Remedy;

std::optional<std::uint64_t> number_after(std::string_view text, char mark) {
  text.remove_prefix(std::min(text.size(), text.find(mark)));
  std::uint64_t number = 0;
  if (text.empty() || std::from_chars(text.data() + 1, text.data() + text.size(), number).ec != std::errc())
    return std::nullopt;
  return number;
}

Remedy remedy_for(CURLcode code) {
  switch (code) {
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_CONNECT:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM: return Remedy::retry;
    case CURLE_BAD_DOWNLOAD_RESUME:
    case CURLE_FTP_COULDNT_USE_REST:
    case CURLE_RANGE_ERROR: return Remedy::restart;
    default: return Remedy::none;
  }
}

// One request to one host. The connection is closed before the host's slot is given back.
class Hop {
 public:
  Hop(const std::string& url, const TransferRequest& request, const NetworkOptions& options,
      const std::function<void(const Response&)>& begin, const std::function<void(std::string_view)>& receive)
      : request_(request),
        begin_(begin),
        receive_(receive),
        is_http_(to_lower(url).starts_with("http")),
        slot_(take_host_slot(split_url(url).host)),
        url_(url),
        curl_(options, "http,https,ftp,ftps") {
    curl_.set(CURLOPT_BUFFERSIZE, 512L << 10);
    curl_.set(CURLOPT_FILETIME, 1L);
    curl_.set(CURLOPT_WRITEFUNCTION, on_body);
    curl_.set(CURLOPT_WRITEDATA, this);
    set_conditions();
  }

  // Returns where to go next, if anywhere.
  std::optional<std::string> perform() {
    const CURLcode code = curl_.perform(url_);
    if (failure_) std::rethrow_exception(failure_);
    if (code != CURLE_OK && !is_refused_) throw TransferError(curl_.message_for(code), remedy_for(code));
    const long status = curl_.status();
    const bool is_conditional = request_.from == 0 && !request_.known.empty();
    if (has_begun_ || (has_content() && start_body()) || (is_conditional && (status == 304 || has_content())))
      return std::nullopt;
    if (status / 100 == 3 && !curl_.header("Location").empty()) return curl_.header("Location");
    const bool may_pass = status == 408 || status == 429 || (status / 100 == 5 && status != 501);
    throw TransferError(fmt::format("HTTP status {}", status),
                        status == 416 ? Remedy::restart
                        : may_pass    ? Remedy::retry
                                      : Remedy::none,
                        static_cast<double>(curl_.info<curl_off_t>(CURLINFO_RETRY_AFTER)));
  }

  [[nodiscard]] bool has_begun() const { return has_begun_; }

 private:
  void set_conditions() {
    const Validators& known = request_.known;
    curl_.add_header(
        "Accept",
        "application/n-triples, application/n-quads, text/turtle, application/rdf+xml;q=0.9, */*;q=0.5");
    if (request_.from == 0) {
      curl_.ask_only_for_changes_to(known);
    } else {
      // A weak tag does not promise the same bytes.
      curl_.add_header("If-Range",
                       known.etag.starts_with('"') || known.modified.empty() ? known.etag : known.modified);
      curl_.set(CURLOPT_RANGE, fmt::format("{}-", request_.from).c_str());
    }
  }

  [[nodiscard]] bool has_content() const {
    const long status = curl_.status();
    return !is_http_ || status == 200 || status == 203 || status == 206;
  }

  [[nodiscard]] Response response() const {
    Response response;
    const auto length = curl_.info<curl_off_t>(CURLINFO_CONTENT_LENGTH_DOWNLOAD_T);
    if (!is_http_) response.from = request_.from;
    if (length >= 0) response.total_size = response.from + length;
    const auto time = curl_.info<curl_off_t>(CURLINFO_FILETIME_T);
    response.validators =
        is_http_ ? curl_.validators()
                 : Validators{{}, time < 0 ? "" : fmt::format("{} {}", time, response.total_size.value_or(0))};
    if (is_http_ && curl_.status() == 206) {
      const std::string range = curl_.header("Content-Range");  // bytes 100-199/200
      response.from = number_after(range, ' ').value_or(UINT64_MAX);
      response.total_size = number_after(range, '/');
    }
    return response;
  }

  // Returns false if the body is not wanted, because the known version is current. FTP has no other way to ask.
  bool start_body() {
    const Response found = response();
    if (!is_http_ && request_.from == 0 && !request_.known.empty() && found.validators == request_.known)
      return false;
    // Some servers honour the range and ignore its condition.
    const auto differ = [](const std::string& one, const std::string& other) {
      return !one.empty() && !other.empty() && one != other;
    };
    if (found.from != 0 && (found.from != request_.from || differ(found.validators.etag, request_.known.etag) ||
                            differ(found.validators.modified, request_.known.modified))) {
      throw TransferError("the file changed while it was being downloaded", Remedy::restart);
    }
    begin_(found);
    return has_begun_ = true;
  }

  static std::size_t on_body(char* bytes, std::size_t /*one*/, std::size_t size, void* hop) noexcept {
    auto& self = *static_cast<Hop*>(hop);
    try {
      self.is_refused_ = !self.has_begun_ && !(self.has_content() && self.start_body());
      if (self.is_refused_) return 0;
      self.receive_({bytes, size});
      return size;
    } catch (...) {
      self.failure_ = std::current_exception();
      return 0;
    }
  }

  const TransferRequest& request_;
  const std::function<void(const Response&)>& begin_;
  const std::function<void(std::string_view)>& receive_;
  bool is_http_;
  File slot_;
  std::string url_;
  CurlHandle curl_;
  bool has_begun_ = false;
  bool is_refused_ = false;  // we broke off a body that we do not want
  std::exception_ptr failure_;
};

}  // namespace

// Redirects are followed here and not by libcurl, so that each hop counts against its own host.
bool transfer(const TransferRequest& request, const NetworkOptions& options,
              const std::function<void(const Response&)>& begin,
              const std::function<void(std::string_view)>& receive) {
  std::string url = request.url;
  for (int redirects = 0; redirects <= max_redirects; ++redirects) {
    if (!is_network_url(url))
      throw TransferError(fmt::format("{} is not an HTTP or FTP address", excerpt(without_credentials(url))),
                          Remedy::none);
    Hop hop(url, request, options, begin, receive);
    const std::optional<std::string> next = hop.perform();
    if (!next) return hop.has_begun();
    url = resolved(url, *next);
  }
  throw TransferError(fmt::format("more than {} redirects", max_redirects), Remedy::none);
}

}  // namespace lodgraph
