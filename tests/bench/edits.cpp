// Times a one-cell edit and a short default query after it, on a small grid and on a large one.

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <exception>
#include <numbers>
#include <random>

#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "tests/bench/workload.h"

namespace bench {
namespace {

constexpr double kTarget = 2;
constexpr int kRounds = 3;
constexpr int kEdits = 20'000;
constexpr int kRoom = 16;

// Rooms with a door in the middle of each wall.
Grid rooms(int side) {
  std::vector<std::uint8_t> walls;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const bool wall = x % kRoom == 0 || y % kRoom == 0;
      walls.push_back(static_cast<std::uint8_t>(wall && x % kRoom != kRoom / 2 && y % kRoom != kRoom / 2));
    }
  }
  return Grid::from_walls(side, side, walls, Moves::eight);
}

// Blocks the middle of a room and crosses the room, then clears it and crosses again.
double micros_per_edit(const Solver& solver, LiveMap& live, int rooms_across) {
  std::mt19937 random(1);
  const double seconds = seconds_for([&] {
    for (int i = 0; i < kEdits; i += 2) {
      const int x = (static_cast<int>(random() % rooms_across) * kRoom) + (kRoom / 2);
      const int y = (static_cast<int>(random() % rooms_across) * kRoom) + (kRoom / 2);
      for (const bool blocked : {true, false}) {
        live.edit({.cells = {{{x, y}, blocked ? kInfinity : 1}}});
        const double cost =
            Search(solver, live.snapshot(), {}).solve(cell_at(x - 5, y), cell_at(x + 5, y)).cost;
        const double expected = blocked ? 8 + (2 * std::numbers::sqrt2) : 10;
        if (!(std::abs(cost - expected) < 1e-9)) reject("a query cost {} and not {}", cost, expected);
      }
    }
  });
  return seconds * 1e6 / kEdits;
}

bool run() {
  PluginSet plugins;
  plugins.add_folder(bundled_plugin_folder());
  const Solver solver(std::move(plugins));
  LiveMap small(rooms(256));
  LiveMap large(rooms(4096));
  fmt::print("| edits | 256 x 256, µs | 4096 x 4096, µs | ratio | target | |\n|---|--:|--:|--:|--:|---|\n");
  bool met = true;
  for (const bool scattered : {false, true}) {
    double on_small = kInfinity;
    double on_large = kInfinity;
    for (int round = 0; round < kRounds; ++round) {
      on_small = std::min(on_small, micros_per_edit(solver, small, 256 / kRoom));
      on_large = std::min(on_large, micros_per_edit(solver, large, (scattered ? 4096 : 256) / kRoom));
    }
    const double ratio = on_large / on_small;
    met = met && ratio <= kTarget;
    fmt::print("| {} | {:.2f} | {:.2f} | {:.2f}x | at most {}x | {} |\n",
               scattered ? "all over each map" : "the same on both maps", on_small, on_large, ratio, kTarget,
               ratio <= kTarget ? "met" : "MISSED");
  }
  return met;
}

}  // namespace
}  // namespace bench

int main() try { return bench::run() ? 0 : 1; } catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
