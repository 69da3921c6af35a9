#pragma once

// All that differs between SQLite and PostgreSQL. The tables, and the SQL that uses them, are the same.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace astar::daemon {

struct Blob {
  std::string_view bytes;
};
using Parameter = std::variant<std::uint64_t, std::string_view, Blob>;

struct Field {
  enum class Type : std::uint8_t { number, text, blob };

  // It points into this field.
  Parameter as_parameter() const {
    if (type == Type::number) return number;
    return type == Type::text ? Parameter(std::string_view(bytes)) : Blob{bytes};
  }

  Type type = Type::number;
  std::uint64_t number = 0;  // of a BIGINT
  std::string bytes;         // of a TEXT or a BYTEA
};
using Row = std::vector<Field>;
using Rows = std::vector<Row>;

enum class Access : std::uint8_t {
  read,
  write,
  reclaim,  // a small write that frees space, and may use what has been set aside for a full disk
};

// One thread at a time. Methods throw StoreUnavailable or DiskFull.
class Session {
 public:
  virtual ~Session() = default;

  // A reading transaction sees one moment throughout.
  virtual void begin(Access access) = 0;
  // Runs one statement, whose parameters are $1, $2 and so on, and passes on each row as it arrives.
  virtual void execute(const char* sql, std::span<const Parameter> parameters,
                       const std::function<void(Row)>& take) = 0;
  Rows run(const char* sql, std::initializer_list<Parameter> parameters = {}) {
    Rows rows;
    execute(sql, parameters, [&](Row row) { rows.push_back(std::move(row)); });
    return rows;
  }
  // Returns once the changes would survive a power cut.
  virtual void commit() = 0;
  // Returns whether the session can be used again.
  virtual bool roll_back() noexcept = 0;

  virtual bool has_table(std::string_view name) = 0;
  // Keeps others who lock this name waiting until the transaction ends. Later statements see their changes.
  virtual void lock(std::string_view name) = 0;
  // Reaches every Feed when the transaction commits.
  virtual void announce(std::string_view notice) = 0;
};

class Feed {
 public:
  virtual ~Feed() = default;
  // What has been announced, waiting for a while if nothing has. After it throws, notices may have been
  // missed.
  virtual std::vector<std::string> wait(std::chrono::milliseconds patience) = 0;
};

// Any thread may call anything.
class Database {
 public:
  virtual ~Database() = default;

  // For the log and for errors, so it holds no password.
  virtual std::string description() const = 0;
  virtual std::size_t max_sessions() const = 0;
  virtual std::unique_ptr<Session> connect() = 0;
  // Whether other daemons may change it. Only then is there anything to listen to.
  virtual bool is_shared() const { return false; }
  virtual std::unique_ptr<Feed> listen() { return nullptr; }
};

}  // namespace astar::daemon
