#pragma once

#include <utility>

#include "tests/solver/plain_lattice.h"
#include "tests/solver/reference.h"

namespace astar::reference {

// A graph, a weighted grid or a uniform one, by turns, with its plain model.
inline std::pair<AnyMap, Network> any_map(Random& random, int seed, int side = 60) {
  if (seed % 3 == 0) {
    const PlainGraph plain = PlainGraph::random(random, 25 * side);
    return {plain.graph(), plain.network()};
  }
  const PlainGrid plain = PlainGrid::random(random, side, seed % 3 == 1);
  const auto moves = static_cast<Moves>(seed % 4);
  return {plain.grid(moves), plain.network(moves)};
}

// Likewise, but one in four is of hexes or voxels.
inline std::pair<AnyMap, Network> any_kind_of_map(Random& random, int seed, int side) {
  if (!chance(random, 0.25)) return any_map(random, seed, side);
  const Moves moves = kLatticeRules[seed % kLatticeRules.size()];
  const PlainLattice plain =
      PlainLattice::random(random, moves, 1, is_for_voxels(moves) ? side / 3 : side, seed % 2 == 1);
  return {plain.map(), plain.network()};
}

inline std::vector<int> any_nodes(Random& random, const Network& network, int count) {
  std::vector<int> nodes(count);
  for (int& node : nodes) node = below(random, network.size());
  return nodes;
}

inline std::vector<Place> places_of(const Network& network, const std::vector<int>& nodes) {
  std::vector<Place> places;
  places.reserve(nodes.size());
  for (const int node : nodes) places.emplace_back(network.node(node));
  return places;
}

}  // namespace astar::reference
