#include "daemon/store/sql/sqlite.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>

#include <mutex>
#include <unordered_map>
#include <utility>

#include "daemon/descriptor.h"
#include "daemon/store/errors.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

class SqliteSession final : public Session {
 public:
  SqliteSession(const std::string& path, std::mutex& writer) : writing_(writer, std::defer_lock) {
    sqlite3* opened = nullptr;
    const int code =
        sqlite3_open_v2(path.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    check(code);
    // For outside programs, such as a backup. The daemon's own writers queue on a mutex, which wakes sooner.
    constexpr int kBusyMilliseconds = 5000;
    sqlite3_busy_timeout(opened, kBusyMilliseconds);
    run("PRAGMA synchronous = FULL");
    run("PRAGMA journal_size_limit = 16777216");
    // Overwriting what is deleted takes room in the log, so a full disk would refuse to remove a map.
    run("PRAGMA secure_delete = FAST");
  }

  void begin(Access access) override {
    if (access == Access::write) writing_.lock();
    run(access == Access::write ? "BEGIN IMMEDIATE" : "BEGIN");
  }

  Rows run(const char* sql, std::initializer_list<Parameter> parameters = {}) override {
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared(sql), sqlite3_reset);
    int number = 0;
    for (const Parameter& parameter : parameters) {
      const int place = sqlite3_bind_parameter_index(statement.get(), fmt::format("${}", ++number).c_str());
      check(bind(statement.get(), place, parameter));
    }
    Rows rows;
    int code = SQLITE_OK;
    while ((code = sqlite3_step(statement.get())) == SQLITE_ROW) rows.push_back(row_of(statement.get()));
    if (code != SQLITE_DONE) check(code);
    return rows;
  }

  void commit() override {
    constexpr std::uint64_t kFewPages = 16;
    const std::uint64_t free = pragma("PRAGMA freelist_count");
    const bool mostly_empty = free > kFewPages && free > kFewPages + (pragma("PRAGMA page_count") * 2 / 3);
    run("COMMIT");
    if (mostly_empty) attempt("PRAGMA incremental_vacuum");
    if (writing_) writing_.unlock();
  }

  bool roll_back() noexcept override {
    // After some errors SQLite has rolled back already, and this fails harmlessly.
    attempt("ROLLBACK");
    // Lets the next change, which may be a removal, reuse the log's space.
    if (std::exchange(found_disk_full_, false)) attempt("PRAGMA wal_checkpoint(RESTART)");
    if (writing_) writing_.unlock();
    return sqlite3_get_autocommit(handle_.get()) != 0;
  }

  bool has_table(std::string_view name) override {
    return !run("SELECT 1 FROM sqlite_master WHERE name = $1", {name}).empty();
  }
  // There is one writer at a time, and no other daemon to tell.
  void lock(std::string_view /*name*/) override {}
  void announce(std::string_view /*notice*/) override {}

 private:
  struct Close {
    void operator()(sqlite3* handle) const { sqlite3_close(handle); }
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
  };

