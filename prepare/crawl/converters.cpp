#include "prepare/crawl/converters.hpp"

#include <algorithm>
#include <array>

#include "prepare/rdf/iri.hpp"
#include "prepare/rdf/sniff.hpp"
#include "prepare/unpack/packaging.hpp"

namespace lodgraph::web {
namespace {

constexpr std::size_t most_links = 8;  // of each kind, for one document

struct Converter {
  std::string_view media_type;
  double quality;               // for the Accept header
  std::string_view extensions;  // each between spaces
  void (*convert)(const Representation&, Conversion&);
};

constexpr auto converters = std::to_array<Converter>({
    {"application/n-triples", 1, " nt ", convert_rdf},
    {"application/n-quads", 1, " nq ", convert_rdf},
    {"text/turtle", 1, " ttl ", convert_rdf},
    {"application/x-turtle", 0.9, "", convert_rdf},
    {"application/trig", 0.9, " trig ", convert_rdf},
    {"application/rdf+xml", 0.8, " rdf rdfs owl ", convert_rdf},
    {"application/ld+json", 0.7, " jsonld ", convert_rdf},
    {"text/n3", 0.6, " n3 ", convert_rdf},
    {"text/html", 0.3, " html htm ", convert_html},
    {"application/xhtml+xml", 0.3, " xhtml ", convert_html},
    {"image/jpeg", 0.2, " jpg jpeg ", convert_exif},
    {"image/tiff", 0.2, " tif tiff ", convert_exif},
});

const Converter* converter_for(std::string_view media_type) {
  const auto* const found = std::ranges::find(converters, media_type, &Converter::media_type);
  return found == converters.end() ? nullptr : found;
}

double quality_of_rdf(std::string_view media_type) {
  const Converter* const converter = converter_for(media_type);
  return converter != nullptr && converter->convert == convert_rdf ? converter->quality : 0;
}

// Servers call RDF text/plain or application/octet-stream, and scripts call it text/html.
auto choose_converter(const Representation& source) {
  const Converter* converter = converter_for(source.type.media_type);
  if (converter == nullptr) converter = converter_for(media_type_of(split_url(source.iri).path));
  if (converter == nullptr) return convert_rdf;
  const bool is_rdf = converter->convert == convert_html && !trimmed(source.bytes).empty() &&
                      sniff(source.bytes.substr(0, packaging_head_size), {}, {}).kind == Content::Kind::rdf;
  return is_rdf ? convert_rdf : converter->convert;
}

}  // namespace

std::string accepted_media_types() {
  std::string header;
  for (const Converter& converter : converters)
    header += converter.quality == 1 ? fmt::format("{}, ", converter.media_type)
                                     : fmt::format("{};q={}, ", converter.media_type, converter.quality);
  return header + "*/*;q=0.1";
}

bool may_hold_data(std::string_view content_type) {
  const std::string type = parse_content_type(content_type).media_type;
  return converter_for(type) != nullptr ||
         !(is_one_of(type.substr(0, type.find('/')), {"image", "audio", "video", "font"}) ||
           is_one_of(type, {"application/pdf", "application/zip", "text/css", "text/javascript"}));
}

std::string_view media_type_of(std::string_view path) {
  const std::string word = fmt::format(" {} ", extension_of(without_compression_extensions(path)));
  const auto* const found =
      std::ranges::find_if(converters, [&](const Converter& one) { return one.extensions.contains(word); });
  return found == converters.end() ? "" : found->media_type;
}

double quality_of_rdf_file(std::string_view path) { return quality_of_rdf(media_type_of(path)); }

void keep_links(WebDocument& document, std::vector<WebLink> links) {
  const auto quality = [](const WebLink& link) {
    return quality_of_rdf(parse_content_type(link.type).media_type);
  };
  std::ranges::stable_sort(links, std::greater(), quality);
  for (const WebLink& link : links) {
    const bool describes = link.has_relation("describedby") || link.has_relation("meta");
    const bool may_be_rdf = quality(link) != 0 || (describes && link.type.empty());
    if (!may_be_rdf || !(describes || link.has_relation("alternate"))) continue;
    std::vector<std::string>& targets = describes ? document.descriptions : document.alternates;
    const std::string target = iri_from_url(document_of(resolved(document.iri, link.target)));
    if (targets.size() < most_links && target != document.iri && !std::ranges::contains(targets, target))
      targets.push_back(target);
  }
}

// RDF speaks for itself, so its links are not followed. What is something else may link to RDF.
void convert_into(WebDocument& document, const Representation& source) {
  Conversion result(source);
  const auto convert = choose_converter(source);
  std::exception_ptr failure;
  try {
    if (!may_hold_data(source.type.media_type))
      fail<NotRdf>("this is {}, not RDF", excerpt(source.type.media_type));
    convert(source, result);
  } catch (const NotRdf&) {
    if (quality_of_rdf(source.type.media_type) != 0) throw;
    failure = std::current_exception();
  }
  result.links.append_range(source.links);
  if (failure || convert != convert_rdf) keep_links(document, std::move(result.links));
  if (failure && document.alternates.empty() && document.descriptions.empty()) std::rethrow_exception(failure);
  if (failure) return;
  document.content = std::move(result.triples);
  document.statements = result.statements;
  document.rejected = result.rejected;
}

}  // namespace lodgraph::web
