// Standard output, and the files that -o names.
#pragma once

#include <functional>
#include <vector>

#include "cmd/display.hpp"
#include "graph/provenance.hpp"
#include "runtime/file.hpp"
#include "runtime/value.hpp"

namespace lodgraph {

enum class Format { table, csv, json };

// Empty text and a count of 0 stand for what is unknown, which is printed as null.
inline Value null_if_empty(std::string_view text) { return text.empty() ? Value() : std::string(text); }
inline Value null_if_zero(std::uint64_t count) { return count == 0 ? Value() : count_value(count); }

// Prints records that all have the same fields.
class RecordPrinter {
 public:
  RecordPrinter(Format format, Display& display) : format_(format), display_(display) {}

  // At once. As a table it has one field a line, under the first as its title.
  void print(const Record& record);
  // For CSV without any record.
  void print_header(const Record& record);
  // As a table they have one record a line, under a header.
  void print_all(const std::vector<Record>& records);
  // The same for many, which are made on all threads. `values_of` gives those of one row.
  using ValuesOf = std::function<std::vector<Value>(std::size_t row)>;
  void print_rows(const std::vector<std::string>& names, std::size_t count, const ValuesOf& values_of);
  // In CSV or JSON, for a caller with many records.
  [[nodiscard]] std::string line_of(const Record& record) const;
  // As it is.
  void write(std::string_view text);

 private:
  Format format_;
  Display& display_;
  bool has_printed_ = false;
};

// Prints each dataset's record as soon as those before it are settled, so the order never depends on timing.
class OrderedPrinter {
 public:
  OrderedPrinter(Format format, Display& display, std::size_t count)
      : printer_(format, display), records_(count) {}
  // An empty record prints nothing.
  void settle(std::size_t index, Record record);

 private:
  RecordPrinter printer_;
  std::vector<std::optional<Record>> records_;
  std::size_t next_ = 0;
};

// The fields that come before the measures. `view` is one only if it is not the whole graph.
Record result_header(const std::string& name, const ReadCounts& counts, std::string_view engine,
                     const std::string& view = {});

// Calls `write` with the file, or with standard output if the path is empty or `-`. A regular file is replaced
// only once `write` has succeeded.
void write_output(const fs::path& path, const std::function<void(const File&)>& write);

}  // namespace lodgraph
