#include "daemon/program/worker_main.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <mutex>
#include <thread>
#include <utility>

#include "daemon/plugins/hang_watch.h"
#include "daemon/plugins/worker_protocol.h"
#include "daemon/server/server.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

// Gathers work for the next heartbeat.
class WorkCounter final : public Meter {
 public:
  void worked(const Work& work) override {
    const std::scoped_lock lock(mutex_);
    total_.time += work.time;
    total_.searches += work.searches;
    total_.expansions += work.expansions;
  }
  Work take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(total_, {});
  }

 private:
  std::mutex mutex_;
  Work total_;
};

void report(WorkerReport message, std::string_view text = {}, std::string_view name = {}) {
  text.copy(message.text.data(), message.text.size());
  name.copy(message.name.data(), message.name.size());
  send(kControlDescriptor, &message, sizeof message, MSG_NOSIGNAL);
}

// The daemon deals with clients, and decides which maps are kept.
Limits limits_for_worker(const Limits& daemon) {
  Limits limits = Limits::for_one_user();
  limits.search_threads = daemon.search_threads;
  limits.calls = daemon.calls;
  limits.turn = daemon.turn;
  limits.search_time = daemon.search_time;
  limits.search_memory = {daemon.search_memory.leased_bytes,
                          std::min(daemon.search_memory.idle_bytes, daemon.plugin_bytes / 4)};
  limits.maps = std::numeric_limits<std::size_t>::max();
  // Nothing answers a ping while the daemon has no call here.
  limits.keepalive = std::chrono::milliseconds(std::numeric_limits<int>::max());
  return limits;
}

void start_serving(const std::filesystem::path& file, const Limits& limits, Meter& meter,
                   std::optional<Server>& server) {
  try {
    const std::shared_ptr<const Plugin> plugin = load_watched(kLibraryDescriptor, file);
    PluginSet plugins;
    plugins.add(plugin);
    server.emplace(std::move(plugins),
                   Server::Settings{.limits = limits_for_worker(limits), .meter = &meter});
    server->adopt(kCallsDescriptor);
    report({.kind = WorkerReport::Kind::loaded}, plugin->description(), plugin->name());
  } catch (const std::exception& error) {
    report({.kind = WorkerReport::Kind::refused}, error.what());
  }
}

}  // namespace

void run_worker(const std::filesystem::path& file) {
  Limits limits;
  if (recv(kControlDescriptor, &limits, sizeof limits, MSG_DONTWAIT) != sizeof limits) {
    reject("{} is for astard's own use", kWorkerFlag);
  }
  pthread_setname_np(pthread_self(), "astard-worker");
  // If the machine runs out of memory before the daemon has noticed, the kernel should choose this process.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  // A child of the plugin's that kept a socket open would hide this process's death from the daemon.
  pthread_atfork(nullptr, nullptr, [] {
    close(kControlDescriptor);
    close(kCallsDescriptor);
  });
  for (const int descriptor : {kControlDescriptor, kCallsDescriptor}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);

  // This thread never enters the plugin, so it can watch those that do.
  WorkCounter counter;
  std::optional<Server> server;
  std::thread([&] { start_serving(file, limits, counter, server); }).detach();
  for (pollfd hang_up = {.fd = kControlDescriptor, .events = POLLIN};
       poll(&hang_up, 1, kHeartbeat.count()) <= 0;) {
    const std::optional<std::string> hang = find_hang(kHeartbeat, limits);
    report({.kind = hang ? WorkerReport::Kind::hung : WorkerReport::Kind::heartbeat, .work = counter.take()},
           hang.value_or(""));
  }
  std::_Exit(0);
}

}  // namespace astar::daemon