  void attempt(const char* sql) noexcept { sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr); }
  std::uint64_t pragma(const char* sql) { return run(sql).at(0).at(0).number; }

  void check(int code) {
    if (code == SQLITE_OK) return;
    const char* message = sqlite3_errmsg(handle_.get());
    // A quota or a limit on file size shows as a failed write.
    const int detail = sqlite3_extended_errcode(handle_.get());
    if (code == SQLITE_FULL || detail == SQLITE_IOERR_WRITE || detail == SQLITE_IOERR_SHMSIZE) {
      found_disk_full_ = true;
      fail(Fault::over_limit, "the store's disk is full or cannot be written, so nothing was changed ({})",
           message);
    }
    if (code == SQLITE_BUSY) throw StoreUnavailable("another program has locked the store");
    throw std::runtime_error(fmt::format("SQLite: {}", message));
  }

  sqlite3_stmt* prepared(const char* sql) {
    auto& statement = statements_[sql];
    if (!statement) {
      sqlite3_stmt* made = nullptr;
      check(sqlite3_prepare_v2(handle_.get(), sql, -1, &made, nullptr));
      statement.reset(made);
    }
    return statement.get();
  }

  static int bind(sqlite3_stmt* statement, int place, const Parameter& parameter) {
    if (const auto* number = std::get_if<std::uint64_t>(&parameter)) {
      return sqlite3_bind_int64(statement, place, static_cast<sqlite3_int64>(*number));
    }
    if (const auto* text = std::get_if<std::string_view>(&parameter)) {
      return sqlite3_bind_text64(statement, place, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    }
    const std::string_view bytes = std::get<Blob>(parameter).bytes;
    return sqlite3_bind_blob64(statement, place, bytes.data(), bytes.size(), SQLITE_STATIC);
  }

  static std::vector<Field> row_of(sqlite3_stmt* statement) {
    std::vector<Field> row(sqlite3_column_count(statement));
    for (int column = 0; Field& field : row) {
      if (sqlite3_column_type(statement, column) == SQLITE_INTEGER) {
        field.number = sqlite3_column_int64(statement, column);
      } else if (const void* bytes = sqlite3_column_blob(statement, column)) {
        field.bytes.assign(static_cast<const char*>(bytes), sqlite3_column_bytes(statement, column));
      }
      ++column;
    }
    return row;
  }

  bool found_disk_full_ = false;
  std::unique_lock<std::mutex> writing_;
  std::unique_ptr<sqlite3, Close> handle_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

// A file that only its owner can read, made if it is missing.
Descriptor open_private(const std::string& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) reject("cannot open {}: {}", path, system_reason());
  return file;
}

class SqliteFile final : public Database {
 public:
  // The lock has a file of its own, since closing any descriptor of the database drops SQLite's locks on it.
  explicit SqliteFile(const std::string& path) : path_(path), lock_(open_private(path + "-lock")) {
    // The kernel lets go when the process ends, however it does.
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
      reject(
          "another astard is using the store {}; give this one its own with --store FILE or --store memory",
          path);
    }
    open_private(path);
    try {
      set_up();
    } catch (const std::runtime_error& error) {
      reject("cannot use {} as a store: {}", path, error.what());
    }
  }

  std::string description() const override { return path_; }
  std::size_t max_sessions() const override { return 8; }
  std::unique_ptr<Session> connect() override { return std::make_unique<SqliteSession>(path_, writer_); }

 private:
  void set_up() {
    SqliteSession session(path_, writer_);
    if (session.run("SELECT 1 FROM sqlite_master").empty()) {
      session.run("PRAGMA auto_vacuum = INCREMENTAL");  // so that a mostly empty file can shrink
    } else if (!session.has_table("astar_store")) {
      reject("it is another program's database");
    }
    session.run("PRAGMA journal_mode = WAL");
  }

  std::string path_;
  Descriptor lock_;
  std::mutex writer_;
};

class SqliteMemory final : public Database {
 public:
  std::string description() const override { return "memory"; }
  // A second session would have a database of its own.
  std::size_t max_sessions() const override { return 1; }
  std::unique_ptr<Session> connect() override { return std::make_unique<SqliteSession>(":memory:", writer_); }

 private:
  std::mutex writer_;
};

}  // namespace

std::shared_ptr<Database> open_sqlite(const std::filesystem::path& file) {
  if (std::filesystem::is_directory(file))
    reject("the store must be a file, but {} is a folder", file.string());
  // One file has one lock by whichever link it is reached, and no absolute path is special to SQLite.
  return std::make_shared<SqliteFile>(std::filesystem::weakly_canonical(std::filesystem::absolute(file)));
}

std::shared_ptr<Database> open_in_memory() { return std::make_shared<SqliteMemory>(); }

}  // namespace astar::daemon
