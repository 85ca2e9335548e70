#include "catalog/database.hpp"

#include <sqlite3.h>

#include <algorithm>

#include "runtime/error.hpp"
#include "runtime/handle.hpp"
#include "runtime/hash.hpp"

namespace lodgraph {
namespace {

constexpr int patience_in_milliseconds = 120'000;

int bind_value(sqlite3_stmt* statement, int index, const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    return sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
  if (const auto* integer = std::get_if<std::int64_t>(&value))
    return sqlite3_bind_int64(statement, index, *integer);
  if (const auto* real = std::get_if<double>(&value)) return sqlite3_bind_double(statement, index, *real);
  if (const auto* flag = std::get_if<bool>(&value)) return sqlite3_bind_int(statement, index, *flag ? 1 : 0);
  return sqlite3_bind_null(statement, index);
}

Value column_value(sqlite3_stmt* statement, int column) {
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return std::int64_t{sqlite3_column_int64(statement, column)};
    case SQLITE_FLOAT: return sqlite3_column_double(statement, column);
    default:
      const auto* const text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
      return std::string(text, text + sqlite3_column_bytes(statement, column));
  }
}

// The SQL function checksum_of(...).
void checksum_of(sqlite3_context* context, int count, sqlite3_value** values) {
  std::uint64_t hash = 0;
  for (sqlite3_value* const value : std::span(values, count)) {
    const int type = sqlite3_value_type(value);
    const double real = sqlite3_value_double(value);
    const void* const bytes =
        type == SQLITE_FLOAT ? &real : static_cast<const void*>(sqlite3_value_text(value));
    hash = XXH3_64bits_withSeed(bytes, type == SQLITE_FLOAT ? sizeof real : sqlite3_value_bytes(value),
                                hash + type);
  }
  sqlite3_result_int64(context, static_cast<std::int64_t>(hash));
}

template <class T>
T value_or_default(const Value& value) {
  const T* const held = std::get_if<T>(&value);
  return held != nullptr ? *held : T();
}

}  // namespace

std::string Row::text(std::size_t column) const { return value_or_default<std::string>(value(column)); }
std::int64_t Row::integer(std::size_t column) const { return value_or_default<std::int64_t>(value(column)); }
double Row::real(std::size_t column) const { return value_or_default<double>(value(column)); }

Database::Database(const fs::path& path) : name_(path.empty() ? "the database" : path) {
  sqlite3* handle = nullptr;
  // Absolute, since Debian's SQLite takes a name that starts with file: for a URI.
  const int code = sqlite3_open(path.empty() ? ":memory:" : fs::absolute(path).c_str(), &handle);
  handle_.reset(handle, sqlite3_close);
  check(code);
  sqlite3_busy_timeout(handle, patience_in_milliseconds);
  check(
      sqlite3_create_function(handle, "checksum_of", -1, SQLITE_UTF8, nullptr, checksum_of, nullptr, nullptr));
  execute_script("PRAGMA foreign_keys = ON");
}

Database Database::from_bytes(std::string_view bytes) {
  Database database({});
  auto* const copy = static_cast<unsigned char*>(sqlite3_malloc64(bytes.size()));
  if (copy == nullptr) throw std::bad_alloc();
  std::ranges::copy(bytes, copy);
  if (bytes.size() > 19) copy[18] = copy[19] = 1;  // a database in memory cannot be in WAL mode
  const auto size = static_cast<sqlite3_int64>(bytes.size());
  database.check(sqlite3_deserialize(database.handle_.get(), "main", copy, size, size,
                                     SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY));
  return database;
}

void Database::check(int code) const {
  if (code != SQLITE_OK && code != SQLITE_DONE) fail("{}: {}", name_, sqlite3_errmsg(handle_.get()));
}

void Database::execute_script(const char* sql) {
  check(sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr));
}

std::vector<Row> Database::query(std::string_view sql, const std::vector<Value>& parameters) {
  std::shared_ptr<sqlite3_stmt>& compiled = statements_[std::string(sql)];
  sqlite3_stmt* statement = compiled.get();
  if (statement == nullptr) {
    check(sqlite3_prepare_v2(handle_.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr));
    compiled.reset(statement, sqlite3_finalize);
  }
  const Handle<sqlite3_stmt, sqlite3_reset> in_use(statement);
  int index = 0;
  for (const Value& parameter : parameters) check(bind_value(statement, ++index, parameter));

  std::vector<Row> rows;
  int code = 0;
  while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
    std::vector<Value> values(sqlite3_column_count(statement));
    int column = 0;
    for (Value& value : values) value = column_value(statement, column++);
    rows.emplace_back(std::move(values));
  }
  check(code);
  return rows;
}

void Database::transaction(const std::function<void()>& work) {
  if (sqlite3_get_autocommit(handle_.get()) == 0) return work();
  execute_script("BEGIN IMMEDIATE");
  try {
    work();
    execute_script("COMMIT");
  } catch (...) {
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);  // SQLite may have done it already
    throw;
  }
}

}  // namespace lodgraph
