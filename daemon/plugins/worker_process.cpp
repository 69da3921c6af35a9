#include "daemon/plugins/worker_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "daemon/plugins/worker_protocol.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

// A plugin can take some tens of megabytes in this time.
constexpr std::chrono::milliseconds kLookEvery(25);
// Allowed on top of the limit on one call of a plugin, which the worker enforces itself while it can.
constexpr std::chrono::seconds kSilenceAllowed(5);

// The worker's threads may write anywhere in a report.
template <std::size_t Size>
std::string text_in(const std::array<char, Size>& field) {
  return {field.data(), strnlen(field.data(), Size)};
}

std::string words_for_status(int status) {
  if (WIFEXITED(status)) return fmt::format("ended its process with status {}", WEXITSTATUS(status));
  const char* name = sigabbrev_np(WTERMSIG(status));
  return name != nullptr ? fmt::format("crashed with SIG{}", name)
                         : fmt::format("crashed with signal {}", WTERMSIG(status));
}

}  // namespace

WorkerProcess::WorkerProcess(const LibraryCopy& library, const Oversight& oversight) : oversight_(oversight) {
  spawn(library);
  while (name_.empty()) {
    const std::optional<Ending> ending = look();
    if (!ending) continue;
    if (ending->reason == "refused") reject("{}", ending->words);
    reject("{} could not be loaded: it {}", library.file().string(), ending->words);
  }
  std::promise<std::string> obituary;
  obituary_ = obituary.get_future();
  watcher_ = std::jthread(std::bind_front(&WorkerProcess::watch, this), std::move(obituary));
}

WorkerProcess::~WorkerProcess() {
  watcher_.request_stop();
  shutdown(control_.get(), SHUT_RDWR);  // wakes the watcher
}

void WorkerProcess::spawn(const LibraryCopy& library) {
  auto [control, their_control] = socket_pair(SOCK_SEQPACKET, "start a worker process");
  auto [calls, their_calls] = socket_pair(SOCK_STREAM | SOCK_NONBLOCK, "start a worker process");
  send(control.get(), &oversight_.limits, sizeof(Limits), MSG_NOSIGNAL);

  // Moved out of the way first, since one may have the number that another is to get.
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

std::optional<WorkerProcess::Ending> WorkerProcess::look() {
  const Limits& limits = oversight_.limits;
  pollfd news = {.fd = control_.get(), .events = POLLIN};
  std::optional<Ending> ending;
  if (poll(&news, 1, kLookEvery.count()) > 0) {
    ending = read_report();
  } else {
    // Counted in looks, so that a machine that was suspended blames nobody.
    silence_ += kLookEvery;
  }
  if (!ending && (given_up_ || silence_ > limits.plugin_call + kSilenceAllowed)) {
    ending = {"hang", "made its process stop answering"};
  }
  // A limit on address space would not do: searches reserve far more than they touch.
  if (!ending && memory_.bytes() > limits.plugin_bytes) {
    ending = {"memory", fmt::format("passed its memory limit of {} MiB", limits.plugin_bytes >> 20U)};
  }
  if (!ending) return ending;
  alive_ = false;
  const int status = reap();
  if (ending->words.empty()) ending->words = words_for_status(status);
  return ending;
}

std::optional<WorkerProcess::Ending> WorkerProcess::read_report() {
  WorkerReport report;
  if (recv(control_.get(), &report, sizeof report, 0) != sizeof report) return Ending{"crash"};
  silence_ = {};
  oversight_.meter.worked(report.work);
  if (report.kind == WorkerReport::Kind::refused) return Ending{"refused", text_in(report.text)};
  if (report.kind == WorkerReport::Kind::hung) return Ending{"hang", text_in(report.text)};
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

void WorkerProcess::watch(const std::stop_token& stop, std::promise<std::string> obituary) {
  std::optional<Ending> ending;
  while (!ending) ending = look();
  const std::string words = fmt::format("heuristic '{}' {}", name_, ending->words);
  if (!stop.stop_requested()) {
    oversight_.meter.worker_failed(name_, ending->reason);
    oversight_.log(Severity::error, fmt::format("{}; its next search gets a new worker process", words));
  }
  obituary.set_value(words);
}

std::string WorkerProcess::obituary() {
  const std::shared_future<std::string> words = obituary_;
  // A dying process closes its sockets one after another.
  if (words.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) given_up_ = true;
  return words.get();
}

}  // namespace astar::daemon
