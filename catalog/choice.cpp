#include "catalog/choice.hpp"

#include <algorithm>
#include <set>

#include "catalog/resource_kind.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

// An ontology can be the dataset itself, but not one that declares more triples than this.
constexpr std::uint64_t largest_ontology = 5'000'000;

// The best grade that a dataset has is the one that it gets.
enum class Grade { users_own, full_dump, dump, typed_as_rdf, ontology, none };

struct Candidate {
  ResourceKind kind;
  std::string key;
  Grade grade = Grade::none;
  std::string reason;
};

bool is_named_after(const Dataset& dataset, const std::string& stem) {
  const std::string word(stem.begin(), std::ranges::find_if_not(stem, is_letter));
  return !word.empty() && to_lower(dataset.name).contains(word);
}

std::pair<Grade, std::string> grade_of(const Dataset& dataset, const Resource& resource,
                                       const ResourceKind& kind) {
  if (resource.origin == user_origin) return {Grade::users_own, "you chose it"};
  if (!is_network_url(resource.url)) return {Grade::none, "not an HTTP or FTP address"};
  if (!kind.sure_veto.empty()) return {Grade::none, kind.sure_veto};
  if (kind.is_page) return {Grade::none, "a web page or an index"};
  if (kind.serialisation == Serialisation::none) return {Grade::none, "not RDF"};
  if (resource.is_full_dump) return {Grade::full_dump, "listed as a full dump"};
  if (!kind.likely_veto.empty()) return {Grade::none, kind.likely_veto};
  if (kind.is_ontology) {
    const bool is_the_dataset = dataset.description.triples <= largest_ontology && kind.name_says_dump &&
                                is_named_after(dataset, kind.stem);
    if (is_the_dataset) return {Grade::ontology, "the dataset is this ontology"};
    if (!kind.is_packed || to_lower(resource.url).contains(".owl") || kind.stem.contains("ontolog"))
      return {Grade::none, "a schema"};
  }
  if (kind.name_says_dump) return {Grade::dump, "named like a dump"};
  if (kind.title_says_dump && (kind.type_says_rdf || kind.is_packed)) return {Grade::dump, "called a dump"};
  if (kind.type_says_rdf || kind.is_packed) return {Grade::typed_as_rdf, "typed as RDF or as an archive"};
  return {Grade::none, "nothing says that it is a dump"};
}

// What one catalog leaves unexplained, another entry may give away: data/Berlin.rdf beside resource/Berlin.
void spread_vetoes(const std::vector<Resource>& resources, std::vector<Candidate>& candidates) {
  std::set<std::string> example_stems;
  std::map<std::string, std::string> vetoed_urls;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const ResourceKind& kind = candidates[i].kind;
    if (candidates[i].grade != Grade::none) continue;
    if (!kind.sure_veto.empty()) vetoed_urls.emplace(resources[i].url, kind.sure_veto);
    const bool is_example = kind.sure_veto == "an example" || kind.likely_veto == "an example";
    if (is_example && !kind.name_says_dump && !kind.stem.empty()) example_stems.insert(kind.stem);
  }
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    Candidate& candidate = candidates[i];
    if (candidate.grade <= Grade::full_dump || candidate.grade == Grade::none || candidate.kind.is_packed ||
        candidate.kind.title_says_dump)
      continue;
    const auto veto = vetoed_urls.find(resources[i].url);
    if (veto == vetoed_urls.end() && !example_stems.contains(candidate.kind.stem)) continue;
    candidate.grade = Grade::none;
    candidate.reason = veto == vetoed_urls.end() ? "an example" : veto->second;
  }
}

// The best grade, from the catalog that was imported last among those that have it. Null if there is no dump.
const Candidate* leader_of(const std::vector<Candidate>& candidates) {
  const auto best =
      std::min_element(candidates.rbegin(), candidates.rend(),
                       [](const Candidate& one, const Candidate& other) { return one.grade < other.grade; });
  return best == candidates.rend() || best->grade == Grade::none ? nullptr : &*best;
}

std::vector<Candidate> graded(const Dataset& dataset, const std::vector<Resource>& resources) {
  std::vector<Candidate> candidates;
  for (const Resource& resource : resources) {
    Candidate& candidate = candidates.emplace_back();
    candidate.kind = kind_of(resource, dataset.name);
    candidate.key = is_network_url(resource.url) ? part_key(resource.url, candidate.kind) : resource.url;
    std::tie(candidate.grade, candidate.reason) = grade_of(dataset, resource, candidate.kind);
    if (candidate.grade == Grade::ontology) candidate.key = candidate.kind.stem;  // one file, wherever it lies
  }
  spread_vetoes(resources, candidates);
  return candidates;
}

}  // namespace

Choice choose_dumps(const Dataset& dataset, const std::vector<Resource>& resources) {
  const std::vector<Candidate> candidates = graded(dataset, resources);
  Choice choice;
  const Candidate* const leader = leader_of(candidates);
  std::map<std::string, std::size_t> part_of_key;
  for (std::size_t i = 0; leader != nullptr && i < candidates.size(); ++i) {
    const bool leads = candidates[i].grade == leader->grade &&
                       resources[i].origin == resources[leader - candidates.data()].origin;
    if (leads && part_of_key.emplace(candidates[i].key, choice.parts.size()).second)
      choice.parts.push_back({candidates[i].key, {}});
  }

  std::set<std::string> taken;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const Candidate& candidate = candidates[i];
    const auto part = part_of_key.find(candidate.key);
    std::string reason = candidate.reason;
    if (candidate.grade != Grade::none) {
      if (leader->grade == Grade::users_own && candidate.grade != Grade::users_own) {
        reason = "you chose the sources yourself";
      } else if (part == part_of_key.end()) {
        reason = candidate.grade == leader->grade ? "a catalog that was imported later lists others"
                                                  : "the dataset has better dumps";
      } else if (!taken.insert(resources[i].url).second) {
        reason = "listed twice";
      } else {
        choice.parts[part->second].resources.push_back(i);
      }
    }
    choice.reasons.push_back(reason);
  }

  for (ChosenPart& part : choice.parts) {
    std::ranges::stable_sort(part.resources, {}, [&](std::size_t i) {
      const ResourceKind& kind = candidates[i].kind;
      return std::tuple(kind.serialisation == Serialisation::unreadable, candidates[i].grade,
                        kind.serialisation, !kind.is_packed);
    });
  }
  return choice;
}

}  // namespace lodgraph
