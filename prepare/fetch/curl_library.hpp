#pragma once

#include <curl/curl.h>

#include "runtime/shared_library.hpp"

namespace lodgraph {

// libcurl, loaded on first use. It brings thirty other libraries, and linking them would add a third to the
// time that a small local dataset takes.
struct CurlLibrary : SharedLibrary {
  CurlLibrary() : SharedLibrary("libcurl.so.4") {
    if (global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) fail("libcurl cannot start");
  }

  LODGRAPH_FUNCTION(curl, easy_cleanup);
  LODGRAPH_FUNCTION(curl, easy_getinfo);
  LODGRAPH_FUNCTION(curl, easy_header);
  LODGRAPH_FUNCTION(curl, easy_init);
  LODGRAPH_FUNCTION(curl, easy_perform);
  LODGRAPH_FUNCTION(curl, easy_setopt);
  LODGRAPH_FUNCTION(curl, easy_strerror);
  LODGRAPH_FUNCTION(curl, global_init);
  LODGRAPH_FUNCTION(curl, slist_append);
  LODGRAPH_FUNCTION(curl, slist_free_all);
};

inline const CurlLibrary& curl() {
  static const CurlLibrary library;
  return library;
}

}  // namespace lodgraph
