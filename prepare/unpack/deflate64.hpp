#pragma once

#include <string>

#include "prepare/unpack/input.hpp"

namespace lodgraph {

// Reads the entries of a zip file that are in Deflate64, which Windows uses for large files and libarchive
// lacks.
class Deflate64Reader {
 public:
  explicit Deflate64Reader(const File& zip);
  Deflate64Reader(const Deflate64Reader&) = delete;
  Deflate64Reader& operator=(const Deflate64Reader&) = delete;
  ~Deflate64Reader();

  // The entry with this name and size. The stream is readable until the next call.
  std::unique_ptr<Stream> open(const std::string& name, std::uint64_t size);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodgraph
