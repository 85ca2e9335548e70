#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "prepare/rdf/terms.hpp"
#include "prepare/rdf/turtle_lexer.hpp"

namespace lodgraph {

// The fault of a directive or a graph inside a graph.
constexpr std::string_view unclosed_graph = "a graph is still open: expected '}'";

// The base, the prefixes and the graph that are in force at one place of a Turtle or TriG file. Each block gets
// a copy, so copying is cheap: prefixes lie in shared layers, and a layer is merged into the one below when it
// has grown to half its size.
class TurtleContext {
 public:
  TurtleContext() = default;
  explicit TurtleContext(std::string base) : base_{std::move(base)} {}

  // Throws a SyntaxError for a directive that cannot stand here.
  void apply(const Directive& directive, const BlankNodeScope& blank_nodes);
  // Moves the prefixes declared since the last call to the shared layers.
  void share_prefixes();

  // Each appends a term and says whether it rests on something that was mended.
  bool append_iri(std::string& out, std::string_view reference) const;
  bool append_prefixed_name(std::string& out, std::string_view name) const;

  [[nodiscard]] std::optional<std::string_view> namespace_of(std::string_view prefix) const {
    const Iri* const iri = find_prefix(prefix);
    return iri == nullptr ? std::nullopt : std::optional<std::string_view>(iri->text);
  }

  void enter_graph(std::string_view term) {
    graph_ = term;
    is_in_graph_ = true;
  }
  void leave_graph() {
    graph_.clear();
    is_in_graph_ = false;
  }
  [[nodiscard]] bool is_in_graph() const { return is_in_graph_; }
  [[nodiscard]] std::string_view graph() const { return graph_; }

 private:
  struct Iri {
    std::string text;
    bool mended = false;
  };
  using Prefixes = std::map<std::string, Iri, std::less<>>;
  struct Layer {
    Prefixes prefixes;
    std::shared_ptr<const Layer> below;
  };

  [[nodiscard]] Iri resolve(const Directive& directive) const;
  [[nodiscard]] const Iri* find_prefix(std::string_view prefix) const;
  void open_graph(const Directive& directive, const BlankNodeScope& blank_nodes);

  Iri base_;
  Prefixes own_prefixes_;
  std::shared_ptr<const Layer> shared_prefixes_;
  bool is_in_graph_ = false;
  std::string graph_;
  std::uint64_t anonymous_graphs_ = 0;
};

}  // namespace lodgraph
