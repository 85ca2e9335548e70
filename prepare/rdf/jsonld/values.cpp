#include "prepare/rdf/jsonld/values.hpp"

#include "runtime/url.hpp"

namespace lodgraph::jsonld {

bool is_reference(const Json& scalar, const TermDefinition* property) {
  return scalar.is_string() && property != nullptr &&
         (property->type == "@id"sv || property->type == "@vocab"sv);
}

Term term_of_scalar(const Json& scalar, const TermDefinition* property, const Context& context,
                    StatementWriter& writer) {
  if (property == nullptr) return writer.literal(scalar, context.language, {});
  const std::string_view type = property->type;
  if (is_reference(scalar, property))
    return writer.resource(context, scalar.text, type == "@id" ? RelativeTo::base : RelativeTo::either);
  if (type == "@json") return writer.json_literal(scalar);
  return writer.literal(scalar, property->language ? *property->language : context.language,
                        type.starts_with('@') ? "" : type);
}

Term term_of_value_object(const ObjectView& view, StatementWriter& writer) {
  using enum Keyword;
  if (!view.keywords().is_within({value, type, index}) &&
      !view.keywords().is_within({value, language, direction, index}))
    fail<SyntaxError>(
        "invalid value object: @value goes with @type, or with @language and @direction, and with no property");
  const Json& content = *view.find(value)->value;
  const Member* const typed = view.find(type);
  const std::string datatype =
      typed == nullptr ? ""
                       : expanded(view.context_of_types(), require_string(*typed->value, "invalid typed value"),
                                  RelativeTo::either);
  if (datatype == "@json") return writer.json_literal(content);
  if (!content.is_scalar()) refuse("invalid value object value", content);

  const Member* const tagged = view.find(language);
  const std::string_view tag = tagged != nullptr && tagged->value->is_string() ? tagged->value->text : "";
  if (content.is_null()) return {};
  if (!tag.empty()) require_string(content, "invalid language-tagged value");
  if (typed != nullptr && !has_scheme(datatype)) refuse("invalid typed value", *typed->value);
  return writer.literal(content, tag, datatype);
}

}  // namespace lodgraph::jsonld
