#include "daemon/program/process.h"

#include <fmt/core.h>
#include <pthread.h>

#include <cerrno>
#include <cstdlib>
#include <thread>

namespace astar::daemon {
namespace {

// An index or a trusted plugin may be in a step that nothing can cut short.
[[noreturn]] void exit_within(std::chrono::milliseconds deadline, sigset_t stop, const Log& log) {
  // A wrapper such as `timeout` passes one signal on twice: to its child, and to the whole group.
  constexpr std::chrono::milliseconds kEcho(250);
  std::this_thread::sleep_for(kEcho);
  for (const timespec no_wait{}; sigtimedwait(&stop, nullptr, &no_wait) > 0;) {
  }
  deadline -= kEcho;
  const timespec wait = {.tv_sec = deadline.count() / 1000, .tv_nsec = deadline.count() % 1000 * 1'000'000};
  int signal = 0;
  do {
    signal = sigtimedwait(&stop, nullptr, &wait);
  } while (signal < 0 && errno == EINTR);
  log(Severity::error, signal < 0 ? "exiting at the deadline, with work that could not be stopped"
                                  : "exiting at once on a second signal");
  std::_Exit(1);
}

}  // namespace

Signals::Signals() {
  sigemptyset(&stop_);
  sigaddset(&stop_, SIGTERM);
  sigaddset(&stop_, SIGINT);
  sigemptyset(&hang_up_);
  sigaddset(&hang_up_, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &stop_, nullptr);
  pthread_sigmask(SIG_BLOCK, &hang_up_, nullptr);
  // A script that reads the first line and closes the pipe must not end the daemon.
  std::signal(SIGPIPE, SIG_IGN);
  // A parent may have left this ignored, and then nobody could learn how a worker died.
  std::signal(SIGCHLD, SIG_DFL);
}

void Signals::wait_for_stop(const std::function<void()>& on_hang_up, const std::function<void()>& on_stop,
                            std::chrono::milliseconds deadline, const Log& log) const {
  std::jthread reloader([&](const std::stop_token& stopping) {
    for (int signal = 0; sigwait(&hang_up_, &signal) == 0 && !stopping.stop_requested();) on_hang_up();
  });
  int signal = 0;
  sigwait(&stop_, &signal);
  std::thread(exit_within, deadline, stop_, log).detach();
  log(Severity::info, fmt::format("stopping on {}", signal == SIGTERM ? "SIGTERM" : "SIGINT"));
  reloader.request_stop();
  pthread_kill(reloader.native_handle(), SIGHUP);
  on_stop();
}

}  // namespace astar::daemon
