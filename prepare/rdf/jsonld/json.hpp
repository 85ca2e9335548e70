// JSON as a tree whose values know their places, which simdjson's own tree does not.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "prepare/rdf/fault.hpp"

namespace lodgraph::jsonld {

// A SyntaxError that knows its place.
class JsonError : public SyntaxError {
 public:
  JsonError(const std::string& message, std::size_t place) : SyntaxError(message), offset(place) {}
  std::size_t offset;
};

// A value. All that it holds follows it in memory.
struct Json {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  std::string_view key;      // if it is a member of an object
  std::string_view text;     // of a string its characters; of anything else its source
  std::uint32_t offset = 0;  // in the source
  std::uint32_t extent = 1;  // itself and all that it holds
  Kind kind = Kind::null;

  [[nodiscard]] bool is_null() const { return kind == Kind::null; }
  [[nodiscard]] bool is_boolean() const { return kind == Kind::boolean; }
  [[nodiscard]] bool is_number() const { return kind == Kind::number; }
  [[nodiscard]] bool is_string() const { return kind == Kind::string; }
  [[nodiscard]] bool is_array() const { return kind == Kind::array; }
  [[nodiscard]] bool is_object() const { return kind == Kind::object; }
  [[nodiscard]] bool is_scalar() const { return !is_array() && !is_object(); }
  [[nodiscard]] bool is_true() const { return is_boolean() && text == "true"; }
  [[nodiscard]] bool is(std::string_view string) const { return is_string() && text == string; }

  struct Iterator {
    const Json* at;
    const Json& operator*() const { return *at; }
    void operator++() { at += at->extent; }
    bool operator==(const Iterator&) const = default;
  };
  struct Range {
    const Json* first;
    const Json* past;
    [[nodiscard]] Iterator begin() const { return {first}; }
    [[nodiscard]] Iterator end() const { return {past}; }
  };
  [[nodiscard]] Range children() const { return {this + 1, this + extent}; }
  // The elements of an array. Anything else counts as an array of itself.
  [[nodiscard]] Range items() const { return {is_array() ? this + 1 : this, this + extent}; }

  // Null if this is no object, or has no such member.
  [[nodiscard]] const Json* find(std::string_view name) const;
};

inline Json json_string(std::string_view text) { return {{}, text, 0, 1, Json::Kind::string}; }

// For a message.
std::string shown(const Json& value);

class JsonTree {
 public:
  JsonTree();
  JsonTree(const JsonTree&) = delete;
  JsonTree& operator=(const JsonTree&) = delete;
  ~JsonTree();

  // Copies the text. The result lasts until the next call. Throws a JsonError.
  const Json& parse(std::string_view text);

 private:
  class Builder;
  std::unique_ptr<Builder> builder_;
};

}  // namespace lodgraph::jsonld
