// Times edits from arrays, and edits that add and remove, on New York and on a grid.

#include <fmt/core.h>

#include <cstdio>
#include <exception>
#include <random>

#include "solver/revision/live_map.h"
#include "tests/bench/workload.h"

namespace bench {
namespace {

constexpr int kRounds = 41;

class Table {
 public:
  Table() { fmt::print("| edit | median, µs | target | |\n|---|--:|--:|---|\n"); }

  // Each round makes a fresh edit, outside the timing. A `target` of 0 is none.
  template <class Make>
  void time(const std::string& title, double target, LiveMap& live, Make make) {
    std::vector<double> micros;
    for (int round = 0; round < kRounds; ++round) {
      const Edit edit = make(round);
      micros.push_back(1e6 * seconds_for([&] { live.edit(edit); }));
    }
    std::ranges::sort(micros);
    const double median = micros[kRounds / 2];
    const char* verdict = median <= target ? "met" : "MISSED";
    met = met && (target == 0 || median <= target);
    fmt::print("| {} | {:.1f} | {} |\n", title, median,
               target == 0 ? " | " : fmt::format("at most {} | {}", target, verdict));
  }

  bool met = true;
};

void time_roads(Table& table, const Graph& graph, const std::string& name) {
  std::mt19937 random(1);
  const auto scaled = [&](ArcId arc) {
    return graph.arc(arc).weight * std::uniform_real_distribution(0.7, 3.0)(random);
  };
  const auto some_node = [&] { return static_cast<NodeId>(random() % (graph.node_count() / 2)); };
  LiveMap live(graph);
  table.time(name + ": every weight", 5000, live, [&](int /*round*/) {
    auto weights = std::make_shared<std::vector<double>>();
    for (ArcId arc = 0; arc < graph.arc_count(); ++arc) weights->push_back(scaled(arc));
    return Edit{.all_weights = weights};
  });
  table.time(name + ": 1,000 scattered weights", 50, live, [&](int /*round*/) {
    Edit edit;
    while (edit.weights.size() < 1000) {
      const auto arc = static_cast<ArcId>(random() % graph.arc_count());
      edit.weights.emplace_back(arc, scaled(arc));
    }
    return edit;
  });
  table.time(name + ": add a node and two arcs, remove another node", 0, live, [&](int round) {
    const std::string added = fmt::format("stop {}", round);
    return Edit{.remove_nodes = {static_cast<NodeId>(graph.node_count() - 1 - (std::size_t{1000} * round))},
                .add_nodes = {{added, graph.world_position(some_node())}},
                .add_arcs = {{{some_node(), added}, 1e6}, {{added, some_node()}, 1e6}}};
  });
}

bool run() {
  const std::string roads = ASTAR_SOURCE_DIR "/../shared/data/roads/USA-road-d.NY";
  Table table;
  time_roads(table, as<Graph>(read_map(roads + ".gr.gz")), "New York");
  time_roads(table, as<Graph>(read_map(roads + ".gr.gz", {.nodes = roads + ".co.gz"})), "with coordinates");

  std::mt19937 random(1);
  LiveMap live(Grid::from_costs(1024, 1024, std::vector(std::size_t{1024} * 1024, 2.0), Moves::eight));
  table.time("1024 x 1024: a patch of 200 x 200 differing costs", 0, live, [&](int round) {
    CellChange patch{{20 * round, 400, 200, 200}};
    while (std::ssize(patch.costs) < 40'000)
      patch.costs.push_back(std::uniform_real_distribution(1.0, 9.0)(random));
    return Edit{.cells = {patch}};
  });
  return table.met;
}

}  // namespace
}  // namespace bench

int main() try { return bench::run() ? 0 : 1; } catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
