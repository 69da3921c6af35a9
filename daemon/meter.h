#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace astar::daemon {

struct Work {
  std::chrono::nanoseconds time{};
  std::uint64_t searches = 0;  // that were finished
  std::uint64_t expansions = 0;
};

// Hears of what the daemon does, from any thread. This one ignores it.
class Meter {
 public:
  static Meter& none() {
    static Meter meter;
    return meter;
  }
  virtual ~Meter() = default;

  // `code` is a gRPC status code.
  virtual void call_ended(std::string_view /*method*/, int /*code*/, std::chrono::nanoseconds /*took*/) {}
  // A query of a stream, whose call goes on.
  virtual void query_failed(int /*code*/) {}
  // These two come once for each turn, however many searches fit in it.
  virtual void queued(std::chrono::nanoseconds /*wait*/) {}
  virtual void worked(const Work& /*work*/) {}
  virtual void worker_failed(std::string_view /*plugin*/, std::string_view /*reason*/) {}
  virtual void connection_refused() {}
};

}  // namespace astar::daemon
