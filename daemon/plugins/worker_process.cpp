#include "daemon/plugins/worker_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <fmt/core.h>

#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "daemon/plugins/worker_protocol.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

// A plugin can take some tens of megabytes in this time.
constexpr std::chrono::milliseconds kCheckInterval(25);
// Allowed on top of the limit on one call of a plugin, which the worker enforces itself while it can.
constexpr std::chrono::seconds kSilenceAllowed(5);

// A faulty plugin may have overwritten the report, so the text need not end in a null.
template <std::size_t Size>
std::string text_in(const std::array<char, Size>& field) {
  return {field.data(), strnlen(field.data(), Size)};
}

std::string describe_exit(int status) {
  if (WIFEXITED(status)) return fmt::format("ended its process with status {}", WEXITSTATUS(status));
  const char* name = sigabbrev_np(WTERMSIG(status));
  return name != nullptr ? fmt::format("crashed with SIG{}", name)
                         : fmt::format("crashed with signal {}", WTERMSIG(status));
}

}  // namespace

WorkerProcess::WorkerProcess(const LibraryCopy& library, const WorkerContext& context) : context_(context) {
  spawn(library);
  while (name_.empty()) {
    const std::optional<Failure> failure = check();
    if (!failure) continue;
    if (failure->reason == "refused") reject("{}", failure->message);
    reject("{} could not be loaded: it {}", library.file().string(), failure->message);
  }
  std::promise<std::string> failure_message;
  failure_message_ = failure_message.get_future();
  watcher_ = std::jthread(std::bind_front(&WorkerProcess::watch, this), std::move(failure_message));
}

WorkerProcess::~WorkerProcess() {
  watcher_.request_stop();
  shutdown(control_.get(), SHUT_RDWR);  // wakes the watcher
}

void WorkerProcess::spawn(const LibraryCopy& library) {
  auto [control, their_control] = socket_pair(SOCK_SEQPACKET, "start a worker process");
  auto [calls, their_calls] = socket_pair(SOCK_STREAM | SOCK_NONBLOCK, "start a worker process");
  send(control.get(), &context_.limits, sizeof(Limits), MSG_NOSIGNAL);

  // The descriptors are first copied to higher numbers, since one may have the number that another is to get.
  const auto raised = [](int number) {
    return Descriptor(fcntl(number, F_DUPFD_CLOEXEC, kLibraryDescriptor + 1));
  };
  const std::array passed = {raised(their_control.get()), raised(their_calls.get()),
                             raised(library.descriptor())};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, passed[0].get(), kControlDescriptor);
  posix_spawn_file_actions_adddup2(&actions, passed[1].get(), kCallsDescriptor);
  posix_spawn_file_actions_adddup2(&actions, passed[2].get(), kLibraryDescriptor);
  posix_spawn_file_actions_addclosefrom_np(&actions, kLibraryDescriptor + 1);

  // The link leads to the running program even after an upgrade has replaced its file. The worker inherits
  // the blocked signals, so one that is sent to the whole group leaves it serving while the daemon drains.
  const std::array<const char*, 4> arguments = {"astard", kWorkerFlag, library.file().c_str(), nullptr};
  errno =
      posix_spawn(&pid_, "/proc/self/exe", &actions, nullptr, const_cast<char**>(arguments.data()), environ);
  const std::string failure = errno != 0 ? system_reason() : "";
  posix_spawn_file_actions_destroy(&actions);
  if (!failure.empty()) fail(Fault::over_limit, "cannot start a worker process: {}", failure);

  control_ = std::move(control);
  connection_ = std::move(calls);
  memory_ = ResidentMemory(pid_);
}

std::optional<WorkerProcess::Failure> WorkerProcess::check() {
  const Limits& limits = context_.limits;
  pollfd report = {.fd = control_.get(), .events = POLLIN};
  std::optional<Failure> failure;
  if (poll(&report, 1, kCheckInterval.count()) > 0) {
    failure = read_report();
  } else {
    // Silence is counted in checks and not by the clock, so that suspending the machine does not look like a
    // hang.
    silence_ += kCheckInterval;
  }
  if (!failure && (given_up_ || silence_ > limits.plugin_call + kSilenceAllowed)) {
    failure = {"hang", "made its process stop answering"};
  }
  // A limit on address space would not do: searches reserve far more than they touch.
  if (!failure && memory_.bytes() > limits.plugin_bytes) {
    failure = {"memory", fmt::format("passed its memory limit of {} MiB", limits.plugin_bytes >> 20U)};
  }
  if (!failure) return failure;
  alive_ = false;
  const int status = reap();
  if (failure->message.empty()) failure->message = describe_exit(status);
  return failure;
}

std::optional<WorkerProcess::Failure> WorkerProcess::read_report() {
  WorkerReport report;
  if (recv(control_.get(), &report, sizeof report, 0) != sizeof report) return Failure{"crash"};
  silence_ = {};
  context_.meter.worked(report.work);
  if (report.kind == WorkerReport::Kind::refused) return Failure{"refused", text_in(report.text)};
  if (report.kind == WorkerReport::Kind::hung) return Failure{"hang", text_in(report.text)};
  if (report.kind == WorkerReport::Kind::loaded && name_.empty()) {
    name_ = text_in(report.name);
    description_ = text_in(report.text);
  }
  return std::nullopt;
}

int WorkerProcess::reap() {
  kill(pid_, SIGKILL);
  int status = 0;
  waitpid(pid_, &status, 0);
  return status;
}

void WorkerProcess::watch(const std::stop_token& stop, std::promise<std::string> failure_message) {
  std::optional<Failure> failure;
  while (!failure) failure = check();
  const std::string message = fmt::format("heuristic '{}' {}", name_, failure->message);
  if (!stop.stop_requested()) {
    context_.meter.worker_failed(name_, failure->reason);
    context_.log(Severity::error, fmt::format("{}; its next search gets a new worker process", message));
  }
  failure_message.set_value(message);
}

std::string WorkerProcess::failure_message() {
  const std::shared_future<std::string> message = failure_message_;
  // A dying process closes its sockets one after another.
  if (message.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) given_up_ = true;
  return message.get();
}

}  // namespace astar::daemon
