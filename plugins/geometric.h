// What the bundled geometric heuristics share. Each is a Measure, which has these static members:
//
//   of(dx, dy)               the length of an offset, both parts zero or more
//   of(dx, dy, dz)           likewise among voxels
//   of_hexes(along, lines)   optional: for so far along the lines, and across so many
//   is_bound(map)            whether no path is shorter than that
//   slope(dx, dy)            how fast a length grows with each part, there
//   kIsLength                false for squares, which are not scaled
//   kIsGreatCircle           whether it follows the globe, where there is one
#pragma once

#include <astar_plugin.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <numbers>
#include <span>

#include "solver/portable/compiler.h"

namespace geometric {

using Node = astar_plugin_node;

// Never more than the great circle, and within a millionth of it up to 1,500 km, without an arc sine.
inline double great_circle(const double* from, const double* to) {
  const double x = from[0] - to[0];
  const double y = from[1] - to[1];
  const double z = from[2] - to[2];
  const double squared = (x * x) + (y * y) + (z * z);
  return ASTAR_PLUGIN_EARTH_RADIUS * std::sqrt(squared) *
         (1 + (squared * (1.0 / 24 + squared * (3.0 / 640))));
}

template <class Measure>
double between_cells(Node from, Node to) {
  return Measure::of(std::abs(astar_plugin_x(from) - astar_plugin_x(to)),
                     std::abs(astar_plugin_y(from) - astar_plugin_y(to)));
}

template <class Measure>
double between_hexes(std::uint32_t layout, Node from, Node to) {
  const unsigned line_shift = layout < ASTAR_PLUGIN_ODD_COLUMNS ? 16 : 0;
  const auto line = [&](Node cell) { return astar_plugin_x(cell >> line_shift); };
  const auto half_cells = [&](Node cell) {
    return (2 * astar_plugin_x(cell >> (16 - line_shift))) + ((line(cell) ^ static_cast<int>(layout)) & 1);
  };
  const double along = 0.5 * std::abs(half_cells(from) - half_cells(to));
  const double lines = std::abs(line(from) - line(to));
  if constexpr (requires { Measure::of_hexes(along, lines); }) {
    return Measure::of_hexes(along, lines);
  } else {
    return Measure::of(along, lines * (std::numbers::sqrt3 / 2));
  }
}

template <class Measure>
double between_voxels(astar_plugin_voxel from, astar_plugin_voxel to) {
  return Measure::of(std::abs(from.x - to.x), std::abs(from.y - to.y), std::abs(from.z - to.z));
}

template <class Measure>
double between(const astar_plugin_map& map, Node from, Node to) {
  if (map.kind == ASTAR_PLUGIN_GRID) return between_cells<Measure>(from, to);
  if (map.kind == ASTAR_PLUGIN_HEXES) return between_hexes<Measure>(map.layout, from, to);
  if (map.kind == ASTAR_PLUGIN_VOXELS)
    return between_voxels<Measure>(astar_plugin_voxel_of(&map, from), astar_plugin_voxel_of(&map, to));
  const bool geographic = map.kind == ASTAR_PLUGIN_GEOGRAPHIC_GRAPH;
  if (Measure::kIsGreatCircle && geographic) {
    return great_circle(map.unit_vectors + (std::size_t{3} * from), map.unit_vectors + (std::size_t{3} * to));
  }
  const double* here = map.points + (std::size_t{2} * from);
  const double* there = map.points + (std::size_t{2} * to);
  const double dx = std::abs(here[0] - there[0]);
  const double dy = std::abs(here[1] - there[1]);
  if (!geographic) return Measure::of(dx, dy);
  constexpr double kRadians = std::numbers::pi / 180;
  constexpr double kMetres = ASTAR_PLUGIN_EARTH_RADIUS * kRadians;
  return Measure::of(std::abs(std::remainder(dx, 360) * std::cos(there[1] * kRadians)) * kMetres,
                     dy * kMetres);
}

using Slope = std::array<double, 2>;

// Circles that together hold every goal, so that an estimate takes the same time however many goals there
// are.
struct Circles {
  static constexpr std::size_t kCount = 16;
  std::array<Node, kCount> centres{};
  std::array<double, kCount> radii{};
  // On a grid, the centres again, in the form that vector instructions take.
  std::array<double, kCount> x{};
  std::array<double, kCount> y{};
  // On a grid, the circles can overstate the goals by a few cells, and a search would then spread over all of
  // its ties. So the distance to a line that has every goal behind it, and faces the start, is a second
  // bound.
  Slope facing{};
  double foremost = 0;

