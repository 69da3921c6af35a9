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
    output_ = ends[0];
    address_ = next_address();
    if (error != 0 || address_.empty()) astar::reject("{} did not start", words[0]);
  }
  ChildServer(const ChildServer&) = delete;
  ChildServer& operator=(const ChildServer&) = delete;

  ~ChildServer() {
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
    close(output_);
  }

  const std::string& address() const { return address_; }
  // The last word of the next line that it prints.
  std::string next_address() const {
    std::string line;
    for (char c = 0; read(output_, &c, 1) == 1 && c != '\n';) line += c;
    return line.substr(line.rfind(' ') + 1);
  }
  void send(int signal) const { kill(process_, signal); }

 private:
  pid_t process_ = 0;
  int output_ = -1;
  std::string address_;
};

}  // namespace bench
