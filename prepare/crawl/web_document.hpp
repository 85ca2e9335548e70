#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "prepare/fetch/transfer.hpp"
#include "prepare/rdf/statement_batch.hpp"

namespace lodgraph::web {

// Why something is fetched. Only data is turned into triples. A pause is a host's wish to be left alone.
enum class Purpose { data, context, robots, pause };

// Seconds since the Unix epoch.
inline double unix_time() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

inline std::string_view document_of(std::string_view iri) { return iri.substr(0, iri.find('#')); }

// What one IRI without a fragment gives. A redirect is a document too, so that its target is fetched once.
struct WebDocument {
  std::string iri;
  std::string location;  // where it was asked for, if --map says elsewhere

  // Of the last attempt.
  double time = 0;
  int status = 0;  // HTTP's; 0 if no answer came
  std::string error;
  double retry_time = 0;     // after an error
  std::string failed_under;  // the options, if others might have succeeded

  // Of the last success, which a failure leaves as it is.
  double content_time = 0;  // 0 if there was none
  bool is_private = false;
  std::string media_type;
  Validators validators;
  std::string redirect;
  std::vector<std::string> alternates;    // the same in RDF, best first
  std::vector<std::string> descriptions;  // about it
  std::uint64_t statements = 0;
  std::uint64_t rejected = 0;
  std::string content;  // of data: N-Triples in our one spelling

  [[nodiscard]] bool has_content() const { return content_time != 0; }

  void for_each_triple(auto visit) const {
    for (std::string_view rest = content; !rest.empty();) {
      const auto take = [&rest](char end) {
        const std::string_view part = rest.substr(0, rest.find(end));
        rest.remove_prefix(part.size() + 1);
        return part;
      };
      Quad triple{take(' '), take(' '), take('\n'), {}};
      triple.object.remove_suffix(2);  // the full stop
      visit(triple);
    }
  }
};

using SharedDocument = std::shared_ptr<const WebDocument>;

}  // namespace lodgraph::web
