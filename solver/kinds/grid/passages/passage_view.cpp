// The part of a GridView that only links, one-way cells and turn costs need.
#include <algorithm>
#include <unordered_set>
#include <utility>

#include "solver/kinds/grid/grid_path.h"
#include "solver/kinds/grid/passages/allowed_steps.h"

namespace astar {

std::span<const Arc> GridView::usable_links() const {
  if (!usable_links_) {
    usable_links_.emplace().reserve(links().all().size());
    for (const Arc& link : links().all()) {
      if (is_usable(link.tail) && is_usable(link.head)) usable_links_->push_back(link);
    }
  }
  return *usable_links_;
}

void GridView::allow_for_links(Estimator& estimator) {
  if (links().empty() || estimator.promise() == Promise::nothing || usable_links().empty()) return;
  if (!link_estimates_) link_estimates_.emplace(grid(), moves(), usable_links());
  link_estimates_->join(estimator);
}

const std::vector<std::uint32_t>& GridView::components_reached(NodeId start) {
  const std::uint32_t own = component_of(start);
  if (reached_from_ == own) return components_reached_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> bridges;
  for (const Arc& link : usable_links())
    bridges.emplace_back(component_of(link.tail), component_of(link.head));
  std::ranges::sort(bridges);
  std::vector<std::uint32_t> reached = {own};
  std::unordered_set<std::uint32_t> seen = {own};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const auto& [from, to] :
         std::ranges::equal_range(bridges, reached[i], {}, &decltype(bridges)::value_type::first)) {
      if (seen.insert(to).second) reached.push_back(to);
    }
  }
  std::ranges::sort(reached);
  reached_from_ = own;
  return components_reached_ = std::move(reached);
}

bool GridView::goes_by_link(NodeId from, NodeId to) const {
  const double by_link = links().cost(from, to);
  if (by_link == kInfinity) return false;
  const AllowedSteps steps(*this);
  const unsigned moves = steps.from(from, steps.slot(from));
  for (int d = 0; d < kDirections; ++d) {
    if (((moves >> d) & 1U) != 0 && from + step_offset(d) == to) return by_link < grid().step_cost(from, d);
  }
  return true;
}

// The walks between links are written one by one, so both ends of each link are waypoints.
double GridView::write_walks(std::span<const NodeId> route, PathForm form, std::vector<NodeId>& cells) const {
  cells.clear();
  double cost = 0;
  std::vector<NodeId> listed;
  for (auto next = route.begin();; ++next) {
    const auto first = next;
    const std::span walk(first, next = std::find(first, route.end(), kByLink));
    if (!cells.empty()) cost += links().cost(cells.back(), walk.front());
    const double length = form == PathForm::full ? list_cells(walk, listed) : list_turns(walk, listed);
    cells.insert(cells.end(), listed.begin(), listed.end());
    cost += grid().is_uniform() ? length : weighted_cost(grid(), walk);
    if (turn_cost_ != 0) cost += turn_cost_ * right_angles_along(walk);
    if (next == route.end()) return cost;
  }
}

}  // namespace astar
