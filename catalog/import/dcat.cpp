#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "catalog/import/import.hpp"
#include "runtime/error.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

// "void:dataDump" for its IRI. Empty in a vocabulary that is of no use here.
std::string short_name(std::string_view iri) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> vocabularies{{
      {"http://www.w3.org/ns/dcat#", "dcat:"},
      {"http://rdfs.org/ns/void#", "void:"},
      {"http://purl.org/dc/terms/", "dc:"},
      {"http://purl.org/dc/elements/1.1/", "dc:"},
      {"http://www.w3.org/1999/02/22-rdf-syntax-ns#", "rdf:"},
      {"http://www.w3.org/2000/01/rdf-schema#", "rdfs:"},
      {"http://xmlns.com/foaf/0.1/", "foaf:"},
      {"http://spdx.org/rdf/terms#", "spdx:"},
  }};
  for (const auto& [space, prefix] : vocabularies) {
    if (iri.starts_with(space)) return std::string(prefix).append(iri.substr(space.size()));
  }
  return {};
}

std::string last_segment(std::string_view iri) {
  iri = iri.substr(0, iri.find_last_not_of("/#") + 1);
  return std::string(iri.substr(iri.find_last_of("/#") + 1));
}

std::string slug_of(std::string_view title) {
  std::string slug;
  for (const char c : to_lower(title)) {
    const bool is_kept = is_letter(c) || is_digit(c) || !is_ascii(c);
    if (is_kept || (!slug.empty() && !slug.ends_with('-'))) slug += is_kept ? c : '-';
  }
  return slug.substr(0, slug.find_last_not_of('-') + 1);
}

class DcatGraph {
 public:
  explicit DcatGraph(const std::vector<CatalogTriple>& triples) {
    for (const auto& [subject, predicate, object] : triples) {
      const std::string property = short_name(predicate);
      if (property.empty()) continue;
      values_[{subject, property}].push_back(object);
      if (property == "void:subset") subsets_.insert(object);
      const bool is_dataset = is_one_of(property, {"void:dataDump", "void:subset", "dcat:distribution"}) ||
                              (property == "rdf:type" && short_name(object) == "dcat:Dataset");
      if (is_dataset) datasets_.insert(subject);
      if (property == "dcat:distribution") distributions_.insert(object);
      if (property == "dcat:downloadURL") with_downloads_.insert(subject);
    }
    std::ranges::set_difference(with_downloads_, distributions_, std::inserter(datasets_, datasets_.end()));
  }

  [[nodiscard]] std::vector<Entry> entries() const {
    std::vector<Entry> entries;
    std::map<std::string, std::size_t> uses;
    for (const std::string& dataset : datasets_) uses[name_of(dataset)] += subsets_.contains(dataset) ? 0 : 1;
    for (const std::string& dataset : datasets_) {
      if (subsets_.contains(dataset)) continue;
      const std::string name = name_of(dataset);
      Entry& entry = entries.emplace_back(Entry{uses[name] > 1 ? dataset : name, description_of(dataset), {}});
      add_resources(dataset, entry.resources);
    }
    return entries;
  }

 private:
  [[nodiscard]] const std::vector<std::string>& all(const std::string& subject, const char* property) const {
    static const std::vector<std::string> none;
    const auto found = values_.find({subject, property});
    return found == values_.end() ? none : found->second;
  }

  [[nodiscard]] std::string first(const std::string& subject,
                                  std::initializer_list<const char*> properties) const {
    for (const char* property : properties) {
      if (const auto& values = all(subject, property); !values.empty()) return values.front();
    }
    return {};
  }

  // The identifier, or the end of the IRI. Many are called #dataset, and then the title or the host serves.
  [[nodiscard]] std::string name_of(const std::string& dataset) const {
    std::string identifier = first(dataset, {"dc:identifier"});
    if (!identifier.empty() && !is_network_url(identifier)) return identifier;
    const std::string& iri = identifier.empty() ? dataset : identifier;
    std::string name = last_segment(iri);
    const std::string plain = to_lower(name.substr(0, name.find('.')));
    if (!iri.starts_with("_:") && !is_one_of(plain, {"dataset", "this", "void", "data", "ds", "me", "id"}))
      return name;
    name = slug_of(first(dataset, {"dc:title", "rdfs:label"}));
    return name.empty() ? split_url(iri).host : name;
  }

  [[nodiscard]] Description description_of(const std::string& dataset) const {
    std::string licence = first(dataset, {"dc:license", "dc:rights"});
    if (licence.empty()) licence = first(first(dataset, {"dcat:distribution"}), {"dc:license"});
    return {first(dataset, {"dc:title", "rdfs:label"}), last_segment(first(dataset, {"dcat:theme"})), licence,
            first(dataset, {"dcat:landingPage", "foaf:homepage"}),
            parse_count(first(dataset, {"void:triples"}))};
  }

  void add_distribution(const std::string& distribution, std::vector<Resource>& resources) const {
    const std::vector<std::string>& downloads = all(distribution, "dcat:downloadURL");
    const std::vector<std::string>& urls = downloads.empty() ? all(distribution, "dcat:accessURL") : downloads;
    for (const std::string& url : urls) {
      Resource& resource = resources.emplace_back();
      resource.url = url;
      resource.is_full_dump = !downloads.empty();
      if (!datasets_.contains(distribution)) resource.title = first(distribution, {"dc:title", "rdfs:label"});
      const std::string type = first(distribution, {"dcat:mediaType", "dc:format"});
      resource.media_type = type.starts_with("_:") ? first(type, {"rdf:value", "rdfs:label"})
                            : has_scheme(type)     ? last_segment(type)
                                                   : type;
      if (urls.size() > 1) continue;
      resource.size = parse_count(first(distribution, {"dcat:byteSize"}));
      resource.checksum = parse_checksum(first(first(distribution, {"spdx:checksum"}), {"spdx:checksumValue"}));
    }
  }

  // A dataset without dumps of its own consists of those of its subsets.
  void add_resources(const std::string& root, std::vector<Resource>& resources) const {
    std::set<std::string> seen;
    for (std::vector<std::string> open{root}; !open.empty();) {
      const std::string dataset = open.back();
      open.pop_back();
      if (!seen.insert(dataset).second) continue;
      const std::size_t before = resources.size();
      for (const std::string& url : all(dataset, "void:dataDump")) {
        resources.emplace_back().url = url;
        resources.back().is_full_dump = true;
      }
      add_distribution(dataset, resources);
      for (const std::string& distribution : all(dataset, "dcat:distribution"))
        add_distribution(distribution, resources);
      if (std::ranges::any_of(std::span(resources).subspan(before), &Resource::is_full_dump)) continue;
      open.insert(open.end(), all(dataset, "void:subset").rbegin(), all(dataset, "void:subset").rend());
    }
  }

  std::map<std::pair<std::string, std::string>, std::vector<std::string>> values_;
  std::set<std::string> datasets_, subsets_, distributions_, with_downloads_;
};

}  // namespace

Imported read_dcat(const std::vector<CatalogTriple>& triples) {
  Imported imported = tidied("dcat", DcatGraph(triples).entries());
  if (imported.entries.empty()) fail("this RDF describes no dcat:Dataset and has no void:dataDump");
  return imported;
}

}  // namespace lodgraph
