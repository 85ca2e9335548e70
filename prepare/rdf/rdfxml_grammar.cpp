#include "prepare/rdf/rdfxml_grammar.hpp"

#include <algorithm>
#include <deque>

#include "prepare/rdf/iri.hpp"
#include "prepare/rdf/xml_literal.hpp"
#include "prepare/rdf/xml_reader.hpp"

namespace lodgraph {
namespace {

constexpr std::string_view xml_namespace = "http://www.w3.org/XML/1998/namespace";

struct Term {
  std::string text;
  bool mended = false;
};

Term rdf_term(std::string_view local) { return {fmt::format("<{}{}>", rdf_namespace, local)}; }

struct Vocabulary {
  Term type = rdf_term("type");
  Term first = rdf_term("first");
  Term rest = rdf_term("rest");
  Term nil = rdf_term("nil");
  Term xml_literal = rdf_term("XMLLiteral");
};

const Vocabulary rdf;

// Names of the syntax itself, which are neither classes nor properties.
bool is_syntax_name(std::string_view local) {
  return is_one_of(local, {"RDF", "ID", "about", "parseType", "resource", "nodeID", "datatype", "aboutEach",
                           "aboutEachPrefix", "bagID"});
}

// Exact for ASCII. Beyond it, only Latin-1's signs and the combining marks are told apart.
bool is_xml_name(std::string_view name) {
  if (name.empty() || is_digit(name.front()) || name.front() == '-' || name.front() == '.') return false;
  for (std::size_t at = 0; at < name.size();) {
    const auto [c, length] = decode_utf8(&name[at]);
    const bool only_inside = c == 0xB7 || (c >= 0x300 && c <= 0x36F);
    if (c < 0x80      ? !in_ascii_name.contains(name[at])
        : only_inside ? at == 0
                      : c < 0xC0 || c == 0xD7 || c == 0xF7) {
      return false;
    }
    at += length;
  }
  return true;
}

struct SyntaxAttributes {
  using Value = std::optional<std::string_view>;
  Value about, id, node_id, resource, datatype, parse_type;
  std::span<const XmlAttribute> properties;
};

// One open element, by what it may contain.
struct Frame {
  enum class Holds { nodes, properties, object, nothing, collection, xml };

  Holds holds = Holds::nodes;
  const std::string* base = nullptr;  // the own one, or an ancestor's
  const Term* language = nullptr;
  std::string own_base;
  Term own_language;
  Term node;  // the subject of the properties inside; in a collection, its last cell
  std::uint64_t list_items = 0;
  // Of a property element:
  Term predicate;
  Term statement_id;
  Term datatype;
  std::string text;
};

class RdfXmlGrammar : public XmlHandler {
 public:
  RdfXmlGrammar(const DocumentSettings& settings, Block& block)
      : settings_(settings), block_(block), frames_(1) {
    top_ = &frames_.front();
    top_->base = &settings.base;
    top_->language = &top_->own_language;
  }

  void start_element(const XmlName& name, std::span<XmlAttribute> attributes, std::uint64_t line) override {
    if (top_->holds == Frame::Holds::xml) return literal_.start_element(name, attributes, line);
    line_ = line;
    Frame& parent = *top_;
    push_frame();
    const SyntaxAttributes syntax = sort_attributes(attributes);
    const std::string_view rdf_name = name.space == rdf_namespace ? name.local : "";
    if (depth_ == 1 && rdf_name == "RDF") {
      top_->holds = Frame::Holds::nodes;
    } else if (parent.holds == Frame::Holds::properties) {
      property_element(parent, name, rdf_name, syntax);
    } else {
      node_element(parent, name, rdf_name, syntax);
    }
  }

