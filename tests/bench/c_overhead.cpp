// Times what a query through libastar.so costs beyond the solver's own time: c_overhead MAP SCENARIOS.

#include <astar.h>

#include <fmt/core.h>

#include <cstdio>
#include <exception>

#include "tests/bench/workload.h"

namespace bench {
namespace {

constexpr double kTargetMicros = 0.5;
constexpr int kRounds = 7;

struct Library {
  astar_solver* solver = nullptr;
  astar_map* map = nullptr;
  astar_error error{};

  void check(astar_status status) const {
    if (status != ASTAR_OK) reject("{}", error.message);
  }
};

astar_place place_of(const Place& place) {
  return astar_at(std::get<Point>(place).x, std::get<Point>(place).y);
}

Round play(Library& library, const std::vector<FileQuery>& queries) {
  Round round{.costs = std::vector<double>(queries.size())};
  round.wall_micros = 1e6 * seconds_for([&] {
                        for (std::size_t i = 0; i < queries.size(); ++i) {
                          const astar_place goal = place_of(queries[i].to);
                          astar_result* result = nullptr;
                          library.check(astar_solve(library.solver, library.map, place_of(queries[i].from),
                                                    &goal, 1, nullptr, &result, &library.error));
                          round.micros += result->micros;
                          round.costs[i] = result->cost;
                          astar_result_free(result);
                        }
                      });
  for (std::size_t i = 0; i < queries.size(); ++i) {
    if (!queries[i].expected->agrees_with(round.costs[i]))
      reject("line {} cost {}", queries[i].line, round.costs[i]);
  }
  return round;
}

bool run(const char* map, const char* scenarios) {
  Library library;
  library.check(astar_solver_new(nullptr, &library.solver, &library.error));
  library.check(astar_map_load(map, nullptr, &library.map, &library.error));
  const auto queries = read_queries(scenarios).queries;
  const auto count = static_cast<double>(queries.size());
  fmt::print("| C | solver, µs | added, µs | target | |\n|---|--:|--:|--:|---|\n");
  bool met = true;
  for (const bool prepared : {false, true}) {
    if (prepared) library.check(astar_map_prepare(library.map, nullptr, &library.error));
    std::vector<Round> rounds(kRounds);
    std::ranges::generate(rounds, [&] { return play(library, queries); });
    const Round best = std::ranges::min(rounds, {}, &Round::wall_micros);
    const double added = (best.wall_micros - best.micros) / count;
    fmt::print("| {} | {:.2f} | {:.2f} | < {} | {} |\n", prepared ? "prepared" : "default",
               best.micros / count, added, kTargetMicros, added < kTargetMicros ? "met" : "MISSED");
    met = met && added < kTargetMicros;
  }
  astar_map_free(library.map);
  astar_solver_free(library.solver);
  return met;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    if (argc != 3) astar::reject("usage: {} MAP SCENARIOS", argv[0]);
    return bench::run(argv[1], argv[2]) ? 0 : 1;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 2;
  }
}
