#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lodgraph {

// Something that a catalog lists for a dataset. It may or may not be a dump.
struct Resource {
  std::string url;            // or a path, if the user gave it
  bool is_full_dump = false;  // by the catalog's word
  std::string title;
  std::string media_type;  // in any of its many spellings
  std::uint64_t size = 0;
  std::string checksum;  // in lower-case hexadecimal
  std::vector<std::string> mirrors;
  std::string origin;  // the kind of catalog that listed it, or `user_origin`
};

constexpr const char* user_origin = "user";

// What is said of a dataset. Empty and 0 mean unknown.
struct Description {
  std::string title;
  std::string domain;
  std::string licence;
  std::string homepage;
  std::uint64_t triples = 0;
};

struct Entry {
  std::string name;
  Description description;
  std::vector<Resource> resources;
};

}  // namespace lodgraph
