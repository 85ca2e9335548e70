// What a converter gets, and what it makes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "prepare/crawl/headers.hpp"
#include "prepare/rdf/remote_context.hpp"
#include "prepare/rdf/statement_batch.hpp"
#include "prepare/rdf/syntax.hpp"
#include "runtime/error.hpp"

namespace lodgraph::web {

// There may still be links to RDF.
class NotRdf : public Error {
 public:
  using Error::Error;
};

// It may succeed under a larger --max-size.
class PastSizeLimit : public Error {
 public:
  using Error::Error;
};

struct Representation {
  std::string_view iri;
  ContentType type;
  std::string_view bytes;
  std::vector<WebLink> links;  // of its headers
  ContextLoader load_context;
  std::uint64_t max_size = 0;  // after decompression
};

// The graph of one document. Its blank nodes have labels that no other document's have.
class Conversion {
 public:
  explicit Conversion(const Representation& source);

  void add(const Quad& triple);
  // A fault is an Error. Texts that are added share the labels of their blank nodes.
  void add_text(std::string_view text, Syntax syntax, const std::string& base,
                const std::string& outer_context = {});

  std::string triples;
  std::uint64_t statements = 0;
  std::uint64_t rejected = 0;
  std::vector<WebLink> links;  // to RDF that belongs with it, with absolute targets

 private:
  const Representation& source_;
  std::string blank_prefix_;
  std::uint64_t texts_ = 0;
};

// The converters. Each throws an Error for bytes that it cannot read.
void convert_rdf(const Representation& source, Conversion& result);
void convert_html(const Representation& source, Conversion& result);
void convert_exif(const Representation& source, Conversion& result);

}  // namespace lodgraph::web
