// Times any-angle queries on one thread. Their ends lie just inside the cells' top-left corners, where the
// published solvers have theirs.

#include <cstdio>
#include <exception>

#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "tests/bench/workload.h"

namespace bench {
namespace {

Point near_corner(NodeId cell) {
  constexpr double kFromCentre = 0.5 - 1e-6;
  return {x_of(cell) - kFromCentre, y_of(cell) - kFromCentre};
}

// A map whose own rule is any-angle finds its visibility graph as it is loaded, and any other as it is asked.
void run(const Arguments& arguments) {
  const Solver solver{PluginSet()};
  AnyMap map = arguments.map();
  const std::vector<Trip> trips = trips_of(arguments, map);
  std::optional<LiveMap> live;
  std::map<std::string, double> figures;
  figures["table_seconds"] = seconds_for([&] { live.emplace(std::move(map)); });
  if (arguments["prepare"] == "yes") {
    figures["prepare_seconds"] = seconds_for(
        [&] { figures["index_bytes"] = live->prepare({.moves = Moves::any_angle, .threads = 1}).bytes; });
  }
  Search search(solver, live->snapshot(), Options{{Moves::any_angle}});
  const Round best = best_round(arguments, [&] {
    Round round;
    for (const Trip trip : trips) {
      round.wall_micros +=
          1e6 * seconds_for([&] { search.solve(near_corner(trip.from), near_corner(trip.to)); });
      const Result& result = search.result();
      round.micros += result.micros;
      round.expanded += static_cast<double>(result.counters.expanded);
      round.costs.push_back(result.outcome == Outcome::found ? result.cost : -1);
    }
    return round;
  });
  figures["table_bytes"] = live->snapshot()->map().cache_bytes();
  print(best, figures);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::run({{argv, argv + argc}, {{"prepare", "no"}}});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
