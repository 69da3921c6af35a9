#include "clients/cli/draw/scene.h"

namespace astar::cli {

Exploration::Exploration(const Map& map) {
  if (const auto* grid = std::get_if<Grid>(&map)) {
    grid_width_ = grid->width();
    open_.resize(grid_width_ * grid->height());
  } else {
    open_.resize(std::get<Graph>(map).node_count());
  }
  parents_ = std::make_unique_for_overwrite<NodeId[]>(open_.size());  // NOLINT(*-avoid-c-arrays)
}

void Exploration::add(const Event& event) {
  const auto node = static_cast<NodeId>(event.node);
  auto is_open = open_.at(index_of(node));
  if (event.kind == EventKind::opened) {
    if (!is_open) scene_.frontier.push_back(node);
    is_open = true;
    return;
  }
  is_open = false;
  parents_[index_of(node)] = static_cast<NodeId>(event.parent);
  scene_.expanded.push_back(node);
  // Among equals the latest wins, so that the path keeps moving under a heuristic that is always zero.
  if (const double estimate = event.f - event.g; estimate <= nearest_estimate_ + (1e-6 * event.g)) {
    nearest_estimate_ = estimate;
    nearest_ = node;
  }
}

Scene& Exploration::scene() {
  std::erase_if(scene_.frontier, [&](NodeId node) { return !open_[index_of(node)]; });
  scene_.path.clear();
  // Every parent has been expanded, and the start is its own.
  for (NodeId node = nearest_; node != kNoNode && scene_.path.size() < scene_.expanded.size();) {
    scene_.path.push_back(node);
    const NodeId parent = parents_[index_of(node)];
    node = parent == node ? kNoNode : parent;
  }
  return scene_;
}

std::size_t Exploration::index_of(NodeId node) const {
  return grid_width_ == 0 ? node : (y_of(node) * grid_width_) + x_of(node);
}

}  // namespace astar::cli
