#include "daemon/store/sql/sqlite.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "daemon/descriptor.h"
#include "daemon/store/errors.h"
#include "daemon/store/sql/disk_reserve.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

namespace fs = std::filesystem;

// How long to wait for other programs' locks. The daemon's own writers queue on a mutex, which wakes sooner.
constexpr int kBusyMilliseconds = 5000;

class SqliteSession final : public Session {
 public:
  // With a reserve, it also keeps the file in a state that a full disk can be recovered from.
  SqliteSession(const std::string& path, std::mutex& writer, DiskReserve* reserve = nullptr)
      : path_(path), reserve_(reserve), writing_(writer, std::defer_lock) {
    sqlite3* opened = nullptr;
    const int code = sqlite3_open_v2(path.c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI, nullptr);
    handle_.reset(opened);
    check(code);
    sqlite3_busy_timeout(opened, kBusyMilliseconds);
    run("PRAGMA synchronous = FULL");
    run("PRAGMA journal_size_limit = 16777216");
    // Overwriting what is deleted would take as much room in the log as the map that is removed.
    run("PRAGMA secure_delete = FAST");
    // A new file must be told before its first table that it may shrink.
    if (pragma("PRAGMA page_count") == 0) run("PRAGMA auto_vacuum = INCREMENTAL");
    page_bytes_ = pragma("PRAGMA page_size");
  }

  void begin(Access access) override {
    access_ = access;
    if (access != Access::read) writing_.lock();
    if (access == Access::reclaim && reserve_ != nullptr) {
      truncate_log(kBusyMilliseconds);
      reserve_->release();
    }
    changes_before_ = sqlite3_total_changes(handle_.get());
    run(access == Access::read ? "BEGIN" : "BEGIN IMMEDIATE");
  }

