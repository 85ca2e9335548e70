// The terms that scalars and value objects stand for.
#pragma once

#include "prepare/rdf/jsonld/object_view.hpp"
#include "prepare/rdf/jsonld/statement_writer.hpp"

namespace lodgraph::jsonld {

// Whether the property's definition, which may be null, makes the scalar a node and not a literal.
bool is_reference(const Json& scalar, const TermDefinition* property);
Term term_of_scalar(const Json& scalar, const TermDefinition* property, const Context& context,
                    StatementWriter& writer);

// Of an object with @value. It is empty if that is null.
Term term_of_value_object(const ObjectView& view, StatementWriter& writer);

}  // namespace lodgraph::jsonld