  void end_element(const XmlName& name) override {
    if (literal_.is_inside_element()) return literal_.end_element(name);
    Frame& frame = *top_;
    top_ = &frames_[--depth_];
    if (frame.holds == Frame::Holds::object) {
      link(*top_, frame,
           literal(frame.text, frame.datatype.text.empty() ? *frame.language : Term(), frame.datatype));
    } else if (frame.holds == Frame::Holds::xml) {
      link(*top_, frame, literal(literal_.take(), {}, rdf.xml_literal));
    } else if (frame.holds == Frame::Holds::collection) {
      link_cell(*top_, frame, rdf.nil);
    }
  }

  void text(std::string_view text) override {
    if (top_->holds == Frame::Holds::xml) return literal_.text(text);
    if (top_->holds == Frame::Holds::object) {
      top_->text += text;
    } else if (!std::ranges::all_of(text, is_space)) {
      fail<SyntaxError>("the text '{}' stands where RDF/XML allows none", excerpt(trimmed(text), 40));
    }
  }

  void comment(std::string_view text) override {
    if (top_->holds == Frame::Holds::xml) literal_.comment(text);
  }

  void instruction(std::string_view target, std::string_view data) override {
    if (top_->holds == Frame::Holds::xml) literal_.instruction(target, data);
  }

 private:
  // --- Terms. Each is written into a buffer that is used again.

  Term& close_iri(Term& term) const {
    term.mended = holds_any(std::string_view(term.text).substr(1), illegal_in_iri);
    if (term.mended) {
      term.text.erase(0, 1);
      mend_iri(term.text, settings_.strict);
      term.text.insert(0, "<");
    }
    term.text += '>';
    return term;
  }

  Term& iri(Term& term, std::string_view reference) const {
    term.text = '<';
    append_resolved(term.text, *top_->base, reference);
    return close_iri(term);
  }

  Term& iri(Term& term, const XmlName& name) const {
    if (name.space.empty()) fail<SyntaxError>("the name '{}' has no namespace", excerpt(name.local));
    if (!has_scheme(name.space)) return iri(term, std::string(name.space).append(name.local));
    term.text = '<';
    term.text.append(name.space).append(name.local);
    return close_iri(term);
  }

  void require_xml_name(std::string_view name) const {
    if (name.empty() || (settings_.strict && !is_xml_name(name)))
      fail<SyntaxError>("'{}' is not an XML name", excerpt(name));
  }

  void identified(Term& term, std::string_view id) {
    require_xml_name(id);
    iri(term, std::string("#").append(id));
    if (settings_.strict) block_.ids.push_back({line_, term.text});
  }

  Term& labelled(Term& term, std::string_view label) const {
    require_xml_name(label);
    term.text.clear();
    term.mended = false;
    settings_.blank_nodes.append_any(term.text, label);
    return term;
  }

  Term& anonymous(Term& term) {
    term.text.clear();
    term.mended = false;
    append_anonymous_node(term.text, block_.statements.anonymous_nodes++);
    return term;
  }

  const Term& literal(std::string_view text, const Term& language, const Term& datatype) {
    if (language_tag_length(language.text) != language.text.size()) {
      fail<SyntaxError>("'{}' is not a language tag", excerpt(language.text));
    }
    object_.text.clear();
    append_literal(object_.text, text, language.text, datatype.text);
    object_.mended = language.mended || (datatype.mended && !datatype.text.empty());
    return object_;
  }

  // --- Triples

  void add(const Term& subject, const Term& predicate, const Term& object) {
    block_.statements.add_copy({subject.text, predicate.text, object.text, {}});
    block_.statements.repaired += subject.mended || predicate.mended || object.mended ? 1 : 0;
  }

  // The triple that a property element stands for.
  void link(const Frame& owner, const Frame& property, const Term& object) {
    add(owner.node, property.predicate, object);
    if (property.statement_id.text.empty()) return;
    add(property.statement_id, rdf_term("subject"), owner.node);
    add(property.statement_id, rdf_term("predicate"), property.predicate);
    add(property.statement_id, rdf_term("object"), object);
    add(property.statement_id, rdf.type, rdf_term("Statement"));
  }

  void link_cell(const Frame& owner, const Frame& collection, const Term& cell) {
    if (collection.node.text.empty()) return link(owner, collection, cell);
    add(collection.node, rdf.rest, cell);
  }

