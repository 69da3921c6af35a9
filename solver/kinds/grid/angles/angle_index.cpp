#include "solver/kinds/grid/angles/angle_index.h"

#include <algorithm>
#include <array>

#include "solver/index/cursor.h"
#include "solver/kinds/grid/angles/visibility_graph.h"

namespace astar::angles {

using indexing::kBackward;
using indexing::kForward;
using indexing::Terminal;
using indexing::Vertex;

// A larger hierarchy has such wide fronts that a search with landmarks is quicker.
constexpr std::size_t kMostBytesPerCorner = 1024;

// How an end is joined, beyond its terminals. For most ends it is empty.
struct AngleIndex::Joint {
  std::vector<NodeId> bends;  // by terminal
  std::vector<NodeId> notches;
};

std::unique_ptr<Index> AngleIndex::build(const Grid& grid, const indexing::IndexBuilder& builder) {
  const Ground ground(grid.rows(), grid.width(), grid.height(), false);
  auto index = std::make_unique<AngleIndex>();
  if (!index->number_corners(ground, builder)) return nullptr;
  indexing::IndexBuilder modest = builder;
  modest.max_bytes = std::min(builder.max_bytes, std::max(builder.max_bytes_with_tables,
                                                          kMostBytesPerCorner * index->corners_.size()));
  std::optional<indexing::Network> network = index->network_of(ground, false, modest);
  if (!network) return nullptr;
  index->hierarchy_ = modest.hierarchy_of(*network, index->bytes());
  builder.team.begin_stage(0.95);
  if (index->hierarchy_) {
    index->first_corners_ =
        FirstCorners::within(builder.room_for_tables(index->bytes()), ground, index->corners_, builder.team);
    index->labels_ = builder.labels_for(*index->hierarchy_, index->bytes());
    return index;
  }
  // The landmarks must bound every line that a search takes.
  network = index->network_of(ground, true, modest);
  if (!network) return nullptr;
  const Checkpoint poll = [&] { builder.team.poll(); };
  index->landmarks_ = std::make_shared<indexing::LegLandmarks>(indexing::Legs(*network, poll), poll);
  return index->bytes() <= builder.max_bytes ? std::move(index) : nullptr;
}

bool AngleIndex::number_corners(const Ground& ground, const indexing::IndexBuilder& builder) {
  groups_across_ = (ground.width() + kGroup - 1) / kGroup;
  for (int y = 0; y < ground.height(); ++y) {
    for (int x = 0; x < ground.width(); ++x) {
      if (x % kGroup == 0) groups_.push_back({static_cast<Vertex>(corners_.size()), 0});
      if (!ground.is_corner(x, y)) continue;
      groups_.back().corners |= 1U << (x % kGroup);
      corners_.push_back(cell_at(x, y));
    }
    builder.team.checkpoint(0);
    if (!builder.may_fit(corners_.size(), 0)) return false;
  }
  return true;
}

// A line that is in the fans of both its ends is taken from the first.
std::optional<indexing::Network> AngleIndex::network_of(const Ground& ground, bool with_notches,
                                                        const indexing::IndexBuilder& builder) const {
  indexing::Network network{static_cast<Vertex>(corners_.size()), true};
  Scanner scanner;
  Fan fan;
  for (Vertex vertex = 0; vertex < corners_.size(); ++vertex) {
    const NodeId corner = corners_[vertex];
    for (const bool along_x : {true, false}) {
      fan.find(ground, corner, Flank::of(ground.wall_at(corner), along_x).quadrant, scanner);
      for (const NodeId head : fan.heads) {
        if (ground.leads_into_notch(corner, Spot::at(corner) - Spot::at(head)) ? with_notches : head > corner)
          network.links.push_back({vertex, vertex_of(head), distance(point_at(corner), point_at(head))});
      }
    }
    builder.team.poll();
    if (!builder.may_fit(corners_.size(), network.links.size())) return std::nullopt;
  }
  return network;
}

void AngleIndex::join(const Ground& ground, const End& end, std::vector<Terminal>& terminals,
                      Joint& joint) const {
  Scanner scanner;
  Approaches approaches;
  std::span<const Approach> ways;
  if (first_corners_ && FirstCorners::knows(end)) {
    first_corners_->list(end, corners_, terminals, joint.notches);
    if (joint.notches.empty()) return;
    ways = approaches.find_beyond(joint.notches, ground, end, scanner);
  } else {
    terminals.clear();
    ways = approaches.find(ground, end, scanner);
    joint.notches.assign(approaches.notches().begin(), approaches.notches().end());
  }
  joint.bends.reserve(terminals.size() + ways.size());
  joint.bends.assign(terminals.size(), kNoNode);
  for (const Approach& way : ways) {
    // A corner from which the path could only run into a notch is no way in to the network.
    if (way.bend == kNoNode && ground.leads_into_notch(way.corner, Spot::at(way.corner) - end.spot)) continue;
    terminals.push_back({vertex_of(way.corner), way.cost});
    joint.bends.push_back(way.bend);
  }
}

double AngleIndex::find(Cursor& cursor, const Ground& ground, const End& start, const End& goal,
                        std::vector<NodeId>* corners) const {
  const std::array ends = {&start, &goal};
  for (const End* end : ends) {
    if (first_corners_) first_corners_->prefetch(*end);
  }
  if (ground.sees(start.spot, goal.spot)) return distance(start.point, goal.point);
  std::array<Joint, 2> joints;
  // A path whose only bend takes it into a notch has no terminal at its other end.
  double bound = kInfinity;
  NodeId only_bend = kNoNode;
  for (const indexing::Side side : {kForward, kBackward}) {
    join(ground, *ends[side], cursor.terminals(side), joints[side]);
    for (const NodeId bend : joints[side].notches) {
      const double cost = distance(start.point, point_at(bend)) + distance(point_at(bend), goal.point);
      if (cost >= bound || !ground.sees(Spot::at(bend), ends[1 - side]->spot)) continue;
      bound = cost;
      only_bend = bend;
    }
  }
  indexing::PathQuery& query = cursor.query();
  const double cost = query.find(cursor.terminals(kForward), cursor.terminals(kBackward), bound, labels());
  if (corners == nullptr || cost == kInfinity) return cost;
  if (cost == bound) {
    corners->push_back(only_bend);
    return cost;
  }

  // Of an end's ways to a vertex, the hierarchy has taken the cheapest.
  const auto add_bend = [&](indexing::Side side, Vertex vertex) {
    const std::vector<Terminal>& terminals = cursor.terminals(side);
    Approach best{kNoNode, kNoNode, kInfinity};
    for (std::size_t i = 0; i < joints[side].bends.size(); ++i) {
      if (terminals[i].vertex == vertex && terminals[i].cost < best.cost)
        best = {kNoNode, joints[side].bends[i], terminals[i].cost};
    }
    if (best.bend != kNoNode) corners->push_back(best.bend);
  };
  Vertex vertex = cursor.terminals(kForward)[query.trace()].vertex;
  add_bend(kForward, vertex);
  corners->push_back(corners_[vertex]);
  for (const indexing::Step step : query.unpack())
    corners->push_back(corners_[vertex = step.other_end(vertex)]);
  add_bend(kBackward, vertex);
  return cost;
}

bool AngleIndex::follow(const Map& /*map*/, const Changes& /*changes*/, const Outlook& /*outlook*/) {
  hierarchy_.reset();
  labels_.reset();
  first_corners_.reset();
  landmarks_.reset();
  corners_ = std::vector<NodeId>();
  groups_ = std::vector<Group>();
  return true;
}

std::size_t AngleIndex::own_bytes() const {
  return indexing::bytes_of(corners_) + indexing::bytes_of(groups_) +
         (first_corners_ ? first_corners_->bytes() : 0) + (landmarks_ ? landmarks_->bytes() : 0);
}

}  // namespace astar::angles