  void execute(const char* sql, std::span<const Parameter> parameters,
               const std::function<void(Row)>& take) override {
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared(sql), sqlite3_reset);
    int number = 0;
    for (const Parameter& parameter : parameters) {
      const int place = sqlite3_bind_parameter_index(statement.get(), fmt::format("${}", ++number).c_str());
      check(bind(statement.get(), place, parameter));
    }
    int code = SQLITE_OK;
    while ((code = sqlite3_step(statement.get())) == SQLITE_ROW) take(row_of(statement.get()));
    if (code != SQLITE_DONE) check(code);
  }

  void commit() override {
    const std::uint64_t pages = pragma("PRAGMA page_count");
    const std::uint64_t free_pages = pragma("PRAGMA freelist_count");
    const bool has_changes = sqlite3_total_changes(handle_.get()) != changes_before_;
    const bool manages_disk = reserve_ != nullptr && has_changes;
    if (manages_disk && access_ == Access::write && !(reserve_->fill() && allocate(pages)))
      fail_full("no space is left");
    run("COMMIT");
    if (manages_disk) return_space(pages, free_pages);
    end_writing();
  }

  bool roll_back() noexcept override {
    // After some errors SQLite has rolled back already, and this fails harmlessly.
    attempt("ROLLBACK");
    if (std::exchange(found_disk_full_, false)) truncate_log(kBusyMilliseconds);
    end_writing();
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

  bool attempt(const char* sql) noexcept {
    return sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr) == SQLITE_OK;
  }
  std::uint64_t pragma(const char* sql) { return run(sql).at(0).at(0).number; }

  void end_writing() noexcept {
    if (!writing_) return;
    if (reserve_ != nullptr) reserve_->fill();
    writing_.unlock();
  }

  // A commit goes to the log, and is copied to the file later. If the file could not grow by then, the log
  // could never be emptied, so the file gets its room first.
  bool allocate(std::uint64_t pages) {
    auto chunk = static_cast<int>(page_bytes_);  // the hint is ignored without one
    auto bytes = static_cast<sqlite3_int64>(pages) * chunk;
    sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_CHUNK_SIZE, &chunk);
    return sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_SIZE_HINT, &bytes) == SQLITE_OK;
  }

  // Copies the log to the file and gives its space back, unless a reader still needs it after the wait.
  void truncate_log(int wait_milliseconds) noexcept {
    sqlite3_busy_timeout(handle_.get(), wait_milliseconds);
    attempt("PRAGMA wal_checkpoint(TRUNCATE)");
    sqlite3_busy_timeout(handle_.get(), kBusyMilliseconds);
  }

  // Shrinks a file that is mostly empty, and on a disk that is nearly full, any that can shrink, and its log.
  void return_space(std::uint64_t pages, std::uint64_t free_pages) {
    constexpr std::uint64_t kFewPages = 16;
    constexpr int kShortWait = 100;
    std::error_code ignored;
    const auto pages_left = [&] { return fs::space(path_, ignored).available / page_bytes_; };
    const std::uint64_t log_pages = fs::file_size(path_ + "-wal", ignored) / page_bytes_;
    const bool nearly_full = access_ == Access::reclaim || std::max(free_pages, log_pages) > pages_left();
    if (!nearly_full && free_pages <= kFewPages + (pages * 2 / 3)) return;
    while (true) {
      if (nearly_full) truncate_log(kShortWait);
      // Moving a page writes it, and the pages that point to it, to the log.
      const std::uint64_t step = std::min(free_pages, std::max(kFewPages, pages_left() / 4));
      if (step == 0 || !attempt(fmt::format("PRAGMA incremental_vacuum({})", step).c_str())) return;
      free_pages -= step;
    }
  }

  [[noreturn]] void fail_full(const char* cause) {
    found_disk_full_ = true;
    throw DiskFull(cause);
  }

  void check(int code) {
    if (code == SQLITE_OK) return;
    const char* message = sqlite3_errmsg(handle_.get());
    // A quota or a limit on file size shows as a failed write.
    const int detail = sqlite3_extended_errcode(handle_.get());
    if (code == SQLITE_FULL || detail == SQLITE_IOERR_WRITE || detail == SQLITE_IOERR_SHMSIZE) {
      fail_full(message);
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

  static Row row_of(sqlite3_stmt* statement) {
    Row row(sqlite3_column_count(statement));
    for (int column = 0; Field& field : row) {
      const int type = sqlite3_column_type(statement, column);
      if (type == SQLITE_INTEGER) {
        field.number = sqlite3_column_int64(statement, column);
      } else {
        field.type = type == SQLITE_TEXT ? Field::Type::text : Field::Type::blob;
        if (const void* bytes = sqlite3_column_blob(statement, column)) {
          field.bytes.assign(static_cast<const char*>(bytes), sqlite3_column_bytes(statement, column));
        }
      }
      ++column;
    }
    return row;
  }

  std::string path_;
  DiskReserve* reserve_;  // under the writers' mutex
  std::uint64_t page_bytes_ = 0;
  Access access_ = Access::read;
  int changes_before_ = 0;
  bool found_disk_full_ = false;
  std::unique_lock<std::mutex> writing_;
  std::unique_ptr<sqlite3, Close> handle_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Close>> statements_;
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
  explicit SqliteFile(const std::string& path)
      : path_(path), lock_(open_private(path + "-lock")), reserve_(open_private(path + "-reserve")) {
    // The kernel lets go when the process ends, however it does.
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
      reject(
          "another astard is using the store {}; give this one its own with --store FILE or --store memory",
          path);
    }
    open_private(path);
    try {
      try {
        set_up();
      } catch (const DiskFull&) {
        reserve_.release();  // even reading needs a little room, for the log's index
        set_up();
      }
    } catch (const std::runtime_error&) {
      fail_to_open(path);
    }
  }

  std::string description() const override { return path_; }
  std::size_t max_sessions() const override { return 8; }
  std::unique_ptr<Session> connect() override {
    return std::make_unique<SqliteSession>(path_, writer_, &reserve_);
  }

 private:
  void set_up() {
    auto session = std::make_unique<SqliteSession>(path_, writer_);
    if (!session->run("SELECT 1 FROM sqlite_master").empty() && !session->has_table("astar_store")) {
      reject("it is another program's database");
    }
    session->run("PRAGMA journal_mode = WAL");
    first_session_ = std::move(session);
  }

  std::string path_;
  Descriptor lock_;
  DiskReserve reserve_;
  std::mutex writer_;
  // It stays open so that the log's index is never deleted, since a full disk could not hold a new one.
  std::unique_ptr<Session> first_session_;
};

