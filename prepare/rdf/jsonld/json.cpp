#include "prepare/rdf/jsonld/json.hpp"

#include <simdjson.h>

#include "runtime/text.hpp"

namespace lodgraph::jsonld {
namespace {

namespace ondemand = simdjson::ondemand;

const char* json_fault_cause(simdjson::error_code code) {
  switch (code) {
    case simdjson::UTF8_ERROR: return "the line is not UTF-8";
    case simdjson::UNCLOSED_STRING: return "JSON error: a string is not closed";
    case simdjson::UNESCAPED_CHARS: return "JSON error: a string holds a line end or another control character";
    case simdjson::STRING_ERROR: return "JSON error: a string holds a bad escape";
    case simdjson::NUMBER_ERROR: return "JSON error: a number is malformed or too large";
    default: return "JSON error: a value, comma, colon or bracket is missing or out of place";
  }
}

// simdjson's first pass does not say where it failed.
std::size_t place_of_bad_string(std::string_view text) {
  bool is_inside = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_inside && static_cast<unsigned char>(text[at]) < ' ') return at;
    if (text[at] == '"') is_inside = !is_inside;
    if (text[at] == '\\') ++at;
  }
  return text.size();
}

}  // namespace

class JsonTree::Builder {
 public:
  const Json& parse(std::string_view text) {
    if (text.size() > 2 * max_statement_size) throw JsonError("the JSON is too long", 0);
    // In brackets, even a lone number is a value like any other to simdjson.
    padded_.assign("[").append(text).append("]").append(simdjson::SIMDJSON_PADDING, '\0');
    source_ = std::string_view(padded_).substr(1, text.size());
    values_.clear();
    if (const auto code = parser_.iterate(padded_.data(), text.size() + 2, padded_.size()).get(document_)) {
      if (code == simdjson::MEMALLOC) throw std::bad_alloc();
      if (!is_utf8(text)) throw JsonError(json_fault_cause(simdjson::UTF8_ERROR), utf8_prefix_length(text));
      const std::size_t place = place_of_bad_string(text);
      throw JsonError(json_fault_cause(place < text.size() ? simdjson::UNESCAPED_CHARS : code), place);
    }
    for (auto element : checked(document_.get_array())) {
      add(checked(element), {}, 0);
      if (position() == source_.size()) return values_.front();
      break;
    }
    refuse(simdjson::TAPE_ERROR);
  }

 private:
  // Of the next token.
  std::size_t position() {
    const char* at = nullptr;
    if (document_.current_location().get(at) != simdjson::SUCCESS || at < source_.data()) return source_.size();
    return std::min<std::size_t>(at - source_.data(), source_.size());
  }

  // simdjson has usually passed the token that it refuses.
  [[noreturn]] void refuse(simdjson::error_code code) {
    throw JsonError(json_fault_cause(code), source_.substr(0, position()).find_last_not_of(" \t\r\n") + 1);
  }

  template <class Value>
  Value checked(simdjson::simdjson_result<Value> result) {
    if (result.error() != simdjson::SUCCESS) refuse(result.error());
    return std::move(result).value_unsafe();
  }

  void add(ondemand::value value, std::string_view key, std::size_t depth) {
    const std::string_view token = value.raw_json_token();
    const auto offset = static_cast<std::uint32_t>(token.data() - source_.data());
    if (token.starts_with('"')) {
      values_.push_back({key, checked(value.get_string()), offset, 1, Json::Kind::string});
    } else if (token.starts_with('{') || token.starts_with('[')) {
      if (depth == max_nesting)
        throw JsonError(fmt::format("brackets are nested more than {} deep", max_nesting), offset);
      values_.push_back({key, {}, offset, 1, token.starts_with('{') ? Json::Kind::object : Json::Kind::array});
      add_children(value, depth + 1);
    } else {
      values_.push_back({key, trimmed(token), offset, 1, kind_of_word(value, trimmed(token), offset)});
    }
  }

  void add_children(ondemand::value value, std::size_t depth) {
    const std::size_t parent = values_.size() - 1;
    if (values_[parent].is_array()) {
      for (auto element : checked(value.get_array())) add(checked(element), {}, depth);
    } else {
      for (auto member : checked(value.get_object())) {
        ondemand::field field = checked(member);
        const std::string_view key = checked(field.unescaped_key());
        add(field.value(), key, depth);
      }
    }
    Json& json = values_[parent];
    json.extent = static_cast<std::uint32_t>(values_.size() - parent);
    json.text = source_.substr(json.offset, position() - json.offset);
  }

  static Json::Kind kind_of_word(ondemand::value value, std::string_view word, std::size_t offset) {
    if (word == "null" && value.is_null()) return Json::Kind::null;
    if (word == "true" || word == "false") {
      if (value.get_bool().error() == simdjson::SUCCESS) return Json::Kind::boolean;
    } else if (word.starts_with('-') || (!word.empty() && is_digit(word.front()))) {
      if (value.get_double().error() == simdjson::SUCCESS) return Json::Kind::number;
      throw JsonError(json_fault_cause(simdjson::NUMBER_ERROR), offset);
    }
    throw JsonError(fmt::format("JSON error: unexpected '{}'", excerpt(word, 40)), offset);
  }

  std::string padded_;
  std::string_view source_;
  ondemand::parser parser_;  // holds the characters of the strings
  ondemand::document document_;
  std::vector<Json> values_;
};

JsonTree::JsonTree() : builder_(std::make_unique<Builder>()) {}
JsonTree::~JsonTree() = default;
const Json& JsonTree::parse(std::string_view text) { return builder_->parse(text); }

const Json* Json::find(std::string_view name) const {
  if (!is_object()) return nullptr;
  for (const Json& member : children()) {
    if (member.key == name) return &member;
  }
  return nullptr;
}

std::string shown(const Json& value) {
  return value.is_string() ? fmt::format("\"{}\"", excerpt(value.text, 80)) : excerpt(trimmed(value.text), 40);
}

}  // namespace lodgraph::jsonld