  void add_property_attributes(const Term& subject, std::span<const XmlAttribute> attributes) {
    for (const auto& [name, value] : attributes) {
      const bool is_type = iri(predicate_, name).text == rdf.type.text;
      add(subject, predicate_, is_type ? iri(object_, value) : literal(value, *top_->language, {}));
    }
  }

  // --- Elements

  void push_frame() {
    if (++depth_ == frames_.size()) frames_.emplace_back();
    Frame& frame = frames_[depth_];
    frame.base = top_->base;
    frame.language = top_->language;
    frame.list_items = 0;
    top_ = &frame;
  }

  void xml_attribute(std::string_view local, std::string_view value) {
    if (local == "base") {
      top_->own_base = resolved(*top_->base, value);
      top_->base = &top_->own_base;
    } else if (local == "lang") {
      Term& language = top_->own_language = {std::string(value), !settings_.strict && value.contains('_')};
      if (language.mended) std::ranges::replace(language.text, '_', '-');  // en_US
      top_->language = &language;
    }
  }

  // Returns whether the attribute belongs to the syntax, and so is not a property.
  static bool take_rdf_attribute(SyntaxAttributes& syntax, std::string_view local, std::string_view value) {
    using Field = SyntaxAttributes::Value SyntaxAttributes::*;
    static constexpr std::array<std::pair<std::string_view, Field>, 6> fields{{
        {"resource", &SyntaxAttributes::resource},
        {"about", &SyntaxAttributes::about},
        {"datatype", &SyntaxAttributes::datatype},
        {"nodeID", &SyntaxAttributes::node_id},
        {"ID", &SyntaxAttributes::id},
        {"parseType", &SyntaxAttributes::parse_type},
    }};
    for (const auto& [name, field] : fields) {
      if (local != name) continue;
      syntax.*field = value;
      return true;
    }
    if (local == "version") return true;
    if (local == "annotation" || local == "annotationNodeID")
      fail<UnsupportedSyntax>("{} with annotations", rdf_1_2);
    if (is_syntax_name(local) || local == "li" || local == "Description") {
      fail<SyntaxError>("rdf:{} cannot be an attribute", local);
    }
    return false;
  }

  // Applies xml:base and xml:lang, and moves the property attributes to the front.
  SyntaxAttributes sort_attributes(std::span<XmlAttribute> attributes) {
    SyntaxAttributes syntax;
    std::size_t properties = 0;
    for (XmlAttribute attribute : attributes) {
      XmlName& name = attribute.name;
      if (name.space.empty() && is_one_of(name.local, {"about", "ID", "resource", "parseType", "type"})) {
        name.space = rdf_namespace;  // as the first RDF/XML had it
      }
      if (name.space == rdf_namespace) {
        if (take_rdf_attribute(syntax, name.local, attribute.value)) continue;
      } else if (name.space == xml_namespace) {
        xml_attribute(name.local, attribute.value);
        continue;
      } else if (to_lower((name.prefix.empty() ? name.local : name.prefix).substr(0, 3)) == "xml") {
        continue;
      } else if (name.local == "dir" && name.space == "http://www.w3.org/2005/11/its") {
        fail<UnsupportedSyntax>("{} with text directions", rdf_1_2);
      }
      attributes[properties++] = attribute;
    }
    syntax.properties = attributes.first(properties);
    return syntax;
  }

