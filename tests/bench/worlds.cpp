// Times a file of queries on a grid with and without one feature: links, turns or pricing.

#include <cstdio>
#include <exception>
#include <random>

#include "solver/query/search.h"
#include "solver/revision/revision.h"
#include "tests/bench/workload.h"

namespace bench {
namespace {

// Between open cells anywhere, as teleporters are.
void add_links(Grid& grid, std::size_t count, double cost) {
  std::mt19937 random(1);
  const auto some_cell = [&] {
    NodeId cell = 0;
    do cell = grid.node_at(random() % grid.node_count());
    while (!grid.is_open(cell));
    return cell;
  };
  std::vector<NewArc> links;
  while (links.size() < count) links.push_back({{some_cell(), some_cell()}, cost});
  grid.add_passages({}, links);
}

void run(const Arguments& arguments) {
  PluginSet plugins;
  plugins.add_folder(bundled_plugin_folder());
  const Solver solver(std::move(plugins));
  const Snapshot plain = std::make_shared<Revision>(arguments.map(), 1);
  const std::vector<Trip> trips = trips_of(arguments, plain->map());
  Options plain_options;
  plain_options.algorithm = parse_algorithm(arguments["against"]);

  const bool is_priced = arguments["priced"] == "yes";
  AnyMap map = is_priced ? read_map(arguments["map"], {.moves = arguments["moves"]}) : AnyMap(plain->map());
  add_links(dynamic_cast<Grid&>(*map), std::stoul(arguments["links"]), std::stod(arguments["link_cost"]));
  const Snapshot changed = std::make_shared<Revision>(std::move(map), 1);
  Options options;
  options.algorithm = parse_algorithm(arguments["algorithm"]);
  options.turn_cost = std::stod(arguments["turn_cost"]);
  if (is_priced) options.terrain = arguments["terrain"];

  // Each query has a Search of its own, as a caller's does, so that setting it up counts.
  const auto play = [&](const Snapshot& revision, const Options& chosen) {
    return best_round(arguments, [&] {
      Round round;
      for (const Trip trip : trips) {
        Search search(solver, revision, chosen);
        const Result& result = search.solve(trip.from, trip.to);
        round.micros += result.micros / static_cast<double>(trips.size());
        round.expanded += static_cast<double>(result.counters.expanded) / static_cast<double>(trips.size());
        if (result.outcome == Outcome::found && chosen.turn_cost == 0 && !is_priced)
          walk(revision->map(), trip, result);
      }
      return round;
    });
  };
  const Round without = play(plain, plain_options);
  const Round with = play(changed, options);
  fmt::print(R"({{"without": {:.2f}, "with": {:.2f}, "ratio": {:.2f}, "expanded": [{:.0f}, {:.0f}]}})"
             "\n",
             without.micros, with.micros, with.micros / without.micros, without.expanded, with.expanded);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::run({{argv, argv + argc},
              {{"algorithm", "auto"},
               {"against", "auto"},
               {"links", "0"},
               {"link_cost", "1"},
               {"turn_cost", "0"},
               {"priced", "no"}}});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
