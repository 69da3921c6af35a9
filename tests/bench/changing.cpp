// Times queries with the edits that come between them, on one thread, and walks every path. What other
// threads do meanwhile counts too. `work` is one of:
//
//   traffic  `count` random arcs, or all for 0, get 0.7 to 3 times their first weight before each pass;
//            they are also written to the file `edits`, for a peer
//   doors    200 cells on the queries' paths, half of them shut at first; two move before every 50 queries
//   avoid    each query avoids `count` nodes of its best path
//   patches  MAP is a file of patches and QUERIES a scenario, both of the path planning competition's
//            dynamic track

#include <cstdio>
#include <ctime>
#include <exception>
#include <fstream>
#include <functional>
#include <random>
#include <set>
#include <sstream>

#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "tests/bench/workload.h"

namespace bench {
namespace {

using Random = std::mt19937_64;

// An edit, if any, and then a query.
struct Turn {
  std::vector<Edit> edits;
  Trip trip;
  std::vector<Place> avoid;
};

struct Script {
  AnyMap map;
  std::vector<Turn> turns;
};

const Solver& solver() {
  static const Solver instance = [] {
    PluginSet plugins;
    plugins.add_folder(bundled_plugin_folder());
    return Solver(std::move(plugins));
  }();
  return instance;
}

// The nodes between the ends of each trip's path.
std::vector<std::vector<NodeId>> ways_of(const AnyMap& map, std::span<const Trip> trips) {
  const LiveMap live(map);
  Search search(solver(), live.snapshot(), {});
  std::vector<std::vector<NodeId>> ways;
  for (const Trip trip : trips) {
    const std::vector<NodeId>& nodes = search.solve(trip.from, trip.to).path.nodes;
    ways.push_back(nodes.size() > 2 ? std::vector(nodes.begin() + 1, nodes.end() - 1)
                                    : std::vector<NodeId>());
  }
  return ways;
}

Script traffic(const Arguments& arguments, Random& random) {
  Script script{arguments.map()};
  const Graph& graph = *script.map->as<Graph>();
  const std::vector<Trip> trips = trips_of(arguments, graph);
  const auto scaled = [&](ArcId arc) {
    return std::floor(graph.arc(arc).weight * static_cast<double>(700 + (random() % 2301)) / 1000);
  };
  std::ofstream written(arguments["edits"]);
  for (std::size_t pass = 0; pass < arguments.count("passes"); ++pass) {
    Edit edit;
    if (arguments["count"] == "0") {
      std::vector<double> weights(graph.arc_count());
      for (ArcId arc = 0; arc < weights.size(); ++arc) weights[arc] = scaled(arc);
      edit.all_weights = std::make_shared<std::vector<double>>(std::move(weights));
    }
    while (!edit.all_weights && edit.weights.size() < arguments.count("count")) {
      const auto arc = static_cast<ArcId>(random() % graph.arc_count());
      edit.weights.emplace_back(arc, scaled(arc));
    }
    if (!arguments["edits"].empty()) {
      for (ArcId arc = 0; edit.all_weights && arc < graph.arc_count(); ++arc)
        written << fmt::format("{} {} ", arc, (*edit.all_weights)[arc]);
      for (const auto& [arc, weight] : edit.weights) written << fmt::format("{} {} ", arc, weight);
      written << '\n';
    }
    for (const Trip trip : trips) script.turns.push_back({.trip = trip});
    script.turns[pass * trips.size()].edits = {edit};
  }
  return script;
}

Script doors(const Arguments& arguments, Random& random) {
  constexpr std::size_t kDoors = 200;
  constexpr std::size_t kQueriesPerEdit = 50;
  Script script{arguments.map()};
  const Grid original = *script.map->as<Grid>();
  const std::vector<Trip> trips = trips_of(arguments, original);
  std::set<NodeId> taken;
  for (const Trip trip : trips) taken.insert({trip.from, trip.to});
  std::vector<NodeId> busy;
  for (const auto& way : ways_of(script.map, trips)) busy.insert(busy.end(), way.begin(), way.end());
  std::vector<NodeId> cells;
  for (std::size_t tries = 0; cells.size() < kDoors && tries < 100 * kDoors; ++tries) {
    if (const NodeId cell = busy[random() % busy.size()]; taken.insert(cell).second) cells.push_back(cell);
  }
  std::vector<bool> shut(cells.size());
  const auto move = [&](std::size_t door) {
    shut[door] = !shut[door];
    return CellChange{{x_of(cells[door]), y_of(cells[door])},
                      shut[door] ? kInfinity : original.cost(cells[door])};
  };
  for (std::size_t door = 0; door < cells.size(); door += 2)
    script.map->apply(script.map->check({.cells = {move(door)}}));
  for (std::size_t i = 0; i < arguments.count("passes") * trips.size(); ++i) {
    Turn& turn = script.turns.emplace_back(Turn{.trip = trips[random() % trips.size()]});
    while (i % kQueriesPerEdit == 0 && turn.edits.size() < 2)
      turn.edits.push_back({.cells = {move(random() % cells.size())}});
  }
  return script;
}

Script avoid(const Arguments& arguments, Random& random) {
  Script script{arguments.map()};
  const std::vector<Trip> trips = trips_of(arguments, script.map);
  for (std::size_t i = 0; const auto& way : ways_of(script.map, trips)) {
    Turn& turn = script.turns.emplace_back(Turn{.trip = trips[i++]});
    while (!way.empty() && turn.avoid.size() < arguments.count("count"))
      turn.avoid.emplace_back(way[random() % way.size()]);
  }
  return script;
}

std::vector<CellChange> read_patches(const std::string& file) {
  std::ifstream in(file);
  std::vector<CellChange> patches;
  Rectangle area;
  for (std::string word; in >> word;) {
    if (word == "height") in >> area.height;
    if (word == "width") in >> area.width;
    if (word != "map") continue;
    CellChange& patch = patches.emplace_back(CellChange{area});
    for (char cell = 0; std::ssize(patch.costs) < area.width * area.height && in >> cell;)
      patch.costs.push_back(cell == '.' ? 1 : kInfinity);
  }
  return patches;
}

// The map is what stands before the first query.
Script patches(const Arguments& arguments, Random& /*random*/) {
  const std::vector<CellChange> patches = read_patches(arguments["map"]);
  std::ifstream in(arguments["queries"]);
  int width = 0;
  int height = 0;
  std::vector<Turn> turns(1);
  for (std::string line, word; std::getline(in, line);) {
    std::istringstream words(line);
    std::array<int, 5> numbers{};
    words >> word;
    for (int& number : numbers) words >> number;
    if (word == "height") height = numbers[0];
    if (word == "width") width = numbers[0];
    if (word == "P") {
      CellChange& patch = turns.back().edits.emplace_back().cells.emplace_back(patches.at(numbers[1]));
      patch.area.x = numbers[2];
      patch.area.y = numbers[3];
    } else if (word == "Q") {
      turns.back().trip = {cell_at(numbers[1], numbers[2]), cell_at(numbers[3], numbers[4])};
      turns.emplace_back();
    }
  }
  turns.pop_back();
  Grid grid = Grid::from_walls(
      width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height), Moves::eight);
  for (const Edit& edit : std::exchange(turns.at(0).edits, {})) grid.apply(grid.check(edit));
  return {std::move(grid), std::move(turns)};
}

double seconds_on_other_threads() {
  const auto read = [](clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + (1e-9 * static_cast<double>(time.tv_nsec));
  };
  const double own = read(CLOCK_THREAD_CPUTIME_ID);
  return read(CLOCK_PROCESS_CPUTIME_ID) - own;
}

void run(const Arguments& arguments) {
  const std::map<std::string, std::function<Script(const Arguments&, Random&)>> works = {
      {"traffic", traffic}, {"doors", doors}, {"avoid", avoid}, {"patches", patches}};
  Random random(arguments.count("seed"));
  const Script script = works.at(arguments["work"])(arguments, random);
  std::map<std::string, double> figures;
  const Round best = best_round(arguments, [&] {
    LiveMap live(script.map);
    if (arguments["prepare"] == "yes") live.prepare({.threads = 1});
    Round round;
    double indexed = 0;
    double editing = 0;
    double seconds = -seconds_on_other_threads();
    std::optional<Search> search;
    for (const Turn& turn : script.turns) {
      Options options;
      options.avoid = turn.avoid;
      if (!turn.edits.empty() || !turn.avoid.empty()) seconds += seconds_for([&] { search.reset(); });
      editing += seconds_for([&] {
        for (const Edit& edit : turn.edits) live.edit(edit);
      });
      seconds += seconds_for([&] {
        if (!search) search.emplace(solver(), live.snapshot(), options);
        search->solve(turn.trip.from, turn.trip.to);
      });
      round.add(search->revision().map(), turn.trip, search->result());
      indexed += static_cast<double>(search->result().method.algorithm == Algorithm::index);
      if (!turn.avoid.empty()) search.reset();
    }
    round.micros = round.wall_micros = 1e6 * (seconds + editing + seconds_on_other_threads());
    const auto queries = static_cast<double>(script.turns.size());
    figures = {{"indexed", indexed / queries}, {"edit_micros", 1e6 * editing / queries}};
    if (live.is_prepared()) figures["index_bytes"] = static_cast<double>(live.indexes()[0].bytes);
    return round;
  });
  print(best, figures);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::run(
      {{argv, argv + argc},
       {{"work", ""}, {"count", "1"}, {"passes", "1"}, {"seed", "1"}, {"edits", ""}, {"prepare", "no"}}});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
