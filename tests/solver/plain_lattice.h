#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "solver/kinds/hex/hex_grid.h"
#include "solver/kinds/voxel/voxel_grid.h"
#include "tests/solver/reference.h"

namespace astar::reference {

inline constexpr std::array kLatticeRules = {Moves::hex_odd_rows,    Moves::six,
                                             Moves::hex_even_rows,   Moves::twenty_six,
                                             Moves::hex_odd_columns, Moves::hex_even_columns,
                                             Moves::twenty_six};

// Hexes or voxels, from the definitions: hexes are neighbours when their centres are 1 apart, and a step
// between voxels needs its whole box.
struct PlainLattice {
  // With noise and boxes, in sides from `least` to `most`.
  static PlainLattice random(Random& random, Moves moves, int least, int most, bool weighted) {
    const auto side = [&] { return least + below(random, most - least + 1); };
    PlainLattice plain{moves, side(), side(), is_for_voxels(moves) ? side() : 1};
    plain.costs.assign(plain.size(), weighted ? 2 : 1);
    plain.free_cells = weighted && chance(random, 0.2);
    const double noise = std::array{0.0, 0.03, 0.15, 0.45}[below(random, 4)];
    for (double& cost : plain.costs)
      cost = chance(random, noise) ? plain.random_cost(random, weighted) : cost;
    for (int box = 0; box < 8; ++box) plain.apply(plain.random_change(random, weighted));
    return plain;
  }

  double random_cost(Random& random, bool weighted) const {
    if (!weighted || chance(random, 0.5)) return chance(random, 0.75) ? kInfinity : 1;
    return free_cells && chance(random, 0.3) ? 0 : 0.25 * (1 + below(random, 30));
  }

  CellChange random_change(Random& random, bool weighted) const {
    const auto [x, y, z] = at(below(random, size()));
    const auto length = [&](int room) { return 1 + below(random, chance(random, 0.4) ? 1 : room); };
    CellChange change{{x, y, length(width - x), length(height - y)}, random_cost(random, weighted)};
    const int layers = length(depth - z);
    if (is_for_voxels(moves)) change.layers = {z, layers};
    for (int left = chance(random, 0.2) ? change.area.width * change.area.height * layers : 0; left > 0;
         --left)
      change.costs.push_back(random_cost(random, weighted));
    return change;
  }

  void apply(const CellChange& change) {
    const Rectangle& area = change.area;
    const Layers layers = change.layers.value_or(Layers{});
    for (int cell = 0, next = 0; cell < size(); ++cell) {
      const auto [x, y, z] = at(cell);
      if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height &&
          z >= layers.z && z < layers.z + layers.depth)
        costs[cell] = change.costs.empty() ? change.cost : change.costs[next++];
    }
  }

  int size() const { return width * height * depth; }
  std::array<int, 3> at(int cell) const {
    return {cell % width, cell / width % height, cell / width / height};
  }
  int cell(int x, int y, int z) const { return (((z * height) + y) * width) + x; }
  bool open(int x, int y, int z) const {
    return x >= 0 && y >= 0 && z >= 0 && x < width && y < height && z < depth &&
           costs[cell(x, y, z)] != kInfinity;
  }

  Point3 centre(int cell) const {
    const auto [x, y, z] = at(cell);
    const double gap = std::sqrt(0.75);
    if (moves == Moves::hex_odd_rows) return {x + (y % 2 == 1 ? 0.5 : 0), y * gap};
    if (moves == Moves::hex_even_rows) return {x + (y % 2 == 0 ? 0.5 : 0), y * gap};
    if (moves == Moves::hex_odd_columns) return {x * gap, y + (x % 2 == 1 ? 0.5 : 0)};
    if (moves == Moves::hex_even_columns) return {x * gap, y + (x % 2 == 0 ? 0.5 : 0)};
    return {1.0 * x, 1.0 * y, 1.0 * z};
  }
  double distance(int from, int to) const {
    const Point3 a = centre(from);
    const Point3 b = centre(to);
    return std::sqrt(((a.x - b.x) * (a.x - b.x)) + ((a.y - b.y) * (a.y - b.y)) + ((a.z - b.z) * (a.z - b.z)));
  }

  Network network() const {
    Network network{is_for_voxels(moves) ? 0 : width, std::vector<std::vector<Network::Step>>(size())};
    for (int from = 0; from < size(); ++from) {
      const auto [x, y, z] = at(from);
      network.usable.push_back(open(x, y, z));
      for (int near = depth == 1 ? 9 : 0; near < (depth == 1 ? 18 : 27) && network.usable.back(); ++near) {
        const auto [dx, dy, dz] = std::array{(near % 3) - 1, (near / 3 % 3) - 1, (near / 9) - 1};
        if (near == 13 || !open(x + dx, y + dy, z + dz)) continue;
        const int to = cell(x + dx, y + dy, z + dz);
        const double length = distance(from, to);
        bool allowed = moves == Moves::twenty_six || length < 1.01;
        for (int corner = 0; corner < 8 && allowed && is_for_voxels(moves); ++corner)
          allowed = open(x + (dx * (corner % 2)), y + (dy * (corner / 2 % 2)), z + (dz * (corner / 4)));
        if (allowed) network.steps[from].push_back({to, length * (costs[from] + costs[to]) / 2});
      }
    }
    return network;
  }

  AnyMap map() const {
    if (is_for_voxels(moves)) return VoxelGrid::from_costs({width, height, depth}, costs, moves);
    return map_of_cells(Grid::from_costs(width, height, costs, moves));
  }

  Moves moves;
  int width;
  int height;
  int depth;
  std::vector<double> costs;
  bool free_cells = false;
};

}  // namespace astar::reference
