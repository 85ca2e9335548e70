// All our RDF syntaxes. As for a dump, the content decides, and the media type is only a hint.
#include "prepare/crawl/conversion.hpp"
#include "prepare/fetch/guarded_client.hpp"
#include "prepare/rdf/sniff.hpp"
#include "runtime/url.hpp"

namespace lodgraph::web {
namespace {

constexpr std::string_view context_relation = "http://www.w3.org/ns/json-ld#context";

// By which plain JSON becomes JSON-LD.
std::string linked_context(const Representation& source) {
  const std::string& type = source.type.media_type;
  if (type == "application/ld+json" || !(type == "application/json" || type.ends_with("+json"))) return {};
  for (const WebLink& link : source.links) {
    if (link.has_relation(context_relation)) return resolved(source.iri, link.target);
  }
  return {};
}

}  // namespace

void convert_rdf(const Representation& source, Conversion& result) {
  const std::string context = linked_context(source);
  const std::optional<Syntax> hint = syntax_called(context.empty() ? source.type.media_type : "jsonld");
  Member member{{std::string(hint ? "" : split_url(source.iri).path), {}, {}}, Input(source.bytes), true};
  if (const Decoder decode = decoder_of(packaging_of(source.bytes, {})))
    member.content = Input(decode(std::move(member.content)));
  const Content content = identify(member, hint);
  if (content.kind != Content::Kind::rdf) {
    member.content.throw_if_damaged();
    const char* const verdict =
        content.kind == Content::Kind::unsupported ? "which lodgraph cannot read yet" : "not RDF";
    fail<NotRdf>("this is {}, {}", content.description, verdict);
  }
  const std::string text = member.content.read_up_to(source.max_size + 1);
  if (text.size() > source.max_size) throw PastSizeLimit(too_large(source.max_size));
  result.add_text(text, content.syntax, std::string(source.iri), context);
}

}  // namespace lodgraph::web
