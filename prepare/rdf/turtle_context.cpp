#include "prepare/rdf/turtle_context.hpp"

#include <utility>

#include "prepare/rdf/iri.hpp"

namespace lodgraph {

TurtleContext::Iri TurtleContext::resolve(const Directive& directive) const {
  return {resolved(base_.text, directive.value),
          directive.mended || (base_.mended && !has_scheme(directive.value))};
}

void TurtleContext::apply(const Directive& directive, const BlankNodeScope& blank_nodes) {
  if (directive.kind == Directive::Kind::close_graph) {
    if (!is_in_graph_) fail<SyntaxError>("unexpected '}}'");
    leave_graph();
  } else if (is_in_graph_) {
    fail<SyntaxError>("{}", unclosed_graph);
  } else if (directive.kind == Directive::Kind::open_graph) {
    open_graph(directive, blank_nodes);
  } else if (directive.kind == Directive::Kind::base) {
    base_ = resolve(directive);
  } else {
    own_prefixes_[directive.name] = resolve(directive);
  }
}

void TurtleContext::open_graph(const Directive& directive, const BlankNodeScope& blank_nodes) {
  std::string label = directive.value;
  switch (directive.label) {
    case Directive::Label::none: break;
    case Directive::Label::iri: append_iri(graph_, label); break;
    case Directive::Label::blank_node: blank_nodes.append_labelled(graph_, label); break;
    case Directive::Label::anonymous: graph_ = blank_nodes.anonymous_graph(anonymous_graphs_++); break;
    case Directive::Label::prefixed_name:
      std::erase(label, '\\');
      mend_iri(label, true);
      append_prefixed_name(graph_, label);
  }
  is_in_graph_ = true;
}

void TurtleContext::share_prefixes() {
  if (own_prefixes_.empty()) return;
  Layer layer{std::exchange(own_prefixes_, {}), shared_prefixes_};
  while (layer.below && layer.below->prefixes.size() <= 2 * layer.prefixes.size()) {
    layer.prefixes.insert(layer.below->prefixes.begin(), layer.below->prefixes.end());  // the newer ones stay
    layer.below = layer.below->below;
  }
  shared_prefixes_ = std::make_shared<const Layer>(std::move(layer));
}

const TurtleContext::Iri* TurtleContext::find_prefix(std::string_view prefix) const {
  if (const auto found = own_prefixes_.find(prefix); found != own_prefixes_.end()) return &found->second;
  for (const Layer* layer = shared_prefixes_.get(); layer != nullptr; layer = layer->below.get()) {
    if (const auto found = layer->prefixes.find(prefix); found != layer->prefixes.end()) return &found->second;
  }
  return nullptr;
}

bool TurtleContext::append_iri(std::string& out, std::string_view reference) const {
  out += '<';
  append_resolved(out, base_.text, reference);
  out += '>';
  return base_.mended && !has_scheme(reference);
}

bool TurtleContext::append_prefixed_name(std::string& out, std::string_view name) const {
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos) fail<SyntaxError>("unexpected '{}'", excerpt(name));
  const Iri* const prefix = find_prefix(name.substr(0, colon));
  if (prefix == nullptr) fail<SyntaxError>("the prefix '{}:' is not declared", excerpt(name.substr(0, colon)));
  out += '<';
  out += prefix->text;
  out += name.substr(colon + 1);
  out += '>';
  return prefix->mended;
}

}  // namespace lodgraph
