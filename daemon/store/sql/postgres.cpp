#include "daemon/store/sql/postgres.h"

#include <endian.h>
#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>
#include <zlib.h>

#include <array>
#include <cstring>
#include <utility>

#include "daemon/store/errors.h"
#include "daemon/store/sql/postgres_url.h"

namespace astar::daemon {
namespace {

// A server that is frozen, or cut off, closes nothing. This is longer than lock_timeout below.
constexpr std::chrono::milliseconds kLongestSilence = std::chrono::seconds(15);
// The settings are made for each transaction, since a pooler may give each one another server connection. The
// second keeps a frozen replica from holding a map's lock for good.
constexpr const char* kBeginWriting =
    "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '12s';"
    " SET LOCAL idle_in_transaction_session_timeout = '10s';"
    " SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = "
    "'off'";
constexpr const char* kBeginReading =
    "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL lock_timeout = '12s';"
    " SET LOCAL idle_in_transaction_session_timeout = '60s'";

constexpr Oid kByteaType = 17;
constexpr Oid kBigintType = 20;
constexpr Oid kTextType = 25;
constexpr int kBinary = 1;

struct Free {
  void operator()(PGconn* connection) const { PQfinish(connection); }
  void operator()(PGresult* result) const { PQclear(result); }
  void operator()(PGnotify* notice) const { PQfreemem(notice); }
};

// libpq adds lines of advice.
std::string_view first_line(std::string_view message) { return message.substr(0, message.find('\n')); }

[[noreturn]] void unavailable(std::string_view cause) {
  throw StoreUnavailable(fmt::format("the database is unavailable: {}", first_line(cause)));
}

[[noreturn]] void throw_failure(const PGresult& result) {
  const char* field = PQresultErrorField(&result, PG_DIAG_SQLSTATE);
  const std::string_view state = field != nullptr ? field : "08";
  const std::string_view message = first_line(PQresultErrorMessage(&result));
  if (state == "53100") throw DiskFull(std::string(message));
  // The classes for connections, standbys, deadlocks, resources, locks and shutdowns.
  for (const std::string_view passing : {"08", "25", "40", "53", "55", "57"}) {
    if (state.starts_with(passing)) unavailable(message);
  }
  throw std::runtime_error(fmt::format("PostgreSQL: {}", message));
}

Row only_row_of(const PGresult* result) {
  Row row(PQnfields(result));
  for (int column = 0; Field& field : row) {
    const char* value = PQgetvalue(result, 0, column);
    const int length = PQgetlength(result, 0, column);
    const Oid type = PQftype(result, column++);
    if (type == kBigintType) {
      std::memcpy(&field.number, value, length);
      field.number = be64toh(field.number);
    } else {
      field = {type == kByteaType ? Field::Type::blob : Field::Type::text, 0, std::string(value, length)};
    }
  }
  return row;
}

// Parameters as libpq takes them. It points into the list that it is made from.
struct Encoded {
  explicit Encoded(std::span<const Parameter> parameters) : formats(parameters.size(), kBinary) {
    numbers.reserve(parameters.size());
    for (const Parameter& parameter : parameters) {
      if (const auto* number = std::get_if<std::uint64_t>(&parameter)) {
        add(kBigintType,
            {reinterpret_cast<const char*>(&numbers.emplace_back(htobe64(*number))), sizeof *number});
      } else if (const auto* text = std::get_if<std::string_view>(&parameter)) {
        add(kTextType, *text);
      } else {
        add(kByteaType, std::get<Blob>(parameter).bytes);
      }
    }
  }

  void add(Oid type, std::string_view bytes) {
    types.push_back(type);
    values.push_back(bytes.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
    lengths.push_back(static_cast<int>(bytes.size()));
  }

  std::vector<std::uint64_t> numbers;
  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> lengths;
  std::vector<int> formats;
};

class PostgresSession final : public Session, public Feed {
 public:
  explicit PostgresSession(const std::string& url) {
    // The URL comes last, so that it may override the others.
    constexpr std::array<const char*, 5> kKeys = {"fallback_application_name", "connect_timeout",
                                                  "target_session_attrs", "dbname", nullptr};
    const std::array<const char*, 5> values = {"astard", "3", "read-write", url.c_str(), nullptr};
    handle_.reset(PQconnectdbParams(kKeys.data(), values.data(), 1));
    const bool connected = PQstatus(handle_.get()) == CONNECTION_OK;
    // libpq gives no error code for a failure to connect.
    const std::string_view cause = first_line(PQerrorMessage(handle_.get()));
    if (!connected && (PQconnectionNeedsPassword(handle_.get()) == 1 ||
                       cause.find("authentication failed") != std::string_view::npos)) {
      throw PasswordRefused(fmt::format("the database is unavailable: {}", cause));
    }
    check(connected);
    PQsetNoticeProcessor(handle_.get(), [](void*, const char*) {}, nullptr);
    PQsetnonblocking(handle_.get(), 1);
  }

