#pragma once

// All that differs between SQLite and PostgreSQL. The tables, and the SQL that uses them, are the same.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace astar::daemon {

struct Blob {
  std::string_view bytes;
};
using Parameter = std::variant<std::uint64_t, std::string_view, Blob>;

// A BIGINT fills the first, and a TEXT or BYTEA the second.
struct Field {
  std::uint64_t number = 0;
  std::string bytes;
};
using Rows = std::vector<std::vector<Field>>;

enum class Access : std::uint8_t { read, write };

// One thread at a time. Methods throw StoreUnavailable, or Fault::over_limit when the disk is full.
class Session {
 public:
  virtual ~Session() = default;

  // A reading transaction sees one moment throughout.
  virtual void begin(Access access) = 0;
  // One statement, whose parameters are $1, $2 and so on. `sql` must be a literal.
  virtual Rows run(const char* sql, std::initializer_list<Parameter> parameters = {}) = 0;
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
