#include "tests/solver/reference.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <queue>

namespace astar::reference {

std::vector<double> Network::distances(int start) const {
  std::vector<double> best(steps.size(), kInfinity);
  using Item = std::pair<double, int>;
  std::priority_queue<Item, std::vector<Item>, std::greater<>> queue;
  if (usable[start]) queue.emplace(best[start] = 0, start);
  while (!queue.empty()) {
    const auto [cost, at] = queue.top();
    queue.pop();
    if (cost > best[at]) continue;
    for (const Step& step : steps[at]) {
      if (usable[step.to] && cost + step.cost < best[step.to])
        queue.emplace(best[step.to] = cost + step.cost, step.to);
    }
  }
  return best;
}

double Network::walk(const std::vector<NodeId>& path) const {
  double total = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    double cheapest = kInfinity;
    for (const Step& step : steps[index(path[i - 1])]) {
      if (node(step.to) == path[i] && usable[step.to]) cheapest = std::min(cheapest, step.cost);
    }
    total += cheapest;
  }
  return total;
}

PlainGrid PlainGrid::random(Random& random, int side, bool weighted) {
  PlainGrid grid{1 + below(random, side), 1 + below(random, side)};
  const std::array palette = {0.1, 0.25, 1.0, 1.0, 3.0, 8.0, 1.7, 2000.0};
  const double free_share = weighted && chance(random, 0.2) ? 0.3 : 0;
  const auto some_cost = [&] {
    if (!weighted) return 1.0;
    return chance(random, free_share) ? 0 : palette[below(random, std::ssize(palette))];
  };
  const double noise = std::array{0.0, 0.0, 0.02, 0.1, 0.25, 0.4}[below(random, 6)];
  const bool speckled = chance(random, 0.5);
  for (int i = 0; i < grid.width * grid.height; ++i) {
    const double cost = speckled ? some_cost() : 1;
    grid.costs.push_back(chance(random, noise) ? kInfinity : cost);
  }
  for (int blocks = below(random, side / 2); blocks > 0; --blocks) {
    const int x = below(random, grid.width);
    const int y = below(random, grid.height);
    grid.fill({x, y, 1 + below(random, std::min(grid.width - x, side / 4)),
               1 + below(random, std::min(grid.height - y, side / 4))},
              chance(random, 0.6) ? kInfinity : some_cost());
  }
  return grid;
}

void PlainGrid::fill(const Rectangle& area, double cost) {
  for (int y = area.y; y < area.y + area.height; ++y)
    std::fill_n(&costs[(y * width) + area.x], area.width, cost);
}

Network PlainGrid::network(Moves moves) const {
  const int sides_needed = std::array{3, 2, 1, 0}[static_cast<int>(moves)];
  Network network{width};
  for (int at = 0; at < width * height; ++at) {
    const int x = at % width;
    const int y = at / width;
    network.usable.push_back(open(x, y));
    network.points.emplace_back(x, y);
    auto& steps = network.steps.emplace_back();
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        if ((dx == 0 && dy == 0) || !open(x, y) || !open(x + dx, y + dy)) continue;
        if (dx != 0 && dy != 0 && int{open(x + dx, y)} + int{open(x, y + dy)} < sides_needed) continue;
        const int to = at + (dy * width) + dx;
        steps.push_back({to, std::hypot(dx, dy) * (costs[at] + costs[to]) / 2});
      }
    }
  }
  return network;
}

PlainGraph PlainGraph::random(Random& random, int most_nodes) {
  const int nodes = 1 + below(random, most_nodes);
  const int side = 1 + static_cast<int>(std::sqrt(nodes));
  PlainGraph graph;
  for (int node = 0; node < nodes; ++node) {
    graph.points.emplace_back((10 * (node % side)) + below(random, 8),
                              (10 * (node / side)) + below(random, 8));
  }
  const bool wild = chance(random, 0.4);
  for (int arcs = below(random, 5 * nodes); arcs > 0; --arcs) {
    const int tail = below(random, nodes);
    const int near = std::clamp(tail + (side * (below(random, 3) - 1)) + below(random, 3) - 1, 0, nodes - 1);
    const int head = chance(random, 0.02) ? below(random, nodes) : near;
    double weight =
        std::hypot(graph.points[tail].x - graph.points[head].x, graph.points[tail].y - graph.points[head].y);
    weight *= 1 + (below(random, 100) / 100.0);
    if (wild) weight = chance(random, 0.1) ? 0 : weight * std::pow(10, below(random, 9) - 4);
    graph.arcs.push_back(
        {static_cast<NodeId>(tail), static_cast<NodeId>(head), chance(random, 0.02) ? kInfinity : weight});
  }
  return graph;
}

Network PlainGraph::network() const {
  Network network{0, std::vector<std::vector<Network::Step>>(points.size()), std::vector(points.size(), true),
                  points};
  for (const Arc& arc : arcs) network.steps[arc.tail].push_back({static_cast<int>(arc.head), arc.weight});
  return network;
}

Graph PlainGraph::graph() const {
  return {NodeNames::numbered(std::ssize(points), 0), arcs, Coordinates::planar, points};
}

const Solver& solver() {
  static const Solver shared = [] {
    PluginSet plugins;
    plugins.add_folder(ASTAR_BUNDLED_PLUGINS);
    plugins.add_folder(ASTAR_TEST_PLUGINS);
    return Solver(std::move(plugins));
  }();
  return shared;
}

void expect_answer(const Network& network, int start, int goal, double distance, const Result& result) {
  Outcome outcome = distance == kInfinity ? Outcome::unreachable : Outcome::found;
  if (!network.usable[goal]) outcome = Outcome::goal_blocked;
  if (!network.usable[start]) outcome = Outcome::start_blocked;
  ASSERT_EQ(name_of(result.outcome), name_of(outcome));
  if (outcome != Outcome::found) {
    EXPECT_TRUE(result.path.empty());
    return;
  }
  ASSERT_FALSE(result.path.empty());
  EXPECT_EQ(result.path.nodes.front(), network.node(start));
  EXPECT_EQ(result.path.nodes.back(), network.node(goal));
  // A search with no guarantee may take the dearer of two parallel arcs.
  EXPECT_LE(network.walk(result.path.nodes), result.cost * (1 + 1e-9));
  if (network.width != 0) EXPECT_GE(network.walk(result.path.nodes), result.cost * (1 - 1e-9));
  if (result.optimal) EXPECT_NEAR(result.cost, distance, 1e-9 * distance);
}

}  // namespace astar::reference
