// Decides from its first bytes what a file is. Its name is only a hint.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "prepare/rdf/syntax.hpp"
#include "prepare/unpack/members.hpp"

namespace lodgraph {

struct Content {
  enum class Kind {
    rdf,
    unsupported,  // RDF in a form that cannot be read yet
    mislabelled,  // its name says RDF, or an archive, and it is not
    other,
  };
  Kind kind = Kind::other;
  Syntax syntax = Syntax::ntriples;  // of RDF, as far as its start shows
  std::optional<Syntax> declared;
  std::string description;  // of anything else: "an HTML page", "HDT"
};

// `head` is UTF-8 if it is text. `given` is the syntax that the user named for this file.
Content sniff(std::string_view head, std::string_view path, std::optional<Syntax> given);

// Sniffs a member and makes its content UTF-8 without a byte-order mark. The user's hint counts for a file
// whose name says RDF, and for one that is the whole dataset.
Content identify(Member& member, std::optional<Syntax> hint);

// The path without the extensions of its compression and its syntax, and without folders that are named after a
// syntax. Twins have the same stem.
std::string stem_of(std::string_view path);

}  // namespace lodgraph
