// In all three formats any field may be absent, null, or of another type than the documentation says.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "catalog/import/import.hpp"
#include "runtime/error.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

using Json = nlohmann::json;
using Keys = std::initializer_list<const char*>;

const Json& field_of(const Json& object, const char* key) {
  static const Json absent;
  return object.is_object() && object.contains(key) ? object[key] : absent;
}

// A list, or one value in the place of a list.
std::vector<const Json*> items_of(const Json& value) {
  std::vector<const Json*> items;
  if (value.is_array())
    std::ranges::transform(value, std::back_inserter(items), [](const Json& item) { return &item; });
  if (!value.is_array() && !value.is_null()) items.push_back(&value);
  return items;
}

// Text may come in several languages: {"en": "..."}.
std::string as_text(const Json& value) {
  const Json& plain = !value.is_object() || value.empty() ? value
                      : value.contains("en")              ? value["en"]
                                                          : value.front();
  return plain.is_string() ? plain.get<std::string>() : plain.is_number() ? plain.dump() : "";
}

// The first of the keys that has any.
std::string text_at(const Json& object, Keys keys) {
  for (const char* key : keys) {
    if (std::string text = as_text(field_of(object, key)); !trimmed(text).empty()) return text;
  }
  return {};
}

std::string extra_of(const Json& package, const char* key) {
  const Json& extras = field_of(package, "extras");
  for (const Json* extra : items_of(extras)) {
    if (text_at(*extra, {"key"}) == key) return text_at(*extra, {"value"});
  }
  return extras.is_object() && extras.contains(key) ? text_at(extras, {key}) : text_at(package, {key});
}

Entry lod_cloud_entry(const std::string& key, const Json& record) {
  const std::string identifier = text_at(record, {"identifier", "_id"});
  Entry entry{identifier.empty() ? key : identifier,
              {text_at(record, {"title"}), text_at(record, {"domain"}), text_at(record, {"license"}),
               text_at(record, {"website"}), parse_count(text_at(record, {"triples"}))},
              {}};
  for (const std::string_view list : {"full_download", "other_download", "example"}) {
    for (const Json* item : items_of(field_of(record, list.data()))) {
      Resource& resource = entry.resources.emplace_back();
      resource.url = text_at(*item, {"download_url", "access_url"});
      resource.is_full_dump = list == "full_download";
      resource.title = text_at(*item, {"title"});
      resource.media_type = (list == "example" ? "example/" : "") + text_at(*item, {"media_type"});
      for (const Json* mirror : items_of(field_of(*item, "mirror")))
        resource.mirrors.push_back(as_text(*mirror));
    }
  }
  return entry;
}

std::string licence_of(const Json& package) {
  for (const char* key : {"licenses", "license"}) {
    for (const Json* licence : items_of(field_of(package, key))) {
      if (licence->is_object()) return text_at(*licence, {"path", "url", "name", "id", "type", "title"});
    }
  }
  return text_at(package, {"license_url", "license", "license_id", "license_title"});
}

// A Data Package is what CKAN exports of a package, so one reader serves both.
Entry package_entry(const Json& package, const std::string& url) {
  Entry entry{text_at(package, {"name", "id"}),
              {text_at(package, {"title"}), extra_of(package, "domain"), licence_of(package),
               text_at(package, {"ckan_url", "homepage", "url"}), parse_count(extra_of(package, "triples"))},
              {}};
  for (const Json* item : items_of(field_of(package, "resources"))) {
    const std::vector<const Json*> paths =
        items_of(field_of(*item, text_at(*item, {"url"}).empty() ? "path" : "url"));
    for (const Json* path : paths) {
      Resource& resource = entry.resources.emplace_back();
      resource.url = trimmed(as_text(*path));
      if (!url.empty() && !resource.url.empty()) resource.url = resolved(url, resource.url);
      resource.title = text_at(*item, {"title", "name", "description"});
      resource.media_type = text_at(*item, {"format", "mediatype", "mimetype"});
      if (paths.size() > 1) continue;  // the size and the hash are of all together
      resource.size = parse_count(text_at(*item, {"bytes", "size"}));
      resource.checksum = parse_checksum(text_at(*item, {"hash"}));
    }
  }
  return entry;
}

bool is_lod_cloud_record(const Json& record) {
  return std::ranges::any_of(Keys{"identifier", "_id", "full_download", "other_download", "triples"},
                             [&](const char* key) { return record.is_object() && record.contains(key); });
}

Imported ckan_packages(const Json& packages) {
  std::vector<Entry> entries;
  for (const Json* package : items_of(packages)) {
    entries.push_back(package->is_string() ? Entry{*package, {}, {}} : package_entry(*package, {}));
  }
  return tidied("ckan", std::move(entries));
}

Json parse_catalog_json(std::string_view text) {
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    fail("this is not valid JSON: {}", excerpt(message.substr(message.find(' ') + 1), 200));
  }
}

}  // namespace

Entry read_datapackage(std::string_view text, const std::string& url, const std::string& name) {
  const Json json = parse_catalog_json(text);
  if (!field_of(json, "resources").is_array()) fail("this JSON is not a datapackage");
  Entry entry = package_entry(json, url);
  entry.name = name;
  return tidied("datapackage", {entry}).entries.front();
}

Imported read_json_catalog(std::string_view text, const std::string& url) {
  const Json json = parse_catalog_json(text);
  if (field_of(json, "success") == false)
    fail("CKAN reports a failure: {}", text_at(field_of(json, "error"), {"message"}));
  // A package may have the fields of the LOD Cloud's records, such as `identifier`.
  const Json& result = field_of(json, "result");
  if (!result.is_null() && (field_of(result, "resources").is_array() || !is_lod_cloud_record(result))) {
    return ckan_packages(result.is_object() && result.contains("results") ? result["results"] : result);
  }
  if (field_of(json, "results").is_array()) return ckan_packages(json["results"]);
  if (field_of(json, "resources").is_array()) return tidied("datapackage", {package_entry(json, url)});
  if (is_lod_cloud_record(json)) return tidied("lod-cloud", {lod_cloud_entry({}, json)});
  if (json.is_array() && !json.empty() && field_of(json.front(), "resources").is_array())
    return ckan_packages(json);

  if (!json.is_structured() || !std::any_of(json.begin(), json.end(), is_lod_cloud_record)) {
    fail("this JSON is not the LOD Cloud's lod-data.json, a CKAN reply or a datapackage.json");
  }
  std::vector<Entry> entries;
  for (const auto& item : json.items())
    entries.push_back(lod_cloud_entry(json.is_object() ? item.key() : "", item.value()));
  return tidied("lod-cloud", std::move(entries));
}

}  // namespace lodgraph
