// Spells the terms of one block, and adds its statements or rejects them.
#pragma once

#include "prepare/rdf/block.hpp"
#include "prepare/rdf/jsonld/context.hpp"

namespace lodgraph::jsonld {

struct Term {
  enum class State : std::uint8_t { sound, mended, ill_formed };

  std::string_view text;  // lasts as long as the block's statements; if the term is ill-formed, it says why
  State state = State::sound;

  [[nodiscard]] bool empty() const { return text.empty(); }
};

class StatementWriter {
 public:
  StatementWriter(const DocumentSettings& settings, StatementBatch& batch)
      : settings_(settings), batch_(batch) {}

  Term anonymous();
  // A copy of a term that was spelled for another block.
  Term kept(const Term& term) { return term.empty() ? Term() : Term{batch_.store(term.text), term.state}; }
  // An IRI or a blank node.
  Term resource(const Context& context, std::string_view word, RelativeTo relative_to);
  // `definition` is that of the key, or null.
  Term predicate(const Context& context, std::string_view key, const TermDefinition* definition);
  // Of a string, a number or a boolean. `datatype` is an IRI; it and `language` may be empty.
  Term literal(const Json& value, std::string_view language, std::string_view datatype);
  Term json_literal(const Json& value);

  // The graph is empty for the default graph. Under --strict, an ill-formed term is a SyntaxError.
  void add(const Term& subject, const Term& predicate, const Term& object, const Term& graph);

  struct Rejection {
    const Json* place;
    std::string_view cause;
  };
  std::vector<Rejection> rejections;  // until the caller takes them
  const Json* place = nullptr;        // the value that is being read

 private:
  Term ill_formed(const std::string& cause) { return {batch_.store(cause), Term::State::ill_formed}; }
  Term iri_term(std::string_view iri);
  Term spelled_literal(std::string_view text, std::string_view language, const Term& datatype);
  Term tagged_literal(std::string_view text, std::string_view language);

  const DocumentSettings& settings_;
  StatementBatch& batch_;
  std::string iri_;  // these two are buffers
  std::string spelling_;
};

}  // namespace lodgraph::jsonld
