#include "cmd/output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cmd/job.hpp"
#include "runtime/columns.hpp"
#include "runtime/csv_text.hpp"
#include "runtime/ordered_text.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t rows_for_widths = 1000;

std::string for_people(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return excerpt(*text, 200);
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return with_commas(*integer);
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{:.6g}", *real);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "yes" : "no";
  return "-";
}

std::string csv_cell(const Value& value) {
  const auto* const text = std::get_if<std::string>(&value);
  if (text == nullptr) return std::holds_alternative<std::monostate>(value) ? "" : to_json_text(value);
  std::string cell;
  append_csv_text(cell, *text);
  return cell;
}

std::string joined(const Record& record, auto spell) {
  std::string line;
  for (const Field& field : record) line += (&field == record.data() ? "" : ",") + spell(field);
  return line;
}

std::string aligned(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
  const std::vector<std::size_t> widths = column_widths(rows);
  std::string text;
  for (const auto& row : rows) text.append(indent).append(aligned_line(row, widths));
  return text;
}

}  // namespace

void RecordPrinter::write(std::string_view text) {
  display_.erase_progress();
  File::standard_output().write(text);
  has_printed_ = true;
}

void RecordPrinter::print_header(const Record& record) {
  if (format_ == Format::csv && !has_printed_)
    write(joined(record, [](const Field& field) { return csv_cell(field.name); }) + '\n');
}

std::string RecordPrinter::line_of(const Record& record) const {
  if (format_ == Format::csv)
    return joined(record, [](const Field& field) { return csv_cell(field.value); }) + '\n';
  return '{' +
         joined(record,
                [](const Field& field) { return to_json_text(field.name) + ':' + to_json_text(field.value); }) +
         "}\n";
}

void RecordPrinter::print(const Record& record) {
  if (format_ != Format::table) {
    print_header(record);
    write(line_of(record));
  } else {
    std::vector<std::vector<std::string>> rows;
    for (const Field& field : std::span(record).subspan(1))
      rows.push_back({field.name, for_people(field.value)});
    write((has_printed_ ? "\n" : "") + for_people(record.front().value) + '\n' + aligned(rows, "  "));
  }
}

void RecordPrinter::print_all(const std::vector<Record>& records) {
  if (format_ != Format::table || records.empty()) {
    for (const Record& record : records) print(record);
    return;
  }
  std::vector<std::vector<std::string>> rows(1);
  for (const Field& field : records.front()) rows.front().push_back(field.name);
  for (const Record& record : records) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const Field& field : record) row.push_back(for_people(field.value));
  }
  write(aligned(rows, ""));
}

void RecordPrinter::print_rows(const std::vector<std::string>& names, std::size_t count,
                               const ValuesOf& values_of) {
  const auto record_of = [&](std::vector<Value> values) {
    Record record(names.size());
    for (std::size_t column = 0; column < names.size(); ++column)
      record[column] = {names[column], std::move(values[column])};
    return record;
  };
  std::vector<std::vector<std::string>> first_rows{names};
  const auto cells_of = [&](std::size_t row) {
    std::vector<std::string> cells;
    std::ranges::transform(values_of(row), std::back_inserter(cells), for_people);
    return cells;
  };
  for (std::size_t row = 0; format_ == Format::table && row < std::min(count, rows_for_widths); ++row)
    first_rows.push_back(cells_of(row));
  const std::vector<std::size_t> widths = column_widths(first_rows);
  print_header(record_of(std::vector<Value>(names.size())));
  write(format_ == Format::table && count != 0 ? aligned_line(names, widths) : "");
  Reporter silent;
  write_in_order(File::standard_output(), count, {}, silent,
                 [&](std::string& text, std::uint64_t begin, std::uint64_t end) {
                   for (std::uint64_t row = begin; row < end; ++row)
                     text += format_ == Format::table ? aligned_line(cells_of(row), widths)
                                                      : line_of(record_of(values_of(row)));
                 });
}

void OrderedPrinter::settle(std::size_t index, Record record) {
  records_.at(index) = std::move(record);
  for (; next_ < records_.size(); ++next_) {
    const std::optional<Record>& next = records_[next_];
    if (!next) return;
    if (!next->empty()) printer_.print(*next);
  }
}

Record result_header(const std::string& name, const ReadCounts& counts, std::string_view engine,
                     const std::string& view) {
  Record header{{"name", name},
                {"statements", count_value(counts.statements)},
                {"duplicates", count_value(counts.duplicates)},
                {"rejected", count_value(counts.rejected)},
                {"repaired", count_value(counts.repaired)},
                {"complete", counts.complete},
                {"engine", std::string(engine)}};
  if (!view.empty()) header.push_back({"view", view});
  return header;
}

void write_output(const fs::path& path, const std::function<void(const File&)>& write) {
  if (path.empty() || path == "-" || path == "/dev/stdout") return write(File::standard_output());
  if (fs::exists(path) && !fs::is_regular_file(path)) return write(File::create(path));
  PendingFile pending(fs::is_symlink(path) ? fs::weakly_canonical(path) : path);
  write(pending.file());
  pending.publish();
}

}  // namespace lodgraph
