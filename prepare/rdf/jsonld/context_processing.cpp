// The Context Processing algorithm of JSON-LD 1.1.
#include "prepare/rdf/jsonld/context_processing.hpp"

#include "prepare/rdf/jsonld/lexical_forms.hpp"
#include "prepare/rdf/jsonld/term_definitions.hpp"
#include "runtime/url.hpp"

namespace lodgraph::jsonld {
namespace {

constexpr std::size_t max_inclusion_depth = 32;
// Without it, a few contexts that each name the next twice would take for ever.
constexpr std::size_t max_inclusions = 10'000;

// What one @context shares with all that it includes.
struct Inclusions {
  const std::string& document_base;
  RemoteContexts& remote;
  std::vector<std::string> open{};  // the IRIs that led here
  std::size_t count = 0;
  std::size_t definition_depth = 0;
};

bool is_setting(std::string_view key) {
  return is_one_of(
      key, {"@base", "@direction", "@import", "@language", "@propagate", "@protected", "@version", "@vocab"});
}

class ContextProcessor {
 public:
  // A trial only checks a scoped context, which may well name the context in which it stands.
  ContextProcessor(Context start, Scope scope, bool is_trial, Inclusions& inclusions)
      : result_(std::move(start)), scope_(scope), is_trial_(is_trial), inclusions_(inclusions) {}

  // `so_far` is the result up to here, if there is a shared copy of it.
  void apply(const Json& local, std::string_view base_url, const SharedContext& so_far) {
    const Json* const setting = local.find("@propagate");
    const bool propagates =
        setting != nullptr ? require_boolean(*setting, "invalid @propagate value") : scope_ != Scope::type;
    if (!propagates && !result_.previous) result_.previous = so_far ? so_far : snapshot();
    for (const Json& item : local.items()) {
      if (item.is_null()) {
        reset(propagates);
      } else if (item.is_string()) {
        include(resolved(base_url, item.text), &item == local.items().first ? so_far : nullptr);
      } else if (item.is_object()) {
        apply_object(item, base_url);
      } else {
        refuse("invalid local context", item);
      }
    }
  }

  SharedContext take() { return std::make_shared<Context>(std::move(result_)); }
  void identify(const Fingerprint& identity) { result_.identity = identity; }

 private:
  [[nodiscard]] SharedContext snapshot() const {
    auto copy = std::make_shared<Context>(result_);
    copy->identity = fingerprint(result_.identity, "previous");
    return copy;
  }

  void reset(bool propagates) {
    const auto is_protected = [](const auto& entry) { return entry.second->is_protected; };
    if (scope_ != Scope::property && std::any_of(result_.terms.begin(), result_.terms.end(), is_protected))
      fail<SyntaxError>("invalid context nullification: the context has protected terms");
    result_ = {
        result_.identity, {}, inclusions_.document_base, {}, {}, propagates ? nullptr : result_.previous};
  }

  const StoredContext& load(const std::string& iri) {
    if (inclusions_.open.size() == max_inclusion_depth || ++inclusions_.count > max_inclusions) {
      fail<SyntaxError>("context overflow: contexts include one another more than {} deep or {} times, at <{}>",
                        max_inclusion_depth, with_commas(max_inclusions), excerpt(without_credentials(iri)));
    }
    return inclusions_.remote.at(iri);
  }

  void include(const std::string& iri, const SharedContext& so_far) {
    if (is_trial_ && std::ranges::contains(inclusions_.open, iri)) return;
    const StoredContext& remote = load(iri);
    inclusions_.open.push_back(iri);
    apply(remote.json, remote.base_url, so_far);
    inclusions_.open.pop_back();
  }

  const Json& imported(const Json& reference, std::string_view base_url) {
    const Json& context = load(resolved(base_url, require_string(reference, "invalid @import value"))).json;
    if (!context.is_object())
      fail<SyntaxError>("invalid remote context: {} is not one object", shown(reference));
    if (context.find("@import") != nullptr)
      fail<SyntaxError>("invalid context entry: {} has an @import of its own", shown(reference));
    return context;
  }

  void apply_object(const Json& object, std::string_view base_url) {
    std::vector<const Json*> terms;
    std::map<std::string_view, const Json*> settings;
    const auto gather = [&](const Json& source) {
      for (const Json& member : source.children())
        (is_setting(member.key) ? settings[member.key] : terms.emplace_back()) = &member;
    };
    if (const Json* reference = object.find("@import")) gather(imported(*reference, base_url));
    gather(object);
    // The order of the keys puts @base before the @vocab that may need it.
    for (const auto& [key, value] : settings) apply_setting(key, *value);

    const auto store_scoped = [&](const Json& scoped) {
      ContextProcessor(result_, Scope::property, true, inclusions_).apply(scoped, base_url, nullptr);
      return std::make_shared<const StoredContext>(scoped, std::string(base_url));
    };
    const bool protects =
        settings.contains("@protected") && require_boolean(*settings["@protected"], "invalid @protected value");
    define_terms(result_, terms,
                 {inclusions_.definition_depth, protects, scope_ == Scope::property, store_scoped});
  }

  void apply_setting(std::string_view key, const Json& value) {
    if (key == "@version") {
      if (canonical_json(value) != "1.1") refuse("invalid @version value", value);
    } else if (key == "@base") {
      if (inclusions_.open.empty()) result_.base = base_from(value);
    } else if (key == "@vocab") {
      result_.vocabulary = vocabulary_from(value);
    } else if (key == "@language") {
      result_.language = require_string_or_null(value, "invalid default language");
    } else if (key == "@direction") {
      require_direction_or_null(value);
    } else if (key == "@propagate") {
      require_boolean(value, "invalid @propagate value");
    }
  }

  [[nodiscard]] std::string base_from(const Json& value) const {
    if (value.is_null()) return {};
    if (!has_scheme(require_string(value, "invalid base IRI")) && result_.base.empty())
      refuse("invalid base IRI", value);
    return resolved(result_.base, value.text);
  }

  [[nodiscard]] std::string vocabulary_from(const Json& value) const {
    if (value.is_null()) return {};
    std::string iri = expanded(result_, require_string(value, "invalid vocab mapping"), RelativeTo::either);
    if (!has_scheme(iri) && !is_blank_node(iri)) refuse("invalid vocab mapping", value);
    return iri;
  }

  Context result_;
  Scope scope_;
  bool is_trial_;
  Inclusions& inclusions_;
};

}  // namespace

SharedContext process_context(const SharedContext& active, const LocalContext& local,
                              const std::string& document_base, RemoteContexts& remote) {
  Inclusions inclusions{document_base, remote};
  ContextProcessor processor(*active, local.scope, false, inclusions);
  processor.identify(local.outcome);
  processor.apply(local.json, local.base_url, active);
  return processor.take();
}

}  // namespace lodgraph::jsonld
