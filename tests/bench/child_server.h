#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string>
#include <vector>

#include "solver/fail.h"

namespace bench {

// A program that prints "listening on ADDRESS", and runs for as long as this object exists.
class ChildServer {
 public:
  explicit ChildServer(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) astar::reject("cannot make a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const int error = posix_spawn(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    std::string line;
    for (char c = 0; read(ends[0], &c, 1) == 1 && c != '\n';) line += c;
    close(ends[0]);
    if (error != 0 || line.empty()) astar::reject("{} did not start", words[0]);
    address_ = line.substr(line.rfind(' ') + 1);
  }
  ChildServer(const ChildServer&) = delete;
  ChildServer& operator=(const ChildServer&) = delete;

  ~ChildServer() {
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
  }

  const std::string& address() const { return address_; }
  void send(int signal) const { kill(process_, signal); }

 private:
  pid_t process_ = 0;
  std::string address_;
};

}  // namespace bench
