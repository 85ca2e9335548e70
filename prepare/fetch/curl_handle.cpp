#include "prepare/fetch/curl_handle.hpp"

#include <cmath>

#include "runtime/text.hpp"
#include "runtime/url.hpp"

namespace lodgraph {

CurlHandle::CurlHandle(const NetworkOptions& options, const char* protocols) : handle_(curl().easy_init()) {
  if (!handle_) throw std::bad_alloc();
  const long stall = std::lround(std::ceil(options.stall_seconds));
  set(CURLOPT_PROTOCOLS_STR, protocols);
  set(CURLOPT_USERAGENT, "lodgraph/" LODGRAPH_VERSION);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_ERRORBUFFER, message_.data());
  set(CURLOPT_CONNECTTIMEOUT, stall);
  set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(CURLOPT_LOW_SPEED_TIME, stall);
  if (!options.proxy.empty()) set(CURLOPT_PROXY, options.proxy.c_str());
  if (!options.ca_file.empty()) set(CURLOPT_CAINFO, options.ca_file.c_str());
}

void CurlHandle::add_header(std::string_view name, std::string_view value) {
  if (!value.empty())
    headers_.reset(curl().slist_append(headers_.release(), fmt::format("{}: {}", name, value).c_str()));
}

void CurlHandle::ask_only_for_changes_to(const Validators& known) {
  add_header("If-None-Match", known.etag);
  add_header("If-Modified-Since", known.etag.empty() ? known.modified : "");
}

CURLcode CurlHandle::perform(std::string_view url) {
  const Handle<curl_slist, release_list> headers = std::move(headers_);
  set(CURLOPT_URL, encode_for_request(url).c_str());
  set(CURLOPT_HTTPHEADER, headers.get());
  return curl().easy_perform(handle_.get());
}

std::string CurlHandle::message_for(CURLcode code) const {
  return printable(message_[0] != '\0' ? message_.data() : curl().easy_strerror(code));
}

std::string CurlHandle::header(const char* name, std::size_t index) const {
  curl_header* found = nullptr;
  const CURLHcode code = curl().easy_header(handle_.get(), name, index, CURLH_HEADER, -1, &found);
  return code == CURLHE_OK ? found->value : "";
}

}  // namespace lodgraph
