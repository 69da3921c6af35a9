#pragma once

#include <sys/types.h>

#include <atomic>
#include <future>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "daemon/descriptor.h"
#include "daemon/limits.h"
#include "daemon/log.h"
#include "daemon/meter.h"
#include "daemon/plugins/library_copy.h"
#include "daemon/resident_memory.h"

namespace astar::daemon {

// The daemon's limits, log and metrics. They must outlive the worker.
struct WorkerContext {
  const Limits& limits;
  const Log& log;
  Meter& meter;
};

// A child process that has loaded one plugin. It is killed when it hangs or passes its memory limit, and when
// this object is destroyed. Any thread may use it.
class WorkerProcess {
 public:
  // Waits until the plugin is loaded. Throws an error that names the file if it cannot be.
  WorkerProcess(const LibraryCopy& library, const WorkerContext& context);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  const std::string& name() const { return name_; }
  const std::string& description() const { return description_; }
  // The socket that it serves gRPC on.
  Descriptor take_connection() { return std::move(connection_); }

  bool alive() const { return alive_; }
  // For a process whose connection is lost: makes sure that it has ended, and says what the plugin did.
  std::string failure_message();

 private:
  struct Failure {
    std::string_view reason;  // one word, for metrics
    std::string message;      // such as "crashed with SIGSEGV"
  };

  void spawn(const LibraryCopy& library);
  // Waits briefly for a report, and enforces the limits. Once it returns a failure, the process is gone.
  std::optional<Failure> check();
  std::optional<Failure> read_report();
  // Kills the process unless it has died already, and returns its wait status.
  int reap();
  void watch(const std::stop_token& stop, std::promise<std::string> failure_message);

  WorkerContext context_;
  pid_t pid_ = 0;
  Descriptor control_;
  Descriptor connection_;
  ResidentMemory memory_;
  std::string name_;
  std::string description_;
  std::chrono::milliseconds silence_{};
  std::atomic<bool> alive_ = true;
  std::atomic<bool> given_up_ = false;
  std::shared_future<std::string> failure_message_;
  std::jthread watcher_;
};

}  // namespace astar::daemon
