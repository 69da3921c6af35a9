#include "solver/index/cursor.h"

#include <algorithm>

namespace astar {

using indexing::kBackward;
using indexing::kForward;

// A row of a cost matrix connects its start only once.
std::span<const indexing::Terminal> Cursor::connect(NodeId node, indexing::Side side) {
  End& end = ends_[side];
  if (end.node != node)
    side == kForward ? index_.connect(node, end.terminals) : index_.connect_goal(node, end.terminals);
  end.node = node;
  return end.terminals;
}

double Cursor::find(NodeId start, NodeId goal, Path* route) {
  const double direct = index_.direct_cost(start, goal, kInfinity);
  const double cost =
      direct != kInfinity && index_.is_direct_best()
          ? direct
          : query_.find(connect(start, kForward), connect(goal, kBackward), direct, index_.labels());
  if (route == nullptr || cost == kInfinity) return cost;
  if (cost == direct) {
    index_.write_route(start, indexing::kNone, {}, goal, cost, *route);
  } else {
    const indexing::Vertex first = ends_[kForward].terminals[query_.trace()].vertex;
    index_.write_route(start, first, query_.unpack(), goal, cost, *route);
  }
  return cost;
}

void Cursor::aim_at(std::span<const NodeId> goals) {
  std::vector<indexing::Terminal> all;
  for (const NodeId goal : goals) std::ranges::copy(connect(goal, kBackward), std::back_inserter(all));
  potentials_.aim_at(all);
}

void Cursor::estimate(std::span<const NodeId> nodes, double* estimates) {
  for (const NodeId node : nodes) *estimates++ = potentials_.of(index_.vertex_of(node));
}

}  // namespace astar