  void begin(Access access) override {
    ping(access == Access::read ? kBeginReading : kBeginWriting);
    take_notices();  // a pooler may pass on another session's, which would pile up
  }

  void execute(const char* sql, std::span<const Parameter> parameters,
               const std::function<void(Row)>& take) override {
    const Encoded encoded(parameters);
    check(PQsendQueryParams(handle_.get(), sql, static_cast<int>(parameters.size()), encoded.types.data(),
                            encoded.values.data(), encoded.lengths.data(), encoded.formats.data(),
                            kBinary) == 1);
    PQsetSingleRowMode(handle_.get());
    await_results(kLongestSilence, take);
  }

  void commit() override { run("COMMIT"); }

  bool roll_back() noexcept override {
    try {
      // It cannot be sent while an earlier statement is unanswered, and then fails at once.
      run("ROLLBACK");
      return true;
    } catch (const std::exception&) {
      return false;
    }
  }

  bool has_table(std::string_view name) override {
    return !run("SELECT 1 FROM pg_class WHERE relname = $1 AND pg_table_is_visible(oid)", {name}).empty();
  }

  void lock(std::string_view name) override {
    constexpr std::uint64_t kOurLocks = std::uint64_t{0x61737472} << 32U;  // "astr"
    run("SELECT pg_advisory_xact_lock($1)",
        {kOurLocks | crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size())});
  }

  void announce(std::string_view notice) override { run("SELECT pg_notify('astar_maps', $1)", {notice}); }

  std::vector<std::string> wait(std::chrono::milliseconds patience) override {
    if (std::chrono::steady_clock::now() > last_heard_ + kPingPatience) ping("SELECT 1");
    std::vector<std::string> notices = take_notices();
    return notices.empty() && receive(POLLIN, patience) ? take_notices() : notices;
  }

 private:
  static constexpr std::chrono::milliseconds kPingPatience = std::chrono::seconds(3);

  void check(bool succeeded) const {
    if (!succeeded) unavailable(PQerrorMessage(handle_.get()));
  }

  // Returns false if the socket did not become ready in time.
  bool receive(short events, std::chrono::milliseconds patience) {
    pollfd socket{.fd = PQsocket(handle_.get()), .events = events};
    check(socket.fd >= 0);
    if (poll(&socket, 1, static_cast<int>(patience.count())) == 0) return false;
    check(PQconsumeInput(handle_.get()) == 1);
    last_heard_ = std::chrono::steady_clock::now();
    return true;
  }

  // Runs statements that do no work, so that a short silence means that the server is gone.
  void ping(const char* statements) {
    check(PQsendQuery(handle_.get(), statements) == 1);
    await_results(kPingPatience, {});
  }

  void await_results(std::chrono::milliseconds patience, const std::function<void(Row)>& take) {
    const auto await = [&](short events) {
      if (!receive(events, patience)) unavailable(fmt::format("no answer in {} s", patience.count() / 1000));
    };
    for (int unsent = 0; (unsent = PQflush(handle_.get())) != 0; await(POLLIN | POLLOUT)) check(unsent == 1);

    std::unique_ptr<PGresult, Free> failure;
    while (true) {
      while (PQisBusy(handle_.get()) == 1) await(POLLIN);
      std::unique_ptr<PGresult, Free> result(PQgetResult(handle_.get()));
      if (!result) break;
      const ExecStatusType status = PQresultStatus(result.get());
      if (status == PGRES_SINGLE_TUPLE) {
        take(only_row_of(result.get()));
      } else if (status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK && !failure) {
        failure = std::move(result);
      }
    }
    if (failure) throw_failure(*failure);
  }

  std::vector<std::string> take_notices() {
    std::vector<std::string> notices;
    while (const std::unique_ptr<PGnotify, Free> notice{PQnotifies(handle_.get())}) {
      notices.emplace_back(notice->extra);
    }
    return notices;
  }

  std::unique_ptr<PGconn, Free> handle_;
  std::chrono::steady_clock::time_point last_heard_;
};

class Postgres final : public Database {
 public:
  explicit Postgres(const std::string& url) : url_(url), description_(describe_postgres_url(url)) {}

  std::string description() const override { return description_; }
  std::size_t max_sessions() const override { return 8; }
  std::unique_ptr<Session> connect() override { return std::make_unique<PostgresSession>(url_); }
  bool is_shared() const override { return true; }
  std::unique_ptr<Feed> listen() override {
    auto session = std::make_unique<PostgresSession>(url_);
    session->run("LISTEN astar_maps");
    return session;
  }

 private:
  std::string url_;
  std::string description_;
};

}  // namespace

std::shared_ptr<Database> open_postgres(const std::string& url) { return std::make_shared<Postgres>(url); }

}  // namespace astar::daemon
