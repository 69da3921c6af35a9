// Times Boost.Graph's astar_search on a file of queries, guided by one of the bundled plugins. It gets
// Boost's fastest graph type, with no vertices for walls, and keeps its arrays from query to query.

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cstdio>
#include <exception>
#include <unordered_map>

#include "solver/heuristic/estimator.h"
#include "solver/heuristic/plugin_set.h"
#include "tests/bench/workload.h"
#include "tests/solver/kinds.h"

namespace bench {
namespace {

struct Weight {
  double value;
};

using BoostGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Weight,
                                                      boost::no_property, std::uint32_t, std::uint32_t>;
using Vertex = BoostGraph::vertex_descriptor;

// Throwing is how a visitor ends a search.
struct Arrived {};

struct StopAtGoal : boost::default_astar_visitor {
  StopAtGoal(Vertex goal, double& expanded) : goal(goal), expanded(&expanded) {}

  void examine_vertex(Vertex vertex, const BoostGraph& /*graph*/) const {
    ++*expanded;
    if (vertex == goal) throw Arrived{};  // NOLINT(bugprone-std-exception-baseclass)
  }

  Vertex goal;
  double* expanded;
};

std::vector<NodeId> open_nodes(const Map& map) {
  std::vector<NodeId> nodes;
  if (const auto* grid = static_cast<const Map&>(map).as<Grid>()) {
    for (int y = 0; y < grid->height(); ++y) {
      for (int x = 0; x < grid->width(); ++x) {
        if (grid->is_open(x, y)) nodes.push_back(cell_at(x, y));
      }
    }
  } else {
    for (NodeId node = 0; node < as<Graph>(map).node_count(); ++node) nodes.push_back(node);
  }
  return nodes;
}

void run(const Arguments& arguments) {
  const AnyMap map = arguments.map();
  const std::vector<NodeId> nodes = open_nodes(map);
  std::unordered_map<NodeId, Vertex> vertex_of;
  for (Vertex vertex = 0; vertex < nodes.size(); ++vertex) vertex_of[nodes[vertex]] = vertex;
  std::vector<std::pair<Vertex, Vertex>> edges;
  std::vector<Weight> weights;
  for (Vertex tail = 0; tail < nodes.size(); ++tail) {
    map->for_each_arc(nodes[tail], moves_of(map), [&](NodeId head, double cost) {
      edges.emplace_back(tail, vertex_of.at(head));
      weights.push_back({cost});
    });
  }
  const BoostGraph graph(boost::edges_are_sorted, edges.begin(), edges.end(), weights.begin(), nodes.size());

  PluginSet plugins;
  plugins.add_folder(bundled_plugin_folder());
  const OpenedPlugin plugin(plugins.find(arguments["heuristic"]), map, moves_of(map));
  std::vector<Vertex> parents(nodes.size());
  std::vector<double> costs(nodes.size());
  std::vector<double> keys(nodes.size());
  std::vector<boost::default_color_type> colours(nodes.size());
  std::vector<NodeId> path;

  const auto solve = [&](Trip trip, double& expanded) {
    if (!vertex_of.contains(trip.from) || !vertex_of.contains(trip.to)) return -1.0;
    const Vertex start = vertex_of.at(trip.from);
    const Vertex goal = vertex_of.at(trip.to);
    Estimator estimator;
    estimator.begin(plugin, trip.from, {&trip.to, 1});
    const auto estimate = [&](Vertex vertex) {
      double value = 0;
      estimator.estimate(&nodes[vertex], 1, &value);
      return value;
    };
    try {
      boost::astar_search(graph, start, estimate,
                          boost::weight_map(boost::get(&Weight::value, graph))
                              .predecessor_map(parents.data())
                              .distance_map(costs.data())
                              .rank_map(keys.data())
                              .color_map(colours.data())
                              .visitor(StopAtGoal(goal, expanded)));
    } catch (const Arrived&) {
      path.assign({trip.to});
      for (Vertex vertex = goal; vertex != start; vertex = parents[vertex])
        path.push_back(nodes[parents[vertex]]);
      std::ranges::reverse(path);
      return costs[goal];
    }
    return -1.0;
  };

  const std::vector<Trip> trips = trips_of(arguments, map);
  print(best_round(arguments, [&] {
    Round round;
    for (const Trip trip : trips) {
      round.micros += 1e6 * seconds_for([&] { round.costs.push_back(solve(trip, round.expanded)); });
    }
    round.wall_micros = round.micros;
    return round;
  }));
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::run({{argv, argv + argc}, {{"heuristic", "euclidean"}}});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