  void node_element(Frame& parent, const XmlName& name, std::string_view rdf_name,
                    const SyntaxAttributes& syntax) {
    const bool is_typed = rdf_name != "Description";
    if (is_typed && (is_syntax_name(rdf_name) || rdf_name == "li"))
      fail<SyntaxError>("rdf:{} cannot be a node", rdf_name);
    if (syntax.resource || syntax.datatype || syntax.parse_type) {
      fail<SyntaxError>("the node <{}> has an attribute that only a property can have", excerpt(name.local));
    }
    if ((syntax.about && syntax.id) || (syntax.node_id && (syntax.about || syntax.id))) {
      fail<SyntaxError>("a node can have only one of rdf:about, rdf:ID and rdf:nodeID");
    }
    top_->holds = Frame::Holds::properties;
    Term& node = top_->node;
    if (syntax.about) {
      iri(node, *syntax.about);
    } else if (syntax.id) {
      identified(node, *syntax.id);
    } else if (syntax.node_id) {
      labelled(node, *syntax.node_id);
    } else {
      anonymous(node);
    }
    if (parent.holds != Frame::Holds::nodes) link_node(parent, name);
    if (is_typed) add(node, rdf.type, iri(object_, name));
    add_property_attributes(node, syntax.properties);
  }

  void link_node(Frame& property, const XmlName& name) {
    const Frame& owner = frames_[depth_ - 2];
    if (property.holds == Frame::Holds::collection) {
      link_cell(owner, property, anonymous(object_));
      property.node = object_;
      return add(property.node, rdf.first, top_->node);
    }
    if (property.holds == Frame::Holds::nothing || !trimmed(property.text).empty() ||
        !property.datatype.text.empty()) {
      fail<SyntaxError>("<{}> stands in a property that already has an object", excerpt(name.local));
    }
    property.holds = Frame::Holds::nothing;
    link(owner, property, top_->node);
  }

  void property_element(Frame& owner, const XmlName& name, std::string_view rdf_name,
                        const SyntaxAttributes& syntax) {
    if (is_syntax_name(rdf_name) || rdf_name == "Description")
      fail<SyntaxError>("rdf:{} cannot be a property", rdf_name);
    const bool names_object = syntax.resource || syntax.node_id || !syntax.properties.empty();
    if (syntax.about || (syntax.resource && syntax.node_id) || (syntax.parse_type && syntax.datatype) ||
        (names_object && (syntax.parse_type || syntax.datatype))) {
      fail<SyntaxError>("the attributes of the property <{}> do not go together", excerpt(name.local));
    }
    Frame& frame = *top_;
    if (rdf_name == "li") {
      frame.predicate = rdf_term(fmt::format("_{}", ++owner.list_items));
    } else {
      iri(frame.predicate, name);
    }
    frame.statement_id.text.clear();
    if (syntax.id) identified(frame.statement_id, *syntax.id);

    if (names_object) {
      frame.holds = Frame::Holds::nothing;
      link(owner, frame,
           syntax.resource  ? iri(frame.node, *syntax.resource)
           : syntax.node_id ? labelled(frame.node, *syntax.node_id)
                            : anonymous(frame.node));
      add_property_attributes(frame.node, syntax.properties);
    } else if (syntax.parse_type) {
      parse_type(owner, *syntax.parse_type);
    } else {
      frame.holds = Frame::Holds::object;
      frame.text.clear();
      frame.datatype.text.clear();
      if (syntax.datatype) iri(frame.datatype, *syntax.datatype);
    }
  }

  void parse_type(const Frame& owner, std::string_view type) {
    if (type == "Triple") fail<UnsupportedSyntax>("{} with triple terms", rdf_1_2);
    if (type == "Resource") {
      top_->holds = Frame::Holds::properties;
      link(owner, *top_, anonymous(top_->node));
    } else {
      top_->holds = type == "Collection" ? Frame::Holds::collection : Frame::Holds::xml;
      top_->node.text.clear();
    }
  }

  const DocumentSettings& settings_;
  Block& block_;
  std::deque<Frame> frames_;  // the first stands for the document
  Frame* top_;
  std::size_t depth_ = 0;
  std::uint64_t line_ = 0;
  XmlLiteral literal_;
  Term predicate_;
  Term object_;
};

}  // namespace

std::optional<Fault> read_rdfxml(std::span<const std::string_view> parts, const DocumentSettings& settings,
                                 Block& block) {
  RdfXmlGrammar grammar(settings, block);
  return read_xml(parts, grammar);
}

}  // namespace lodgraph
