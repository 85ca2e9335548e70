#pragma once

#include <memory>
#include <string_view>

namespace lodgraph::jsonld {

struct OpenObject;

// JSON that can be read without the text around it.
struct Piece {
  enum class Role {
    document,    // an object that nothing encloses
    element,     // of the outermost array, or of the owner's @graph
    closing,     // what follows the owner's @graph
    unfinished,  // the file ends inside it
  };

  Role role = Role::document;
  std::string_view text;
  std::shared_ptr<const OpenObject> owner;  // may be null
};

}  // namespace lodgraph::jsonld
