// What the benchmarks of gRPC and of HTTP share.
#pragma once

#include <fmt/core.h>

#include <random>

#include "astar/v1/query.pb.h"
#include "solver/kinds/grid/grid.h"
#include "tests/bench/workload.h"
#include "wire/query.h"

namespace bench {

inline void report(std::string_view what, std::string_view figure, std::string_view target, bool met) {
  fmt::print("{:<48} {:<46} target {:<16} {}\n", what, figure, target, met ? "met" : "MISSED");
  std::fflush(stdout);
}

// Alternates two actions, so that both meet the same noise, and returns the best time of each.
template <class First, class Second>
std::pair<double, double> best_of_both(int rounds, First first, Second second) {
  std::pair best(kInfinity, kInfinity);
  for (int round = 0; round < rounds; ++round) {
    best.first = std::min(best.first, seconds_for(first));
    best.second = std::min(best.second, seconds_for(second));
  }
  return best;
}

inline AnyMap scattered_walls(int side) {
  std::mt19937 random(1);
  std::vector<std::uint8_t> walls(static_cast<std::size_t>(side) * side);
  for (auto& wall : walls) wall = static_cast<std::uint8_t>(random() % 10 == 0);
  for (const int corner : {0, 1, side}) walls[corner] = walls[walls.size() - 1 - corner] = 0;
  return Grid::from_walls(side, side, walls, Moves::eight);
}

template <class Request>
Request corner_to_corner(const std::string& map, int side, const char* heuristic) {
  Request request;
  request.mutable_map()->set_name(map);
  *request.mutable_from() = wire::to_wire(Point(0, 0));
  *request.add_to() = wire::to_wire(Point(side - 1, side - 1));
  request.mutable_options()->set_heuristic(heuristic);
  return request;
}

}  // namespace bench