  double towards_start(Node cell) const {
    return (facing[0] * (astar_plugin_x(cell) - x[0])) + (facing[1] * (astar_plugin_y(cell) - y[0]));
  }
};

template <class Measure>
struct Heuristic {
  static const char* open_map(const astar_plugin_map* map, std::uint32_t* promise, void** /*map_state*/) {
    if (map->kind == ASTAR_PLUGIN_GRAPH) return "it needs coordinates for the graph's nodes";
    *promise = Measure::is_bound(*map) ? ASTAR_PLUGIN_CONSISTENT : ASTAR_PLUGIN_PROMISES_NOTHING;
    return nullptr;
  }

  static const char* begin_search(astar_plugin_search* search) {
    if (search->goal_count == 1) return nullptr;
    auto* circles = new (std::nothrow) Circles;
    if (circles == nullptr) return "out of memory";
    search->state = circles;

    const std::span goals(search->goals, search->goal_count);
    if (goals.size() <= Circles::kCount) {
      circles->centres.fill(goals[0]);
      std::ranges::copy(goals, circles->centres.begin());
    } else {
      choose_centres(*search->map, goals, *circles);
      if (Measure::kIsLength) measure_radii(*search->map, goals, *circles);
    }
    std::ranges::transform(circles->centres, circles->x.begin(), astar_plugin_x);
    std::ranges::transform(circles->centres, circles->y.begin(), astar_plugin_y);
    if constexpr (Measure::kIsLength) {
      if (search->map->kind == ASTAR_PLUGIN_GRID && goals.size() > Circles::kCount)
        draw_line(search->start, goals, *circles);
    }
    return nullptr;
  }

  static void draw_line(Node start, std::span<const Node> goals, Circles& circles) {
    const Node nearest =
        std::ranges::min(goals, {}, [&](Node goal) { return between_cells<Measure>(start, goal); });
    if (nearest == start) return;
    const double dx = astar_plugin_x(start) - astar_plugin_x(nearest);
    const double dy = astar_plugin_y(start) - astar_plugin_y(nearest);
    const Slope slope = Measure::slope(std::abs(dx), std::abs(dy));
    circles.facing = {dx == 0 ? 0 : std::copysign(slope[0], dx), dy == 0 ? 0 : std::copysign(slope[1], dy)};
    for (const Node goal : goals) circles.foremost = std::max(circles.foremost, circles.towards_start(goal));
  }

  static void measure_radii(const astar_plugin_map& map, std::span<const Node> goals, Circles& circles) {
    for (const Node goal : goals) {
      std::array<double, Circles::kCount> distances{};
      std::ranges::transform(circles.centres, distances.begin(),
                             [&](Node centre) { return between<Measure>(map, goal, centre); });
      const auto nearest = std::ranges::min_element(distances);
      double& radius = circles.radii[nearest - distances.begin()];
      radius = std::max(radius, *nearest);
    }
  }

  // From a sample of the goals, each is the farthest from those before.
  static void choose_centres(const astar_plugin_map& map, std::span<const Node> goals, Circles& circles) {
    std::array<double, 256> gaps{};
    gaps.fill(std::numeric_limits<double>::infinity());
    const std::size_t stride = (goals.size() + gaps.size() - 1) / gaps.size();
    std::size_t farthest = 0;
    for (Node& centre : circles.centres) {
      centre = goals[farthest * stride];
      farthest = 0;
      for (std::size_t i = 0; i * stride < goals.size(); ++i) {
        gaps[i] = std::min(gaps[i], between<Measure>(map, goals[i * stride], centre));
        if (gaps[i] > gaps[farthest]) farthest = i;
      }
    }
  }

