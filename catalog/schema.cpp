#include "catalog/schema.hpp"

#include <array>

#include "runtime/error.hpp"

namespace lodgraph {
namespace {

constexpr std::int64_t application_id = 0x4C4F4447;  // "LODG"

// Script i takes the schema from version i to i + 1. One that has been released never changes.
constexpr std::array migrations{R"sql(
CREATE TABLE datasets (
  id       INTEGER PRIMARY KEY,
  name     TEXT NOT NULL UNIQUE,
  folder   TEXT NOT NULL UNIQUE COLLATE NOCASE,  -- under dumps/
  title    TEXT NOT NULL DEFAULT '',
  domain   TEXT NOT NULL DEFAULT '',
  licence  TEXT NOT NULL DEFAULT '',
  homepage TEXT NOT NULL DEFAULT '',
  triples  INTEGER NOT NULL DEFAULT 0,           -- as declared
  include  TEXT NOT NULL DEFAULT '[]',           -- JSON lists of globs
  exclude  TEXT NOT NULL DEFAULT '[]'
) STRICT;

CREATE TABLE sources (
  id           INTEGER PRIMARY KEY,
  dataset      INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  origin       TEXT NOT NULL,
  url          TEXT NOT NULL,
  is_full_dump INTEGER NOT NULL,
  title        TEXT NOT NULL,
  media_type   TEXT NOT NULL,
  size         INTEGER NOT NULL,
  checksum     TEXT NOT NULL,
  mirrors      TEXT NOT NULL  -- a JSON list
) STRICT;
CREATE INDEX sources_by_dataset ON sources (dataset);

CREATE TABLE steps (
  dataset     INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  step        TEXT NOT NULL,
  status      TEXT NOT NULL,
  cause       TEXT NOT NULL,
  error       TEXT NOT NULL,
  seconds     REAL NOT NULL,
  peak_memory INTEGER NOT NULL,
  ended_at    TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  PRIMARY KEY (dataset, step)
) STRICT, WITHOUT ROWID;

-- Every graph that a dataset has had. Those before the current one are its history.
CREATE TABLE graphs (
  id         INTEGER PRIMARY KEY,
  dataset    INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  checksum   TEXT NOT NULL,
  edges      INTEGER NOT NULL,
  provenance TEXT NOT NULL,  -- JSON: sources, options and counts
  downloads  TEXT NOT NULL,  -- JSON: the URL, time, size and SHA-256 of each
  inputs     TEXT NOT NULL,  -- a hash of what it was made from, to tell whether it is up to date
  is_current INTEGER NOT NULL,
  made_at    TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  UNIQUE (dataset, checksum)
) STRICT;

CREATE TABLE results (
  graph           INTEGER NOT NULL REFERENCES graphs ON DELETE CASCADE,
  engine          TEXT NOT NULL,
  measure         TEXT NOT NULL,
  measure_version INTEGER NOT NULL,
  value           ANY,
  program_version TEXT NOT NULL,
  computed_at     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  PRIMARY KEY (graph, engine, measure)
) STRICT, WITHOUT ROWID;
)sql",
                                R"sql(
ALTER TABLE results RENAME TO results_of_whole_graphs;
CREATE TABLE results (
  graph           INTEGER NOT NULL REFERENCES graphs ON DELETE CASCADE,
  engine          TEXT NOT NULL,
  view            TEXT NOT NULL,  -- what was left out of the graph; empty for nothing
  measure         TEXT NOT NULL,
  measure_version INTEGER NOT NULL,
  value           ANY,
  program_version TEXT NOT NULL,
  computed_at     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  PRIMARY KEY (graph, engine, view, measure)
) STRICT, WITHOUT ROWID;
INSERT INTO results
  SELECT graph, engine, '', measure, measure_version, value, program_version, computed_at FROM results_of_whole_graphs;
DROP TABLE results_of_whole_graphs;
)sql",
                                R"sql(
-- SQLite notices damage to its structure, but not to a value.
ALTER TABLE graphs ADD COLUMN seal INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN seal INTEGER NOT NULL DEFAULT 0;
UPDATE graphs SET seal = checksum_of(dataset, checksum, edges, provenance);
UPDATE results SET seal = checksum_of(graph, engine, view, measure, value);
)sql"};

std::size_t checked_version(Database& database, const fs::path& path) {
  const Row header =
      database
          .query(
              "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema), page_size "
              "FROM pragma_application_id, pragma_user_version, pragma_page_size")
          .at(0);
  if (header.integer(2) == 0) return 0;
  if (header.integer(0) != application_id)
    fail("{} is a database, but not a catalog of lodgraph", path.string());
  if (!path.empty() && fs::file_size(path) % header.count(3) != 0)
    fail("{} is damaged: it is cut short", path.string());
  const std::size_t version = header.integer(1);
  if (version > migrations.size())
    fail("{} has schema version {}, which needs a newer lodgraph", path.string(), version);
  return version;
}

}  // namespace

void ensure_schema(Database& database, const fs::path& path) {
  if (checked_version(database, path) == migrations.size()) return;
  database.transaction([&] {
    for (std::size_t version = checked_version(database, path); version < migrations.size(); ++version) {
      database.execute_script(migrations.at(version));
    }
    database.execute_script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, migrations.size())
            .c_str());
  });
}

}  // namespace lodgraph
