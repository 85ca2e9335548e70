#pragma once

#include <array>
#include <string>
#include <vector>

#include "prepare/fetch/curl_library.hpp"
#include "prepare/fetch/transfer.hpp"
#include "runtime/handle.hpp"

namespace lodgraph {

// One connection, and the request that is being made on it. It follows no redirect.
class CurlHandle {
 public:
  CurlHandle(const NetworkOptions& options, const char* protocols);
  CurlHandle(const CurlHandle&) = delete;
  CurlHandle& operator=(const CurlHandle&) = delete;

  void set(CURLoption option, auto value) {
    const CURLcode code = curl().easy_setopt(handle_.get(), option, value);
    if (code != CURLE_OK)
      fail("libcurl refuses option {}: {}", static_cast<int>(option), curl().easy_strerror(code));
  }

  // These are for the next request only. An empty value adds nothing.
  void add_header(std::string_view name, std::string_view value);
  void ask_only_for_changes_to(const Validators& known);

  CURLcode perform(std::string_view url);
  [[nodiscard]] std::string message_for(CURLcode code) const;

  template <class T>
  [[nodiscard]] T info(CURLINFO what) const {
    T value{};
    curl().easy_getinfo(handle_.get(), what, &value);
    return value;
  }
  [[nodiscard]] long status() const { return info<long>(CURLINFO_RESPONSE_CODE); }
  // Of the answer; empty if it has none.
  [[nodiscard]] std::string header(const char* name, std::size_t index = 0) const;
  [[nodiscard]] Validators validators() const { return {header("ETag"), header("Last-Modified")}; }

 private:
  static void release_easy(CURL* handle) { curl().easy_cleanup(handle); }
  static void release_list(curl_slist* list) { curl().slist_free_all(list); }

  std::array<char, CURL_ERROR_SIZE> message_{};
  Handle<curl_slist, release_list> headers_;
  Handle<CURL, release_easy> handle_;
};

}  // namespace lodgraph
