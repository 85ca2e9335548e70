#include "prepare/rdf/xml_reader.hpp"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>

#include <mutex>
#include <vector>

#include "runtime/handle.hpp"
#include "runtime/text.hpp"

namespace lodgraph {

void initialise_libxml2() {
  static std::once_flag once;
  std::call_once(once, [] {
    xmlInitParser();
    xmlSetExternalEntityLoader(
        [](const char*, const char*, xmlParserCtxt*) -> xmlParserInput* { return nullptr; });
  });
}

namespace {

std::string_view xml_text(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::string_view xml_text(const xmlChar* begin, std::size_t size) {
  return {reinterpret_cast<const char*>(begin), size};
}

void free_parser(xmlParserCtxt* parser) {
  xmlFreeDoc(parser->myDoc);  // which holds only the DTD
  xmlFreeParserCtxt(parser);
}

class XmlReader {
 public:
  XmlReader(std::span<const std::string_view> parts, XmlHandler& handler) : parts_(parts), handler_(handler) {
    for (const std::string_view part : parts) expansion_left_ += max_expansion_factor * part.size();
  }

  std::optional<Fault> run() {
    initialise_libxml2();
    xmlSAXHandler events = callbacks();
    parser_.reset(xmlCreateIOParserCtxt(&events, nullptr, on_read, nullptr, this, XML_CHAR_ENCODING_NONE));
    if (!parser_) throw std::bad_alloc();
    parser_->_private = this;
    // HUGE lifts the library's limits on literals and depth, which are below ours, and with them its guard on
    // entities.
    xmlCtxtUseOptions(parser_.get(), XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
    xmlParseDocument(parser_.get());
    if (failure_) std::rethrow_exception(failure_);
    if (!fault_ && parser_->wellFormed == 0) fault_ = Fault{line(), "the XML is not well-formed"};
    return fault_;
  }

 private:
  // The text of an entity is read by a parser of its own, which inherits `_private`.
  static XmlReader& of(void* parser) {
    return *static_cast<XmlReader*>(static_cast<xmlParserCtxt*>(parser)->_private);
  }

  [[nodiscard]] std::uint64_t line() const {
    return parser_->inputNr > 0 ? std::max(1, parser_->inputTab[0]->line) - 1 : 0;
  }

  // Returns whether all is still well. No exception may cross the library.
  static bool guarded(void* parser, auto work) noexcept {
    XmlReader& self = of(parser);
    try {
      if (!self.fault_) work(self);
    } catch (const SyntaxError& error) {
      self.fault_ = fault_from(error, self.line());
    } catch (...) {
      self.fault_.emplace();
      self.failure_ = std::current_exception();
    }
    if (self.fault_) xmlStopParser(static_cast<xmlParserCtxt*>(parser));
    return !self.fault_;
  }

  void expand_by(std::size_t size) {
    constexpr std::size_t cost_of_a_reference = 64;  // or else empty entities would be free
    if (size + cost_of_a_reference > expansion_left_) {
      fail<SyntaxError>("entities expand to more than {} times the size of the text, which is the limit",
                        max_expansion_factor);
    }
    expansion_left_ -= size + cost_of_a_reference;
  }

  static int on_read(void* reader, char* buffer, int size) noexcept {
    auto& self = *static_cast<XmlReader*>(reader);
    std::size_t count = 0;
    while (std::cmp_less(count, size) && !(self.unread_.empty() && self.parts_.empty())) {
      if (self.unread_.empty()) {
        self.unread_ = self.parts_.front();
        self.parts_ = self.parts_.subspan(1);
      }
      const std::size_t copied = self.unread_.copy(buffer + count, size - count);
      self.unread_.remove_prefix(copied);
      count += copied;
    }
    return static_cast<int>(count);
  }

  // Stopping the parser from here would free the text under its feet, so the next event does that.
  static void on_error(void* parser, auto* error) noexcept {
    XmlReader& self = of(parser);
    const bool is_about_odd_namespace = error->code == XML_WAR_NS_URI || error->code == XML_WAR_NS_URI_RELATIVE;
    const bool loses_text = error->code == XML_WAR_UNDECLARED_ENTITY;
    if (self.fault_ || is_about_odd_namespace || (error->level < XML_ERR_ERROR && !loses_text)) return;
    std::string message = error->message == nullptr ? "" : error->message;
    // The library's line numbers count from the start of the piece.
    if (const std::size_t number = message.find(" line "); number != std::string::npos) {
      message.erase(number, message.find_first_not_of("0123456789", number + 6) - number);
    }
    self.fault_ = Fault{self.line(), "XML error: " + excerpt(message.substr(0, message.find('\n')), 200)};
  }

  static void on_start(void* parser, const xmlChar* local, const xmlChar* prefix, const xmlChar* space,
                       int /*namespace_count*/, const xmlChar** /*namespaces*/, int attribute_count,
                       int defaulted, const xmlChar** fields) noexcept {
    guarded(parser, [&](XmlReader& self) {
      self.attributes_.clear();
      for (int i = 0; i < attribute_count; ++i, fields += 5) {
        self.attributes_.push_back({{xml_text(fields[1]), xml_text(fields[0]), xml_text(fields[2])},
                                    xml_text(fields[3], fields[4] - fields[3])});
        if (i >= attribute_count - defaulted) self.expand_by(self.attributes_.back().value.size());
      }
      if (++self.depth_ > max_nesting)
        fail<SyntaxError>("elements are nested more than {} deep, which is the limit", max_nesting);
      self.handler_.start_element({xml_text(prefix), xml_text(local), xml_text(space)}, self.attributes_,
                                  self.line());
    });
  }

  static void on_end(void* parser, const xmlChar* local, const xmlChar* prefix,
                     const xmlChar* /*space*/) noexcept {
    guarded(parser, [&](XmlReader& self) {
      --self.depth_;
      self.handler_.end_element({xml_text(prefix), xml_text(local), {}});
    });
  }

  static void on_text(void* parser, const xmlChar* text, int size) noexcept {
    guarded(parser, [&](XmlReader& self) { self.handler_.text(xml_text(text, size)); });
  }

  // An external part of the DTD is taken as empty. If the text needs something from there, that is an error.
  static void on_entity_declaration(void* parser, const xmlChar* name, int type, const xmlChar* public_id,
                                    const xmlChar* system_id, xmlChar* content) noexcept {
    xmlChar nothing = 0;
    if (type == XML_EXTERNAL_PARAMETER_ENTITY) {
      xmlSAX2EntityDecl(parser, name, XML_INTERNAL_PARAMETER_ENTITY, nullptr, nullptr, &nothing);
    } else {
      xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
    }
  }

  template <bool IsParameter>
  static xmlEntity* on_entity(void* parser, const xmlChar* name) noexcept {
    const auto& context = *static_cast<xmlParserCtxt*>(parser);
    xmlEntity* const entity =
        IsParameter ? xmlGetParameterEntity(context.myDoc, name) : xmlGetDocEntity(context.myDoc, name);
    if (entity == nullptr) return nullptr;
    const bool is_allowed = guarded(parser, [&](XmlReader& self) {
      if (entity->SystemID != nullptr && context.instate != XML_PARSER_DTD) {
        fail<SyntaxError>("the entity &{}; is external, and nothing external is loaded",
                          excerpt(xml_text(name)));
      }
      constexpr int deepest_entity = 40;
      if (context.depth > deepest_entity || context.inputNr > deepest_entity) {
        fail<SyntaxError>("entities refer to themselves, or are nested too deep");
      }
      self.expand_by(entity->length);
    });
    return is_allowed ? entity : nullptr;
  }

  static xmlSAXHandler callbacks() {
    xmlSAXHandler events{};
    events.initialized = XML_SAX2_MAGIC;
    events.serror = on_error;
    events.startDocument = xmlSAX2StartDocument;
    events.internalSubset = xmlSAX2InternalSubset;
    events.entityDecl = on_entity_declaration;
    events.getEntity = on_entity<false>;
    events.getParameterEntity = on_entity<true>;
    events.startElementNs = on_start;
    events.endElementNs = on_end;
    events.characters = events.ignorableWhitespace = events.cdataBlock = on_text;
    events.comment = [](void* parser, const xmlChar* text) {
      guarded(parser, [&](XmlReader& self) { self.handler_.comment(xml_text(text)); });
    };
    events.processingInstruction = [](void* parser, const xmlChar* target, const xmlChar* data) {
      guarded(parser, [&](XmlReader& self) { self.handler_.instruction(xml_text(target), xml_text(data)); });
    };
    return events;
  }

  std::span<const std::string_view> parts_;
  std::string_view unread_;
  XmlHandler& handler_;
  Handle<xmlParserCtxt, free_parser> parser_;
  std::vector<XmlAttribute> attributes_;
  std::size_t depth_ = 0;
  std::size_t expansion_left_ = expansion_allowance;
  std::optional<Fault> fault_;
  std::exception_ptr failure_;
};

}  // namespace

std::optional<Fault> read_xml(std::span<const std::string_view> parts, XmlHandler& handler) {
  return XmlReader(parts, handler).run();
}

}  // namespace lodgraph
