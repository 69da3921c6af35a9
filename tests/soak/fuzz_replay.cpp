// The request fuzzer's short form, for any compiler: its seeds, and seeded damage to them.
//
//     requests_test [FOLDER]    also writes the seeds to a folder, for libFuzzer

#include <fmt/core.h>

#include <fstream>
#include <random>

#include "tests/soak/fuzz_requests.h"

int main(int argc, char** argv) {
  constexpr int kRoundsPerSeed = 100;
  std::mt19937 random(1);
  int number = 0;
  int refused = 0;
  for (const std::string& seed : astar::fuzz::request_seeds()) {
    ++number;
    if (argc > 1) std::ofstream(fmt::format("{}/seed-{}", argv[1], number), std::ios::binary) << seed;
    if (!astar::fuzz::is_accepted(seed)) {
      fmt::print(stderr, "line {} of fuzz_seeds.txt was refused\n", number);
      return 1;
    }
    for (int round = 0; round < kRoundsPerSeed; ++round) {
      std::string damaged = seed;
      for (int bytes = 0; bytes <= round % 3; ++bytes)
        damaged[random() % damaged.size()] = static_cast<char>(random());
      refused += astar::fuzz::is_accepted(damaged) ? 0 : 1;
    }
  }
  fmt::print("{} seeds; {} of {} damaged requests were refused\n", number, refused, number * kRoundsPerSeed);
  return refused > 0 ? 0 : 1;
}
