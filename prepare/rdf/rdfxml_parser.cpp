// RDF/XML on all threads. The children of rdf:RDF owe nothing to one another, so the file is cut between them,
// and each block is parsed as a document of its own: the prolog and the root's start tag, the block, the end
// tag. The cuts need no trust, since a block that was cut anywhere else would not be well-formed.
#include <array>

#include "prepare/rdf/block.hpp"
#include "prepare/rdf/rdfxml_grammar.hpp"
#include "prepare/rdf/xml_markup.hpp"

namespace lodgraph {
namespace {

class RdfXmlParser : public DocumentParser {
 public:
  explicit RdfXmlParser(const DocumentSettings& settings) : settings_(settings) {}

  void cut(Block& block) override {
    block.has_xml_prolog = prolog_.empty();
    if (!uncut_.join(block) || block.is_last) return;
    markup_.start(block.text);
    uncut_.hold(block, block.has_xml_prolog ? first_cut(block.text) : later_cut());
  }

  void survey(Block& block) override {
    if (block.text.empty() && !block.is_last) return;
    block.line_ends = count_line_ends(block.text);
    const std::string_view prolog = block.has_xml_prolog ? std::string_view() : prolog_;
    std::array<std::string_view, 3> parts{prolog, block.text, block.is_last ? std::string_view() : end_tag_};

    // Templates often leave an empty line before the XML declaration.
    std::string_view& first = parts.at(block.has_xml_prolog ? 1 : 0);
    const std::string_view space = first.substr(0, settings_.strict ? 0 : first.find('<'));
    const bool skips_space = trimmed(space).empty();
    if (skips_space) first.remove_prefix(space.size());

    block.fault = read_rdfxml(parts, settings_, block);
    if (!block.fault && block.ids.empty()) return;
    const std::uint64_t skipped_lines = skips_space ? count_line_ends(space) : 0;
    const std::uint64_t prolog_lines = count_line_ends(prolog);
    const auto within_block = [&](std::uint64_t line) {
      return std::max(line + skipped_lines, prolog_lines) - prolog_lines;
    };
    for (DeclaredId& id : block.ids) id.line = within_block(id.line);
    if (!block.fault) return;
    block.fault->line = within_block(block.fault->line);
    explain_fault(block, *block.fault);
  }

 private:
  // Where the root is a node itself, its children share that node, and the file is not cut.
  std::size_t first_cut(std::string_view text) {
    const std::optional<XmlRoot> root = markup_.find_root();
    if (!root || root->name.substr(root->name.find(':') + 1) != "RDF" || root->tag.ends_with("/>")) return 0;
    end_tag_ = fmt::format("</{}>", root->name);
    if (is_typed_node(text.substr(0, root->end))) return 0;
    prolog_ = text.substr(0, root->end);
    return markup_.last_place_between_children(root->end);
  }

  // A root called RDF in another namespace is one. The namespace may be spelled with entities, so the grammar
  // is asked.
  [[nodiscard]] bool is_typed_node(std::string_view prolog) const {
    Block probe;
    const std::array<std::string_view, 2> document{trimmed(prolog), end_tag_};
    return !read_rdfxml(document, settings_, probe) && !probe.statements.statements.empty();
  }

  // A block is at least as long as the prolog that is parsed again with it.
  [[nodiscard]] std::size_t later_cut() const {
    const std::size_t place = markup_.last_place_between_children(0);
    return place < prolog_.size() ? 0 : place;
  }

  static void explain_fault(Block& block, Fault& fault) {
    const std::string_view text = trimmed(block.text);
    const std::size_t valid = utf8_prefix_length(block.text);
    const std::uint64_t invalid_line = count_line_ends(block.text.substr(0, valid));
    const bool is_near_end =
        fault.line + 1 >= count_line_ends(block.text.substr(0, text.data() + text.size() - block.text.data()));
    if (valid + 3 < block.text.size() && invalid_line <= fault.line) {
      fault = {invalid_line, "the line is not UTF-8, which is the file's encoding unless it declares another"};
    } else if (block.is_last && is_near_end && fault.cause.starts_with("XML") && !text.contains("RDF>")) {
      fault.cause = fmt::format("the file is cut short ({})", fault.cause);
    }
  }

  const DocumentSettings& settings_;
  Carry uncut_;
  XmlMarkup markup_;
  std::string prolog_;  // up to the end of the root's start tag; set once, before any block needs it
  std::string end_tag_;
};

}  // namespace

std::unique_ptr<DocumentParser> make_rdfxml_parser(const DocumentSettings& settings) {
  return std::make_unique<RdfXmlParser>(settings);
}

}  // namespace lodgraph
