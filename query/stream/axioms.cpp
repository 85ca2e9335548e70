// By OWL 2's mapping to RDF graphs.
#include "query/stream/axioms.hpp"

#include "graph/term.hpp"
#include "graph/vocabulary.hpp"
#include "query/store/memory_graph.hpp"
#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

class OntologyReader {
 public:
  OntologyReader(const ReadRequest& request, Axioms& axioms, Reporter& reporter)
      : axioms_(axioms), graph_(read_triples(request, "ontology", terms_, reporter)) {}

  // Returns how many axioms it left out.
  std::uint64_t read() {
    between_properties("rdfs:subPropertyOf",
                       [&](const auto& part, const auto& whole) { axioms_.add_subproperty(part, whole); });
    between_properties("owl:equivalentProperty",
                       [&](const auto& one, const auto& other) { axioms_.add_equivalence(one, other); });
    between_properties("owl:inverseOf", [&](const auto& one, const auto& other) {
      axioms_.add_equivalence(one, other.inverse());
    });
    of_type("owl:TransitiveProperty", [&](const auto& property) { axioms_.add_transitive(property); });
    of_type("owl:SymmetricProperty",
            [&](const auto& property) { axioms_.add_subproperty(property, property.inverse()); });
    each("owl:propertyChainAxiom", [&](TermId implied, TermId list) { return add_chain(implied, list); });
    each("rdfs:domain", [&](TermId property, TermId type) { return add_domain(property, false, type); });
    each("rdfs:range", [&](TermId property, TermId type) { return add_domain(property, true, type); });
    each("rdfs:subClassOf", [&](TermId part, TermId whole) { return add_subclass(part, whole); });
    each("owl:equivalentClass", [&](TermId a, TermId b) { return add_subclass(a, b) && add_subclass(b, a); });
    for (const char* name : {"owl:sameAs", "owl:hasKey", "owl:imports", "owl:disjointUnionOf"})
      each(name, [](TermId /*subject*/, TermId /*object*/) { return false; });
    for (const char* name :
         {"owl:FunctionalProperty", "owl:InverseFunctionalProperty", "owl:ReflexiveProperty"})
      of_type(name, [&](const PropertyExpression& /*property*/) { ++left_out_; });
    return left_out_;
  }

 private:
  TermId id(std::string_view name) { return terms_.id_of(term_of_typed_iri(name)); }

  std::optional<TermId> object_of(TermId subject, std::string_view predicate) {
    std::optional<TermId> object;
    graph_.match({subject, id(predicate), unbound},
                 [&](const Triple& triple) { return object = triple[2], false; });
    return object;
  }

  std::optional<PropertyExpression> property_of(TermId node) {
    const bool is_inverse = is_blank_node(terms_[node]);
    const std::string_view named = terms_[is_inverse ? object_of(node, "owl:inverseOf").value_or(node) : node];
    return is_iri(named) ? std::optional(PropertyExpression{std::string(named), is_inverse}) : std::nullopt;
  }

  // `add` returns whether it could.
  void each(std::string_view predicate, FunctionRef<bool(TermId, TermId)> add, TermId object = unbound) {
    graph_.match({unbound, id(predicate), object},
                 [&](const Triple& triple) { return left_out_ += add(triple[0], triple[2]) ? 0 : 1, true; });
  }

  void between_properties(std::string_view predicate, auto add) {
    each(predicate, [&](TermId subject, TermId object) {
      const auto one = property_of(subject);
      const auto other = property_of(object);
      if (one && other) add(*one, *other);
      return one && other;
    });
  }

  void of_type(std::string_view type, auto add) {
    const auto add_subject = [&](TermId subject, TermId /*type*/) {
      const auto property = property_of(subject);
      if (property) add(*property);
      return property.has_value();
    };
    each("a", add_subject, id(type));
  }

  bool add_chain(TermId implied, TermId list) {
    std::vector<PropertyExpression> steps;
    for (; list != id("rdf:nil"); list = object_of(list, "rdf:rest").value_or(list)) {
      const auto step = property_of(object_of(list, "rdf:first").value_or(id("rdf:nil")));
      if (!step || !object_of(list, "rdf:first") || steps.size() == longest_chain) return false;
      steps.push_back(*step);
    }
    const auto whole = property_of(implied);
    if (whole && !steps.empty()) axioms_.chains.push_back({steps, *whole});
    return whole && !steps.empty();
  }

  bool add_domain(TermId node, bool is_range, TermId type) {
    const auto property = property_of(node);
    if (!property || !is_iri(terms_[type])) return false;
    axioms_.domains.push_back({is_range ? property->inverse() : *property, std::string(terms_[type])});
    return true;
  }

  bool add_subclass(TermId one, TermId other) {
    if (!is_iri(terms_[one]) || !is_iri(terms_[other])) return false;
    axioms_.subclasses.push_back({std::string(terms_[one]), std::string(terms_[other])});
    return true;
  }

  Axioms& axioms_;
  Terms terms_;
  MemoryGraph graph_;
  std::uint64_t left_out_ = 0;
};

}  // namespace

void read_axioms(const ReadRequest& request, Axioms& axioms, Reporter& reporter) {
  if (const std::uint64_t left_out = OntologyReader(request, axioms, reporter).read(); left_out != 0)
    reporter.note(
        fmt::format("left out {} of other kinds, such as restrictions, imports or functional properties",
                    counted(left_out, "axiom")));
}

}  // namespace lodgraph::query
