// The active context: what the words of a document mean at one place. It never changes once it is made, so
// threads share it.
#pragma once

#include <tsl/robin_map.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "prepare/rdf/jsonld/json.hpp"
#include "prepare/rdf/jsonld/keyword.hpp"
#include "runtime/hash.hpp"

namespace lodgraph::jsonld {

// A hash of all from which something was made. It stands for the thing, as a term's hash does for the term.
using Fingerprint = std::array<std::uint64_t, 2>;
Fingerprint fingerprint(const Fingerprint& before, std::string_view more);

// The value of a @context that outlives the JSON in which it stood.
struct StoredContext {
  StoredContext(const Json& context, std::string url);

  std::string base_url;  // for the IRIs of the contexts that it names
  std::string canonical;
  Fingerprint identity;
  JsonTree tree;
  const Json& json;
};

// All that a protected term must keep when it is defined again.
struct TermMeaning {
  std::string iri;  // or a blank node, or a keyword; empty for a term that is to be ignored
  Keyword keyword = Keyword::absent;
  bool is_prefix = false;
  bool is_reverse = false;
  std::string type;  // a datatype's IRI, @id, @vocab, @json, @none or empty
  KeywordSet container;
  std::string index;  // the property that gets the keys of an index map
  std::string nest;
  std::optional<std::string> language;  // if set, it overrides the context's; empty for none
  std::optional<std::string> direction;

  bool operator==(const TermMeaning&) const = default;
};

struct TermDefinition : TermMeaning {
  std::string term;
  bool is_protected = false;
  std::shared_ptr<const StoredContext> scoped;
};

struct WordHash {
  std::size_t operator()(std::string_view word) const { return hash64(word); }
};

struct Context;
using SharedContext = std::shared_ptr<const Context>;

// The default direction is left out, since RDF 1.1 has no place for it.
struct Context {
  Fingerprint identity{};
  tsl::robin_map<std::string_view, std::shared_ptr<const TermDefinition>, WordHash> terms;
  std::string base;  // each of these three is empty if there is none
  std::string vocabulary;
  std::string language;
  SharedContext previous;         // to which nested nodes return, if this one does not propagate
  bool has_scoped_terms = false;  // or once had

  [[nodiscard]] const TermDefinition* find(std::string_view term) const {
    const auto found = terms.find(term);
    return found == terms.end() ? nullptr : found->second.get();
  }
  // The keyword that the word is, or is an alias of.
  [[nodiscard]] Keyword keyword_of(std::string_view word) const;
};

inline bool is_blank_node(std::string_view word) { return word.starts_with("_:"); }

// What stands before the colon of a compact IRI. Empty for any other word.
std::string_view prefix_of(std::string_view word);

// What completes a word that is no IRI. Where the vocabulary does, terms count too.
enum class RelativeTo { base, vocabulary, either };

// Appends the IRI, blank node or keyword that the word stands for, or nothing if the word is to be ignored.
// The IRI stays relative if there is nothing to complete it with.
void append_expanded(std::string& out, const Context& context, std::string_view word, RelativeTo relative_to);
std::string expanded(const Context& context, std::string_view word, RelativeTo relative_to);

// `error` is the name that the JSON-LD specification gives it.
[[noreturn]] void refuse(std::string_view error, const Json& value);
// Each returns the value's text, which is empty for null.
std::string_view require_string(const Json& value, std::string_view error);
std::string_view require_string_or_null(const Json& value, std::string_view error);
std::string_view require_direction_or_null(const Json& value);
bool require_boolean(const Json& value, std::string_view error);

}  // namespace lodgraph::jsonld
