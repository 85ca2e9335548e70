#include "query/results.hpp"

#include <fmt/core.h>
#include <utility>

#include "graph/export.hpp"
#include "query/term_text.hpp"
#include "runtime/columns.hpp"
#include "runtime/json_fields.hpp"

namespace lodgraph::query {
namespace {

constexpr std::size_t result_piece = std::size_t{1} << 16;
constexpr std::size_t rows_for_widths = 200;

class ResultWriter {
 public:
  ResultWriter(const Query& query, const Terms& terms, ResultFormat format,
               const std::function<void(std::string_view)>& write)
      : query_(query), terms_(terms), format_(format), write_(write) {
    for (const Variable variable : query.select.projection)
      names_.push_back(query.variables[variable].substr(1));
  }

  void begin_rows() {
    if (format_ == ResultFormat::json) {
      text_ = R"({"head":{"vars":)" + to_text(names_) + R"(},"results":{"bindings":[)";
    } else if (format_ == ResultFormat::table) {
      held_.push_back(names_);
    } else {
      append_line([&](std::size_t column) {
        text_.append(format_ == ResultFormat::tsv ? "?" : "").append(names_[column]);
      });
    }
  }

  bool add(Row row) {
    if (format_ == ResultFormat::json) {
      append_json(row);
    } else if (format_ == ResultFormat::table) {
      std::ranges::transform(row, std::back_inserter(held_.emplace_back()), [&](TermId id) {
        return for_people(id == unbound ? "" : terms_[id], query_.prefixes);
      });
      if (count_ >= rows_for_widths) append_held();
    } else {
      append_line([&](std::size_t column) {
        if (row[column] != unbound)
          format_ == ResultFormat::tsv ? void(text_ += terms_[row[column]])
                                       : append_csv_term(text_, terms_[row[column]]);
      });
    }
    return end_result();
  }

  bool add(const Triple& triple) {
    append_statement(text_, terms_[triple[0]], terms_[triple[1]], terms_[triple[2]]);
    return end_result();
  }

  std::uint64_t finish() {
    append_held();
    if (format_ == ResultFormat::json && query_.form == Query::Form::select) text_ += "\n]}}\n";
    write_(text_);
    return count_;
  }

 private:
  bool end_result() {
    ++count_;
    if (text_.size() < result_piece) return true;
    write_(text_);
    text_.clear();
    return true;
  }

  void append_line(auto append_cell) {
    for (std::size_t column = 0; column < names_.size(); ++column) {
      if (column != 0) text_ += format_ == ResultFormat::csv ? ',' : '\t';
      append_cell(column);
    }
    text_ += format_ == ResultFormat::csv ? "\r\n" : "\n";
  }

  void append_json(Row row) {
    text_ += count_ == 0 ? "\n{" : ",\n{";
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (row[column] == unbound) continue;
      text_.append(text_.back() == '{' ? "\"" : ",\"").append(names_[column]).append("\":");
      append_json_term(text_, terms_[row[column]]);
    }
    text_ += '}';
  }

  void append_held() {
    if (widths_.empty()) widths_ = column_widths(held_, widest_column);
    for (const std::vector<std::string>& cells : std::exchange(held_, {}))
      text_ += aligned_line(cells, widths_);
  }

  const Query& query_;
  const Terms& terms_;
  ResultFormat format_;
  const std::function<void(std::string_view)>& write_;
  std::vector<std::string> names_;
  std::string text_;
  std::uint64_t count_ = 0;
  std::vector<std::vector<std::string>> held_;
  std::vector<std::size_t> widths_;
};

}  // namespace

ResultFormat result_format(std::string_view name) {
  return name == "csv"    ? ResultFormat::csv
         : name == "tsv"  ? ResultFormat::tsv
         : name == "json" ? ResultFormat::json
                          : ResultFormat::table;
}

std::uint64_t write_results(const Query& query, const Graphs& graphs, Terms& terms, ResultFormat format,
                            const std::function<void(std::string_view)>& write) {
  Evaluator evaluator(query, graphs, terms);
  if (query.form == Query::Form::ask) {
    const bool is_true = !evaluator.for_each_row([](Row /*any*/) { return false; });
    write(format == ResultFormat::json ? fmt::format("{{\"head\":{{}},\"boolean\":{}}}\n", is_true)
                                       : fmt::format("{}\n", is_true));
    return is_true ? 1 : 0;
  }
  ResultWriter writer(query, terms, format, write);
  if (query.form == Query::Form::construct) {
    evaluator.for_each_triple([&](const Triple& triple) { return writer.add(triple); });
  } else {
    writer.begin_rows();
    evaluator.for_each_row([&](Row row) { return writer.add(row); });
  }
  return writer.finish();
}

}  // namespace lodgraph::query
