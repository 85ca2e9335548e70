// Runs the reader on text, without touching the disk.
#pragma once

#include <sys/mman.h>

#include <string>
#include <vector>

#include "prepare/convert.hpp"
#include "prepare/prepare.hpp"
#include "runtime/mapped_file.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {

inline File memory_file(std::string_view content = {}) {
  File file(::memfd_create("test", MFD_CLOEXEC), "memory");
  file.write_at(0, content);
  return file;
}

struct ReadSetup {
  std::optional<Syntax> syntax;
  std::size_t block_size = ReadRequest().block_size;
  unsigned threads = 1;
  bool strict = false;
  bool allow_partial = false;
};

inline ReadRequest request_for(const File& input, const ReadSetup& setup) {
  set_thread_count(setup.threads);
  ReadRequest request;
  request.name = "test";
  request.sources = {{input.path_by_descriptor(), {}}};
  request.syntax = setup.syntax;
  request.options.base = "http://base/dir/file";
  request.options.strict = setup.strict;
  request.options.allow_partial = setup.allow_partial;
  request.block_size = setup.block_size;
  return request;
}

struct Converted {
  std::string nquads;
  std::string error;
  ReadCounts counts;
};

inline Converted convert_text(std::string_view text, const ReadSetup& setup = {}) {
  const File input = memory_file(text);
  const File output = memory_file();
  Reporter silent;
  Converted converted;
  try {
    converted.counts = convert(request_for(input, setup), true, output, silent);
  } catch (const Error& error) {
    converted.error = error.what();
  }
  converted.nquads = MappedFile(output).bytes();
  return converted;
}

// The bytes of the prepared graph.
inline std::string prepare_text(std::string_view text, const ReadSetup& setup = {}) {
  const File input = memory_file(text);
  const File output = memory_file();
  Reporter silent;
  prepare_graph(request_for(input, setup), output, silent);
  return std::string(MappedFile(output).bytes());
}

}  // namespace lodgraph