  static void estimate(const astar_plugin_search* search, const Node* nodes, std::size_t count,
                       double* __restrict estimates) {
    const astar_plugin_map& map = *search->map;
    const double scale = Measure::kIsLength ? map.cost_per_length : 1;
    if (search->goal_count > 1) [[unlikely]] {
      for (std::size_t i = 0; i < count; ++i) estimates[i] = scale * to_nearest_goal(*search, nodes[i]);
    } else if (const Node goal = search->goals[0]; map.kind == ASTAR_PLUGIN_GRID) {
      for (std::size_t i = 0; i < count; ++i) estimates[i] = scale * between_cells<Measure>(nodes[i], goal);
    } else if (map.kind == ASTAR_PLUGIN_HEXES) {
      for (std::size_t i = 0; i < count; ++i)
        estimates[i] = scale * between_hexes<Measure>(map.layout, nodes[i], goal);
    } else if (map.kind == ASTAR_PLUGIN_VOXELS) {
      const astar_plugin_voxel to = astar_plugin_voxel_of(&map, goal);
      for (std::size_t i = 0; i < count; ++i)
        estimates[i] = scale * between_voxels<Measure>(astar_plugin_voxel_of(&map, nodes[i]), to);
    } else {
      for (std::size_t i = 0; i < count; ++i) estimates[i] = scale * between<Measure>(map, nodes[i], goal);
    }
  }

  static void end_search(astar_plugin_search* search) { delete static_cast<Circles*>(search->state); }

  ASTAR_NOINLINE static double to_nearest_goal(const astar_plugin_search& search, Node node) {
    const Circles& circles = *static_cast<const Circles*>(search.state);
    std::array<double, Circles::kCount> gaps;
    if (search.map->kind == ASTAR_PLUGIN_GRID) {
      const double x = astar_plugin_x(node);
      const double y = astar_plugin_y(node);
      for (std::size_t i = 0; i < gaps.size(); ++i)
        gaps[i] = Measure::of(std::abs(x - circles.x[i]), std::abs(y - circles.y[i])) - circles.radii[i];
    } else {
      gaps.fill(std::numeric_limits<double>::infinity());
      for (std::size_t i = 0; i < std::min(search.goal_count, gaps.size()); ++i)
        gaps[i] = between<Measure>(*search.map, node, circles.centres[i]) - circles.radii[i];
    }
    // By halves, since one running minimum would wait on itself.
    ASTAR_UNROLL(4)
    for (std::size_t half = gaps.size() / 2; half > 0; half /= 2) {
      for (std::size_t i = 0; i < half; ++i) gaps[i] = std::min(gaps[i], gaps[i + half]);
    }
    return std::max({gaps[0], circles.towards_start(node) - circles.foremost, 0.0});
  }
};

template <class Measure, class Functions = Heuristic<Measure>>
constexpr astar_plugin_descriptor describe(const char* name, const char* description) noexcept {
  return {ASTAR_PLUGIN_ABI_VERSION,
          sizeof(astar_plugin_descriptor),
          name,
          description,
          Functions::open_map,
          nullptr,
          Functions::begin_search,
          Functions::estimate,
          Functions::end_search,
          nullptr,
          ASTAR_PLUGIN_KNOWS_HEXES | ASTAR_PLUGIN_KNOWS_VOXELS};
}

struct Length {
  static constexpr bool kIsLength = true;
  static constexpr bool kIsGreatCircle = false;
};

struct SquaredDistance {
  static constexpr bool kIsLength = false;
  static constexpr bool kIsGreatCircle = false;
  static double of(double dx, double dy) { return (dx * dx) + (dy * dy); }
  static double of(double dx, double dy, double dz) { return of(dx, dy) + (dz * dz); }
  static bool is_bound(const astar_plugin_map& /*map*/) { return false; }
};

}  // namespace geometric
