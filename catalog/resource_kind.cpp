#include "catalog/resource_kind.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "runtime/url.hpp"

namespace lodgraph {
namespace {

using Words = std::vector<std::string>;

// Runs of letters and digits, in lower case. "n-triples" and "rdf+xml" each become one word.
Words words_of(std::string_view text) {
  Words words(1);
  for (const char c : text) {
    if (is_letter(c) || is_digit(c) || !is_ascii(c)) {
      words.back() += to_lower(c);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (!is_one_of(words[i - 1] + words[i], {"ntriples", "nquads", "rdfxml", "jsonld", "ldjson", "rdfn3"}))
      continue;
    words[i - 1] += words[i];
    words[i].clear();
  }
  std::erase(words, "");
  return words;
}

std::optional<Serialisation> serialisation_called(std::string_view word) {
  if (is_one_of(word, {"nt", "ntriples", "ntriple"})) return Serialisation::ntriples;
  if (is_one_of(word, {"nq", "nquads"})) return Serialisation::nquads;
  if (is_one_of(word, {"ttl", "turtle", "n3", "rdfn3", "trig"})) return Serialisation::turtle;
  if (is_one_of(word, {"rdf", "rdfxml", "owl", "rdfs", "skos"})) return Serialisation::rdfxml;
  if (is_one_of(word, {"jsonld", "ldjson"})) return Serialisation::jsonld;
  if (is_one_of(word, {"hdt", "trix"})) return Serialisation::unreadable;
  return std::nullopt;
}

bool is_packing(std::string_view word) {
  return is_one_of(word, {"gz", "gzip", "bz2", "bzip2", "xz", "zst", "lz4", "tar", "tgz", "tbz", "tbz2", "zip",
                          "7z", "rar"});
}

bool is_other_format(std::string_view word) {
  return is_one_of(
      word, {"csv",  "tsv", "xls",     "xlsx", "ods",    "pdf", "doc", "docx", "png", "jpg", "svg",  "sql",
             "json", "bib", "torrent", "marc", "marc21", "mrc", "shp", "kml",  "xsd", "dtd", "atom", "rss"});
}

// The best that the words name.
Serialisation serialisation_among(const Words& words) {
  std::optional<Serialisation> best;
  for (const std::string& word : words) {
    if (const auto serialisation = serialisation_called(word))
      best = std::min(best.value_or(*serialisation), *serialisation);
  }
  return best.value_or(std::ranges::any_of(words, is_other_format) ? Serialisation::none
                                                                   : Serialisation::unknown);
}

// The first of the marks with which some word starts. One that is part of the dataset's own name is no mark.
std::string veto_among(const Words& words, const std::string& dataset_name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 15> marks{{
      {"example", "an example"},
      {"sample", "an example"},
      {"void", "a VoID file"},
      {"dcat", "metadata"},
      {"dataid", "metadata"},
      {"metadata", "metadata"},
      {"licen", "metadata"},
      {"sitemap", "a sitemap"},
      {"schema", "a schema"},
      {"vocab", "a schema"},
      {"mapping", "a mapping"},
      {"alignment", "a mapping"},
      {"sparql", "a SPARQL endpoint"},
      {"endpoint", "a service"},
      {"documentation", "documentation"},
  }};
  for (const auto& [mark, veto] : marks) {
    const auto has_mark = [mark = mark](const std::string& word) {
      return mark.size() > 5 ? word.contains(mark) : word.starts_with(mark);
    };
    if (std::ranges::any_of(words, has_mark) && !to_lower(dataset_name).contains(mark))
      return std::string(veto);
  }
  return {};
}

// Sets the stem, and what the extensions say.
void read_extensions(std::string_view file_name, ResourceKind& kind) {
  kind.stem = to_lower(file_name);
  for (std::size_t dot = 0; (dot = kind.stem.rfind('.')) != std::string::npos; kind.stem.resize(dot)) {
    const std::string extension = kind.stem.substr(dot + 1);
    const std::optional<Serialisation> serialisation = serialisation_called(extension);
    if (!serialisation && !is_packing(extension)) {
      if (is_other_format(extension) && kind.serialisation == Serialisation::unknown)
        kind.serialisation = Serialisation::none;
      kind.is_page |= is_one_of(extension, {"html", "htm"});
      return;
    }
    kind.name_says_dump = true;
    kind.is_packed |= !serialisation;
    kind.is_ontology |= is_one_of(extension, {"owl", "rdfs"});
    if (serialisation && kind.serialisation == Serialisation::unknown) kind.serialisation = *serialisation;
  }
}

void read_media_type(const std::string& media_type, const Words& words, ResourceKind& kind) {
  const Serialisation typed = serialisation_among(words);
  kind.type_says_rdf = typed != Serialisation::unknown && typed != Serialisation::none;
  kind.is_packed |= std::ranges::any_of(words, is_packing);
  if (kind.serialisation == Serialisation::unknown) kind.serialisation = typed;
  if (media_type.starts_with("example")) kind.sure_veto = "an example";
  if (media_type.starts_with("mapping")) kind.sure_veto = "a mapping";
  if (media_type.starts_with("api") || media_type.contains("sparql")) kind.sure_veto = "a service";
  if (media_type.starts_with("meta/") || media_type.contains("void")) {
    kind.sure_veto = media_type.contains("void")      ? "a VoID file"
                     : media_type.contains("sitemap") ? "a sitemap"
                                                      : "a schema";
  }
}

// "Dump of the SPARQL endpoint (CC0 licence)" and "Rock samples" describe a dump.
Words telling_words(const Words& title, const ResourceKind& kind) {
  Words telling = title;
  if (kind.is_packed || kind.title_says_dump) {
    std::erase_if(telling, [&](const std::string& word) {
      const bool leads = word == title.front() && !word.starts_with("licen");
      return !leads && !word.starts_with("example") &&
             !is_one_of(word, {"void", "schema", "mapping", "mappings"});
    });
  }
  return telling;
}

void read_folders(const std::string& path, ResourceKind& kind) {
  const auto is_under = [&](std::initializer_list<std::string_view> folders) {
    return std::ranges::any_of(folders, [&](std::string_view folder) { return path.contains(folder); });
  };
  if (is_under({"/example/", "/examples/", "/sample/", "/samples/"}) ||
      (!kind.is_packed && !kind.title_says_dump &&
       is_under({"/resource/", "/individual/", "/item/", "/page/", "/id/", "/doc/"}) &&
       !is_under({"/download", "/dataset/"}))) {
    kind.likely_veto = "an example";
  }
  if (!kind.is_packed && is_under({"/schema/", "/schemas/"})) kind.likely_veto = "a schema";
  if (is_under({"/void/"})) kind.likely_veto = "a VoID file";
}

}  // namespace

ResourceKind kind_of(const Resource& resource, const std::string& dataset_name) {
  const UrlParts url = split_url(resource.url);
  const std::string path = to_lower(url.path);
  const std::string_view file_name = std::string_view(path).substr(path.rfind('/') + 1);
  const std::string media_type = to_lower(resource.media_type);
  const Words title = words_of(resource.title);

  ResourceKind kind;
  read_extensions(file_name, kind);
  // download?file=a.nt.gz
  if (!kind.name_says_dump && !url.query.empty()) {
    ResourceKind by_query;
    read_extensions(url.query.substr(url.query.find_last_of("=/") + 1), by_query);
    if (by_query.name_says_dump) kind = by_query;
  }
  // dump-nt.zip, dump-tsv.zip
  if (kind.is_packed && kind.serialisation == Serialisation::unknown)
    kind.serialisation = serialisation_among(words_of(kind.stem));
  if (kind.serialisation == Serialisation::unknown && url.query.contains("format="))
    kind.serialisation = serialisation_among(words_of(url.query));
  read_media_type(media_type, words_of(media_type), kind);
  kind.title_says_dump = std::ranges::any_of(
      title, [](const std::string& word) { return is_one_of(word, {"dump", "dumps", "download"}); });
  kind.is_ontology |= to_lower(resource.title).contains("ontolog") || path.contains("ontolog");

  if (!kind.name_says_dump) {
    kind.is_page |= (file_name.empty() && url.query.empty()) || resource.url.contains('#') ||
                    (!resource.is_full_dump && media_type.contains("html"));
    if (is_one_of(file_name, {"sparql", "endpoint"}) || path.ends_with("/sparql/"))
      kind.sure_veto = "a SPARQL endpoint";
  }
  kind.likely_veto = veto_among(telling_words(title, kind), dataset_name);
  if (kind.sure_veto.empty() && is_one_of(kind.stem, {"void", "example", "sample", "schema"}))
    kind.sure_veto = veto_among({kind.stem}, dataset_name);
  if (kind.likely_veto.empty()) kind.likely_veto = veto_among(words_of(file_name), dataset_name);
  read_folders(path, kind);
  return kind;
}

// A word such as `nt` or `rdf` in a folder's or a file's name is dropped only if it names this file's own
// syntax: bible/nt.ttl and bible/owl.ttl are not two serialisations of one thing.
std::string part_key(const std::string& url, const ResourceKind& kind) {
  const UrlParts parts = split_url(url);
  std::string key = to_lower(parts.authority);
  std::string_view path = parts.path;
  const auto is_extension = [](const std::string& word) {
    return serialisation_called(word) || is_packing(word) || word == "xml";
  };
  while (path.contains('.') && is_extension(to_lower(path.substr(path.rfind('.') + 1))))
    path = path.substr(0, path.rfind('.'));

  const std::string rest = std::string(path).append(parts.query);
  for (std::size_t begin = 0, end = 0; begin < rest.size(); begin = end) {
    end = std::min(rest.size(), rest.find_first_of("/._-?=&", begin + 1));
    const std::string word = to_lower(rest.substr(begin + 1, end - begin - 1));
    const bool names_vocabulary = is_one_of(word, {"owl", "rdfs", "skos"});
    const bool names_syntax = serialisation_called(word) == kind.serialisation ||
                              (word == "xml" && kind.serialisation >= Serialisation::unknown);
    if (names_vocabulary || !names_syntax) key += rest.substr(begin, end - begin);
  }
  return key;
}

}  // namespace lodgraph
