#include "query/evaluate/accumulator.hpp"

namespace lodgraph::query {
namespace {

using Form = Aggregate::Form;

bool chooses_one(Form form) { return form == Form::min || form == Form::max || form == Form::sample; }

Datum start_of(Form form) { return form == Form::concatenation ? Datum::string({}) : Datum::of(Number()); }

}  // namespace

void Accumulator::add(const Aggregate& aggregate, TermId term, Terms& terms) {
  const Form form = aggregate.form;
  if (term == unbound && (form == Form::count || chooses_one(form))) return;
  if (++count_ == 1 && chooses_one(form)) chosen_ = terms.kept(term);
  if (form == Form::count || form == Form::sample) return;

  const Datum value = term == unbound ? Datum() : Datum::of_term(terms[term]);
  if (!value_) value_ = std::make_unique<Datum>(chooses_one(form) ? value : start_of(form));
  if (value_->is_error()) return;
  if (chooses_one(form)) {
    if (form == Form::min ? rank_order(value, *value_) >= 0 : rank_order(value, *value_) <= 0) return;
    *value_ = value;
    chosen_ = terms.kept(term);
  } else if (form != Form::concatenation) {
    *value_ =
        value.kind == Datum::Kind::number ? Datum::of(calculate('+', value_->number, value.number)) : Datum();
  } else if (value.kind >= Datum::Kind::iri) {
    value_->text.append(count_ == 1 ? "" : aggregate.separator).append(value.lexical_form());
  } else {
    *value_ = {};
  }
}

TermId Accumulator::result(const Aggregate& aggregate, Terms& terms) const {
  if (chooses_one(aggregate.form)) return chosen_;
  Datum value = aggregate.form == Form::count ? Datum::of(Number::whole(count_))
                : value_                      ? *value_
                                              : start_of(aggregate.form);
  if (aggregate.form == Form::average && count_ != 0 && !value.is_error())
    value = Datum::of(calculate('/', value.number, Number::whole(count_)));
  return value.is_error() ? unbound : terms.id_of(value.term());
}

}  // namespace lodgraph::query
