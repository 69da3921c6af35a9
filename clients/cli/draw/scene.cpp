#include "clients/cli/draw/scene.h"

namespace astar::cli {

Exploration::Exploration(const Map& map)
    : map_(map),
      open_(map.node_count()),
      parents_(std::make_unique_for_overwrite<NodeId[]>(map.node_count())) {}  // NOLINT(*-avoid-c-arrays)

void Exploration::add(const Event& event) {
  const auto node = static_cast<NodeId>(event.node);
  auto is_open = open_.at(map_.index_of(node));
  if (event.kind == EventKind::opened) {
    if (!is_open) scene_.frontier.push_back(node);
    is_open = true;
    return;
  }
  is_open = false;
  parents_[map_.index_of(node)] = static_cast<NodeId>(event.parent);
  scene_.expanded.push_back(node);
  // Among equals the latest wins, so that the path keeps moving under a heuristic that is always zero.
  if (const double estimate = event.f - event.g; estimate <= nearest_estimate_ + (1e-6 * event.g)) {
    nearest_estimate_ = estimate;
    nearest_ = node;
  }
}

Scene& Exploration::scene() {
  std::erase_if(scene_.frontier, [&](NodeId node) { return !open_[map_.index_of(node)]; });
  scene_.path.clear();
  // Every parent has been expanded, and the start is its own.
  for (NodeId node = nearest_; node != kNoNode && scene_.path.size() < scene_.expanded.size();) {
    scene_.path.push_back(node);
    const NodeId parent = parents_[map_.index_of(node)];
    node = parent == node ? kNoNode : parent;
  }
  return scene_;
}

}  // namespace astar::cli
