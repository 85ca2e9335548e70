#include "prepare/fetch/curl_library.hpp"

#include <dlfcn.h>

#include "runtime/error.hpp"

namespace lodgraph {
namespace {

CurlLibrary load_curl() {
  void* const library = ::dlopen("libcurl.so.4", RTLD_NOW);
  const auto find = [&]<class Function>(Function*& function, const char* name) {
    function = library == nullptr ? nullptr : reinterpret_cast<Function*>(::dlsym(library, name));
    if (function == nullptr)
      fail("downloads need libcurl 7.85 or later: {}", ::dlerror());  // NOLINT(*-mt-unsafe)
  };
  CurlLibrary functions{};
  find(functions.easy_init, "curl_easy_init");
  find(functions.easy_cleanup, "curl_easy_cleanup");
  find(functions.easy_setopt, "curl_easy_setopt");
  find(functions.easy_perform, "curl_easy_perform");
  find(functions.easy_getinfo, "curl_easy_getinfo");
  find(functions.easy_header, "curl_easy_header");
  find(functions.easy_strerror, "curl_easy_strerror");
  find(functions.slist_append, "curl_slist_append");
  find(functions.slist_free_all, "curl_slist_free_all");
  decltype(&curl_global_init) global_init = nullptr;
  find(global_init, "curl_global_init");
  if (global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) fail("libcurl cannot start");
  return functions;
}

}  // namespace

const CurlLibrary& curl() {
  static const CurlLibrary library = load_curl();
  return library;
}

}  // namespace lodgraph
