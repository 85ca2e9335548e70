// The JSON-LD blocks and the links of a page, by libxml2's HTML parser.
#include <libxml/HTMLparser.h>

#include "prepare/crawl/conversion.hpp"
#include "prepare/rdf/iri.hpp"
#include "prepare/rdf/xml_reader.hpp"
#include "runtime/handle.hpp"

namespace lodgraph::web {
namespace {

// The parser searches the open elements for each end tag.
constexpr int deepest_page = 2000;

struct Page {
  std::optional<std::string> base;
  std::vector<WebLink> links;
  std::vector<std::string> blocks;
  bool is_in_block = false;
  std::exception_ptr failure;

  void open(std::string_view element, const xmlChar** attributes) {
    const auto attribute = [&](std::string_view name) {
      for (const xmlChar** pair = attributes; pair != nullptr && pair[0] != nullptr; pair += 2) {
        if (name == reinterpret_cast<const char*>(pair[0]) && pair[1] != nullptr)
          return std::string(trimmed(reinterpret_cast<const char*>(pair[1])));
      }
      return std::string();
    };
    is_in_block =
        element == "script" && parse_content_type(attribute("type")).media_type == "application/ld+json";
    if (is_in_block) blocks.emplace_back();
    if (element == "base" && !base && !attribute("href").empty()) base = attribute("href");
    if ((element == "link" || element == "a") && !attribute("rel").empty())
      links.push_back({attribute("href"), attribute("rel"), attribute("type")});
  }
};

void with_page(void* context, auto work) noexcept {
  auto* const parser = static_cast<htmlParserCtxt*>(context);
  Page& page = *static_cast<Page*>(parser->_private);
  try {
    if (parser->nameNr > deepest_page)
      fail("its elements are nested more than {} deep", with_commas(deepest_page));
    work(page);
  } catch (...) {
    page.failure = std::current_exception();
    parser->disableSAX = 1;
    parser->instate = XML_PARSER_EOF;
  }
}

Page read_page(const Representation& source) {
  initialise_libxml2();
  const Handle<htmlParserCtxt, htmlFreeParserCtxt> parser(htmlNewParserCtxt());
  if (!parser) throw std::bad_alloc();
  Page page;
  parser->_private = &page;
  *parser->sax = {};
  parser->sax->startElement = [](void* context, const xmlChar* name, const xmlChar** attributes) {
    with_page(context, [&](Page& own) { own.open(reinterpret_cast<const char*>(name), attributes); });
  };
  parser->sax->endElement = [](void* context, const xmlChar* /*name*/) {
    with_page(context, [](Page& own) { own.is_in_block = false; });
  };
  parser->sax->cdataBlock = [](void* context, const xmlChar* text, int size) {
    with_page(context, [&](Page& own) {
      if (own.is_in_block) own.blocks.back().append(reinterpret_cast<const char*>(text), size);
    });
  };
  // Left to itself the parser reads the page's own declaration, and without one takes it for Latin-1.
  const std::string encoding =
      is_utf8(source.bytes) && !source.type.charset.starts_with("utf-16") ? "UTF-8" : source.type.charset;
  htmlCtxtReadMemory(parser.get(), source.bytes.data(),
                     static_cast<int>(std::min<std::size_t>(source.bytes.size(), INT_MAX)), nullptr,
                     encoding.empty() ? nullptr : encoding.c_str(),
                     HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                         (encoding.empty() ? 0 : HTML_PARSE_IGNORE_ENC));
  if (page.failure) std::rethrow_exception(page.failure);
  return page;
}

// In XHTML a script has entities and CDATA sections, as any other text has.
std::string as_xml_reads_it(const std::string& block) {
  const std::string element = "<script>" + block + "</script>";
  const Handle<xmlDoc, xmlFreeDoc> tree(
      xmlReadMemory(element.data(), static_cast<int>(std::min<std::size_t>(element.size(), INT_MAX)), nullptr,
                    "UTF-8", XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_NOCDATA));
  const xmlNode* const text = tree ? xmlDocGetRootElement(tree.get())->children : nullptr;
  return text != nullptr && text->content != nullptr ? reinterpret_cast<const char*>(text->content) : block;
}

}  // namespace

// A broken block counts as one rejected statement, unless the page has nothing else.
void convert_html(const Representation& source, Conversion& result) {
  Page page = read_page(source);
  const std::string base = iri_from_url(resolved(source.iri, page.base.value_or("")));
  for (WebLink& link : page.links) link.target = resolved(base, link.target);
  result.links = std::move(page.links);
  const bool is_xml = source.type.media_type == "application/xhtml+xml";
  std::string fault;
  for (const std::string& block : page.blocks) {
    try {
      if (!trimmed(block).empty())
        result.add_text(is_xml ? as_xml_reads_it(block) : block, Syntax::jsonld, base);
    } catch (const PastSizeLimit&) {
      throw;
    } catch (const Error& error) {
      fault = error.what();
      ++result.rejected;
    }
  }
  if (!fault.empty() && result.statements == 0) fail<NotRdf>("a JSON-LD block of the page, {}", fault);
}

}  // namespace lodgraph::web
