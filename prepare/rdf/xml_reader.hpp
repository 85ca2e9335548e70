// libxml2's streaming parser, made safe for strangers' files: it loads nothing, and entities expand only so
// far.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "prepare/rdf/fault.hpp"

namespace lodgraph {

// Entities and default attributes may add this much text to a piece, and `max_expansion_factor` times its size.
constexpr std::size_t expansion_allowance = std::size_t{16} << 20;
constexpr std::size_t max_expansion_factor = 100;

struct XmlName {
  std::string_view prefix;
  std::string_view local;
  std::string_view space;  // the namespace's IRI
};

struct XmlAttribute {
  XmlName name;
  std::string_view value;
};

// Each function may throw a SyntaxError. Lines count from 0.
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  virtual void start_element(const XmlName& name, std::span<XmlAttribute> attributes, std::uint64_t line) = 0;
  virtual void end_element(const XmlName& name) = 0;
  virtual void text(std::string_view text) = 0;
  virtual void comment(std::string_view text) = 0;
  virtual void instruction(std::string_view target, std::string_view data) = 0;
};

// Reads the document that the parts make together. It is UTF-8, whatever it declares.
std::optional<Fault> read_xml(std::span<const std::string_view> parts, XmlHandler& handler);

// Before any other use of the library. From then on it loads no external entity.
void initialise_libxml2();

}  // namespace lodgraph
