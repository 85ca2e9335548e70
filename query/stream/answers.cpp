#include "query/stream/answers.hpp"

#include "graph/export.hpp"
#include "query/term_text.hpp"
#include "runtime/columns.hpp"

namespace lodgraph::query {
namespace {

void for_each_part(std::string_view text, char end, auto visit) {
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(end));
    visit(part);
    text.remove_prefix(part.size() + 1);
  }
}

}  // namespace

void Answer::add(Row row, const Terms& terms) {
  for (const TermId id : row) text_.append(id == unbound ? "" : terms[id]) += '\t';
  text_ += '\n';
}

Answer Answer::without(const Answer& other) const {
  HashMap<std::string_view, std::int64_t> copies;
  for_each_part(other.text_, '\n', [&](std::string_view row) { ++copies[row]; });
  Answer rest;
  for_each_part(text_, '\n', [&](std::string_view row) {
    const auto found = copies.find(row);
    if (found == copies.end() || --found.value() < 0) rest.text_.append(row) += '\n';
  });
  return rest;
}

void Answer::for_each_row(FunctionRef<void(std::span<const std::string_view>)> visit) const {
  std::vector<std::string_view> terms;
  for_each_part(text_, '\n', [&](std::string_view row) {
    terms.clear();
    for_each_part(row, '\t', [&](std::string_view term) { terms.push_back(term); });
    visit(terms);
  });
}

// A variable that is called time keeps its question mark.
AnswerWriter::AnswerWriter(const StreamQuery& query, ResultFormat format, std::string time_predicate,
                           std::function<void(std::string_view)> out)
    : query_(query), format_(format), time_predicate_(std::move(time_predicate)), out_(std::move(out)) {
  if (query.query.form == Query::Form::construct) return;
  for (const Variable variable : query.query.select.projection) {
    const std::string& name = query.query.variables[variable];
    names_.push_back(name == "?time" ? name : name.substr(1));
  }
  if (format != ResultFormat::csv && format != ResultFormat::tsv) return;
  for (const std::string& name : names_)
    text_.append(name) += &name == &names_.back() ? '\n' : format == ResultFormat::csv ? ',' : '\t';
}

void AnswerWriter::append_event(const std::string& time, const Answer& answer) {
  const std::string name = fmt::format("<{}/{}>", query_.name, time);
  append_statement(text_, name, time_predicate_, fmt::format(R"("{}"^^<{}dateTime>)", time, xsd_namespace));
  if (is_trig_) text_.append(name).append(answer.empty() ? " { " : " {\n");
  answer.for_each_row([&](std::span<const std::string_view> triple) {
    append_statement(text_.append(is_trig_ ? "  " : ""), triple[0], triple[1], triple[2],
                     is_trig_ ? std::string_view() : name);
  });
  if (is_trig_) text_ += "}\n";
}

void AnswerWriter::append_row(const std::string& time, std::span<const std::string_view> terms) {
  const bool is_json = format_ == ResultFormat::json;
  is_json ? text_.append(R"({"time":")").append(time) += '"' : text_ += time;
  for (std::size_t column = 0; column < terms.size(); ++column) {
    if (is_json) {
      append_json_value(text_.append(",\"").append(names_[column + 1]).append("\":"), terms[column]);
    } else if (format_ == ResultFormat::tsv) {
      text_.append("\t").append(terms[column]);
    } else {
      append_csv_term(text_.append(","), terms[column]);
    }
  }
  text_ += is_json ? "}\n" : "\n";
}

// The first answer sets the widths.
void AnswerWriter::append_table(const std::string& time, const Answer& answer) {
  std::vector<std::vector<std::string>> rows;
  if (widths_.empty()) rows.push_back(names_);
  answer.for_each_row([&](std::span<const std::string_view> terms) {
    std::vector<std::string>& cells = rows.emplace_back(1, time);
    for (const std::string_view term : terms) cells.push_back(for_people(term, query_.query.prefixes));
  });
  if (widths_.empty()) widths_ = column_widths(rows, widest_column);
  for (const std::vector<std::string>& cells : rows) text_ += aligned_line(cells, widths_);
}

void AnswerWriter::write(Time close, const Answer& answer) {
  if (query_.query.form == Query::Form::construct) {
    append_event(time_text(close), answer);
  } else if (format_ == ResultFormat::table && !answer.empty()) {
    append_table(time_text(close), answer);
  } else if (!answer.empty()) {
    answer.for_each_row(
        [&, time = time_text(close)](std::span<const std::string_view> terms) { append_row(time, terms); });
  }
  if (std::chrono::steady_clock::now() - flushed_ > std::chrono::milliseconds(1)) flush();
}

void AnswerWriter::flush() {
  if (text_.empty()) return;
  out_(text_);
  text_.clear();
  flushed_ = std::chrono::steady_clock::now();
}

}  // namespace lodgraph::query
