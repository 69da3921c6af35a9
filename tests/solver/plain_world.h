#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <string>
#include <vector>

#include "solver/method/options.h"
#include "tests/solver/reference.h"

namespace astar::reference {

// A grid with classes, one-way cells and links, worked out from their definitions.
struct PlainWorld {
  static constexpr std::string_view kClasses = ".SWT";

  int index(NodeId cell) const { return (y_of(cell) * cells.width) + x_of(cell); }
  NodeId cell(int index) const { return cell_at(index % cells.width, index / cells.width); }
  void for_each_in(const Rectangle& area, const auto& visit) const {
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) visit((y * cells.width) + x);
    }
  }

  void apply(const Edit& edit) {
    for (const CellChange& change : edit.cells) {
      const char name = change.class_name.empty() ? '\0' : change.class_name[0];
      cells.fill(change.area, name == 0 ? change.cost : prices.at(name));
      for_each_in(change.area, [&](int at) { classes[at] = name; });
    }
    for (const ArrowChange& change : edit.one_way) {
      const Point way =
          std::array<Point, 5>{{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}}[static_cast<int>(change.arrow)];
      for_each_in(change.area, [&](int at) { arrows[at] = way; });
    }
    for (const auto& [ends, cost] : edit.links) {
      const std::pair key(index(std::get<NodeId>(ends.tail)), index(std::get<NodeId>(ends.head)));
      links[key] = cost;
      if (cost == kInfinity) links.erase(key);
    }
  }

  // What the agent finds. Its places to avoid are NodeIds, and `pricing` is what its terrain says.
  PlainGrid cells_for(const Travel& travel, const std::map<char, double>& pricing) const {
    PlainGrid ground = cells;
    for (std::size_t at = 0; at < classes.size(); ++at) {
      if (pricing.contains(classes[at])) ground.costs[at] = pricing.at(classes[at]);
    }
    PlainGrid blocked = ground;
    for (const Place& place : travel.avoid) blocked.costs[index(std::get<NodeId>(place))] = kInfinity;
    PlainGrid found = ground;
    const int size = static_cast<int>(travel.agent_size);
    const int far = static_cast<int>(std::max(travel.radius, travel.clearance.radius)) + size;
    for_each_in({0, 0, cells.width, cells.height}, [&](int at) {
      double extra = 0;
      for (int dy = -far; dy <= far; ++dy) {
        for (int dx = -far; dx <= far; ++dx) {
          const int x = (at % cells.width) + dx;
          const int y = (at / cells.width) + dy;
          if (blocked.open(x, y)) continue;
          const double gap = std::hypot(std::max({-dx, dx - size + 1, 0}), std::max({-dy, dy - size + 1, 0}));
          const double to_edge =
              std::hypot(std::max(std::abs(dx) - 0.5, 0.0), std::max(std::abs(dy) - 0.5, 0.0));
          if (gap == 0 || to_edge < travel.radius) extra = kInfinity;
          const bool is_wall = x >= 0 && y >= 0 && x < cells.width && y < cells.height && !ground.open(x, y);
          if (is_wall && gap < travel.clearance.radius)
            extra = std::max(extra, travel.clearance.cost * (1 - (gap / travel.clearance.radius)));
        }
      }
      found.costs[at] += extra;
    });
    return found;
  }

  PlainGrid cells;
  std::map<char, double> prices;
  std::string classes;  // a zero for none
  std::vector<Point> arrows;
  std::map<std::pair<int, int>, double> links;
};

// One agent's moves in such a world. With a turn cost a cell has nine states, one for each last step, where
// no step at all stands for a start or the end of a link.
class PlainMoves {
 public:
  PlainMoves(const PlainWorld& world, const PlainGrid& cells, Moves moves, double turn_cost)
      : plain_(cells.network(moves)), per_cell_(turn_cost == 0 ? 1 : 9) {
    states_.steps.resize(static_cast<std::size_t>(plain_.size()) * per_cell_);
    states_.usable.assign(states_.steps.size() + 1, true);
    for (int state = 0; state < states_.size(); ++state) {
      const int at = state / per_cell_;
      const int row = state % 9 / 3;
      const Point last = per_cell_ == 1 ? Point{} : Point{(state % 3) - 1.0, row - 1.0};
      for (const auto [to, cost] : plain_.steps[at]) {
        const Point step{plain_.points[to].x - plain_.points[at].x,
                         plain_.points[to].y - plain_.points[at].y};
        const auto along = [&](Point way) { return (way.x * step.x) + (way.y * step.y); };
        if (along(world.arrows[at]) < 0 || along(world.arrows[to]) < 0) continue;
        const double angle =
            last == Point{} ? 0 : std::atan2((last.x * step.y) - (last.y * step.x), along(last));
        states_.steps[state].push_back(
            {state_at(to, step), cost + (turn_cost * std::abs(angle) * 2 / std::numbers::pi)});
      }
    }
    for (const auto& [ends, cost] : world.links) {
      for (int last = 0; last < per_cell_ && is_usable(ends.first) && is_usable(ends.second); ++last)
        states_.steps[(ends.first * per_cell_) + last].push_back({state_at(ends.second, {}), cost});
    }
  }

  bool is_usable(int at) const { return plain_.usable[at]; }
  Point point(int at) const { return plain_.points[at]; }

  // By cell, for a path that first passes the stops in order.
  std::vector<double> distances(int start, const std::vector<int>& stops = {}) const {
    std::vector<double> by_state = states_.distances(state_at(start, {}));
    for (const int stop : stops) {
      Network onward = states_;
      auto& from_outside = onward.steps.emplace_back();
      for (int state = stop * per_cell_; state < (stop + 1) * per_cell_; ++state)
        from_outside.push_back({state, by_state[state]});
      by_state = onward.distances(onward.size() - 1);
    }
    std::vector<double> least(plain_.size(), kInfinity);
    for (int state = 0; state < states_.size() && is_usable(start); ++state)
      least[state / per_cell_] = std::min(least[state / per_cell_], by_state[state]);
    return least;
  }

  // The least that a path through exactly these cells can cost.
  double walk(const std::vector<NodeId>& path) const {
    std::map<int, double> costs = {{state_at(plain_.index(path.front()), {}), 0}};
    for (const NodeId cell : std::span(path).subspan(1)) {
      std::map<int, double> next;
      for (const auto& [state, so_far] : costs) {
        for (const auto [to, cost] : states_.steps[state]) {
          if (to / per_cell_ != plain_.index(cell)) continue;
          double& best = next.try_emplace(to, kInfinity).first->second;
          best = std::min(best, so_far + cost);
        }
      }
      costs = next;
    }
    double least = kInfinity;
    for (const auto& [state, cost] : costs) least = std::min(least, cost);
    return least;
  }

 private:
  int state_at(int at, Point last) const {
    return per_cell_ == 1 ? at : (at * 9) + static_cast<int>((3 * (last.y + 1)) + last.x + 1);
  }

  Network plain_;
  int per_cell_;
  Network states_;
};

}  // namespace astar::reference
