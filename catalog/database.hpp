// SQLite with exceptions, in terms of Value. Its SQL has one more function: checksum_of(...).
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/file.hpp"
#include "runtime/value.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace lodgraph {

class Row {
 public:
  explicit Row(std::vector<Value> values) : values_(std::move(values)) {}

  [[nodiscard]] const Value& value(std::size_t column) const { return values_.at(column); }
  // Null is "", or 0.
  [[nodiscard]] std::string text(std::size_t column) const;
  [[nodiscard]] std::int64_t integer(std::size_t column) const;
  [[nodiscard]] std::uint64_t count(std::size_t column) const { return integer(column); }
  [[nodiscard]] double real(std::size_t column) const;

 private:
  std::vector<Value> values_;
};

class Database {
 public:
  // Created if it is missing. An empty path gives an empty database in memory.
  explicit Database(const fs::path& path);
  // A copy in memory of a database file.
  static Database from_bytes(std::string_view bytes);

  [[nodiscard]] const std::string& name() const { return name_; }

  // One statement, whose ?s are bound to `parameters`.
  std::vector<Row> query(std::string_view sql, const std::vector<Value>& parameters = {});
  void execute_script(const char* sql);

  // All of `work` or nothing. It waits for other processes' writes, and may be nested.
  void transaction(const std::function<void()>& work);

 private:
  void check(int code) const;

  std::string name_;
  std::shared_ptr<sqlite3> handle_;
  std::map<std::string, std::shared_ptr<sqlite3_stmt>, std::less<>> statements_;  // each is compiled once
};

}  // namespace lodgraph
