// Times the solver on a file of queries, on one thread, and walks every path.

#include <cstdio>
#include <exception>
#include <optional>

#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "tests/bench/workload.h"
#include "tests/solver/kinds.h"

namespace bench {
namespace {

// Of a path on a grid.
int turns_of(std::span<const NodeId> cells) {
  int turns = 0;
  for (std::size_t i = 2; i < cells.size(); ++i)
    turns += static_cast<int>(cells[i] - cells[i - 1] != cells[i - 1] - cells[i - 2]);
  return turns;
}

void run(const Arguments& arguments) {
  PluginSet plugins;
  plugins.add_folder(bundled_plugin_folder());
  const Solver solver(std::move(plugins));
  std::map<std::string, double> figures;
  std::optional<LiveMap> loaded;
  figures["load_seconds"] = seconds_for([&] {
    loaded.emplace(arguments.map(), 1, LiveMap::Rebuilds::automatic, solver.plugins().landmarks());
  });
  LiveMap& live = *loaded;
  if (arguments["prepare"] == "yes") {
    figures["prepare_seconds"] = seconds_for([&] {
      figures["index_bytes"] = live.prepare({.max_bytes = std::stoul(arguments["max_bytes"])}).bytes;
    });
  }
  const Snapshot revision = live.snapshot();
  const Map& map = revision->map();
  const std::vector<Trip> trips = trips_of(arguments, map);

  Options options;
  options.algorithm = parse_algorithm(arguments["algorithm"]);
  options.heuristic = arguments["heuristic"];
  // A query of no length has a costly plugin do its preprocessing outside the timing.
  figures["open_seconds"] =
      seconds_for([&] { Search(solver, revision, options).solve(trips[0].from, trips[0].from); });

  Search search(solver, revision, options);
  std::size_t most_bytes = 0;
  double turns = 0;
  const Round best = best_round(arguments, [&] {
    Round round;
    turns = 0;
    for (const Trip trip : trips) {
      round.wall_micros += 1e6 * seconds_for([&] { search.solve(trip.from, trip.to); });
      const Result& result = search.result();
      round.micros += result.micros;
      round.add(map, trip, result);
      turns += turns_of(result.path.nodes);
      most_bytes = std::max(most_bytes, solver.leased_bytes());
    }
    return round;
  });
  if (const auto* grid = static_cast<const Map&>(map).as<Grid>()) {
    figures["bytes_per_cell"] = static_cast<double>(most_bytes) / grid->width() / grid->height();
    figures["map_bytes"] = static_cast<double>(map.bytes() + map.cache_bytes());
    figures["turns"] = turns / static_cast<double>(trips.size());
  }
  print(best, figures);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::run({{argv, argv + argc},
              {{"algorithm", "auto"}, {"heuristic", ""}, {"prepare", "no"}, {"max_bytes", "0"}}});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
