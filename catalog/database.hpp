// SQLite with exceptions, in terms of Value.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runtime/file.hpp"
#include "runtime/value.hpp"

struct sqlite3;

namespace lodgraph {

class Row {
 public:
  explicit Row(std::vector<Value> values) : values_(std::move(values)) {}

  [[nodiscard]] const Value& value(std::size_t column) const { return values_.at(column); }
  // Null is "", or 0.
  [[nodiscard]] std::string text(std::size_t column) const;
  [[nodiscard]] std::int64_t integer(std::size_t column) const;
  [[nodiscard]] double real(std::size_t column) const;

 private:
  std::vector<Value> values_;
};

class Database {
 public:
  enum class Mode { read_only, read_write };

  // `:memory:` is an empty database.
  Database(const fs::path& path, Mode mode);

  // One statement, whose ?s are bound to `parameters`.
  std::vector<Row> query(std::string_view sql, const std::vector<Value>& parameters = {});
  void execute_script(const char* sql);

  // All of `work` or nothing. It waits for other processes' writes, and may be nested.
  void transaction(const std::function<void()>& work);

 private:
  void check(int code) const;

  std::string name_;
  std::shared_ptr<sqlite3> handle_;
};

}  // namespace lodgraph