// A database that takes no lock against other daemons, and sets no space aside.
class PlainSqlite final : public Database {
 public:
  PlainSqlite(std::string path, std::string description)
      : path_(std::move(path)), description_(std::move(description)) {}

  std::string description() const override { return description_; }
  // In memory, a second session would have a database of its own.
  std::size_t max_sessions() const override { return 1; }
  std::unique_ptr<Session> connect() override { return std::make_unique<SqliteSession>(path_, writer_); }

 private:
  std::string path_;
  std::string description_;
  std::mutex writer_;
};

// A store or a backup that is being copied.
class SqliteSource final : public Database {
 public:
  SqliteSource(std::string path, std::string description)
      : path_(std::move(path)), description_(std::move(description)) {}

  std::string description() const override { return description_; }
  std::size_t max_sessions() const override { return 1; }

  // To read a store, SQLite makes an index of the log beside it, which a full or read-only disk does not
  // allow. A store that has stopped cleanly has no log, so its file can be read alone while no daemon can
  // start on it.
  std::unique_ptr<Session> connect() override {
    try {
      return std::make_unique<SqliteSession>(path_, writer_);
    } catch (const StoreUnavailable&) {
      throw;
    } catch (const std::runtime_error& error) {
      lock_ = Descriptor(open((path_ + "-lock").c_str(), O_RDONLY | O_CLOEXEC));
      if (lock_ && flock(lock_.get(), LOCK_SH | LOCK_NB) != 0) throw;
      if (const std::string log = path_ + "-wal"; fs::exists(log) && !fs::is_empty(log)) {
        reject(
            "its latest changes are in {}, which cannot be read; try a copy of both files on a disk that can "
            "be written ({})",
            log, error.what());
      }
    }
    std::string uri = "file:";
    for (const char c : path_) uri += c == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    return std::make_unique<SqliteSession>(uri + "?immutable=1", writer_);
  }

 private:
  std::string path_;
  std::string description_;
  Descriptor lock_;
  std::mutex writer_;
};

// One file has one lock by whichever link it is reached, and no absolute path is special to SQLite.
std::string resolved(const fs::path& file) {
  if (fs::is_directory(file)) reject("the store must be a file, but {} is a folder", file.string());
  return fs::weakly_canonical(fs::absolute(file));
}

}  // namespace

std::shared_ptr<Database> open_sqlite(const fs::path& file) {
  const fs::path path = resolved(file);
  if (!fs::exists(path.parent_path())) {
    reject("cannot open {}: there is no folder {}", file.string(), path.parent_path().string());
  }
  return std::make_shared<SqliteFile>(path);
}

std::shared_ptr<Database> open_sqlite_for_copying(const fs::path& file) {
  if (access(file.c_str(), R_OK) != 0) reject("cannot open {}: {}", file.string(), system_reason());
  const std::string path = resolved(file);
  // A session would make a database of an empty file.
  if (!fs::is_regular_file(path) || fs::is_empty(path))
    reject("{} is empty, or is not a regular file", file.string());
  return std::make_shared<SqliteSource>(path, file.string());
}

std::shared_ptr<Database> open_sqlite_as_backup(const fs::path& file) {
  return std::make_shared<PlainSqlite>(resolved(file), file.string());
}

std::shared_ptr<Database> open_in_memory() { return std::make_shared<PlainSqlite>(":memory:", "memory"); }

}  // namespace astar::daemon
