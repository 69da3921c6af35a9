// Times loading New York from its .gr.gz file, beside `gzip -dc` on the same file.

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>

#include "readers/read_map.h"

namespace {

constexpr double kTarget = 3;
constexpr int kRounds = 9;

void run_gzip(std::string path) {
  std::string program = "gzip";
  std::string flags = "-dc";
  const std::array<char*, 4> arguments = {program.data(), flags.data(), path.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = posix_spawnp(&child, "gzip", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (status == 0) waitpid(child, &status, 0);
  if (status != 0) throw std::runtime_error("gzip -dc failed on " + path);
}

template <class Action>
double milliseconds(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string path = argc > 1 ? argv[1] : ASTAR_SOURCE_DIR "/../shared/data/roads/USA-road-d.NY.gr.gz";
  double loading = astar::kInfinity;
  double unpacking = astar::kInfinity;
  for (int round = 0; round < kRounds; ++round) {
    loading = std::min(loading, milliseconds([&] { astar::read_map(path); }));
    unpacking = std::min(unpacking, milliseconds([&] { run_gzip(path); }));
  }
  const bool met = loading <= kTarget * unpacking;
  fmt::print("Loading {}: {:.1f} ms, gzip -dc {:.1f} ms: {:.2f}x (target: at most {}x) {}\n",
             path.substr(path.rfind('/') + 1), loading, unpacking, loading / unpacking, kTarget,
             met ? "met" : "MISSED");
  return met ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
