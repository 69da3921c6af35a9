#include "solver/kinds/lattice/lattice_view.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/fail.h"
#include "solver/kinds/grid/nearest_cells.h"

namespace astar {
namespace {

// About how many cells can be looked at in the time that a flood takes for one.
constexpr double kLooksPerFloodedCell = 4;

// The places of a row that lie within a squared distance: the first, and the one after the last.
std::pair<int, int> stretch_within(const Lattice::Row& row, double squared) {
  const double half = squared < row.squared_gap ? -1 : std::sqrt(squared - row.squared_gap);
  const auto clipped = [&](double place) {
    return static_cast<int>(std::clamp<double>(place, 0, row.length));
  };
  const int first = clipped(std::ceil(row.abreast - half));
  return {first, std::max(first, clipped(std::floor(row.abreast + half) + 1))};
}

double remoteness_within(double radius) { return static_cast<double>(squared_cells_within(radius)); }

}  // namespace

LatticeView::LatticeView(const Lattice& lattice, const Travel& travel, double longest_step)
    : MapView(lattice, travel, 1),
      lattice_(lattice),
      longest_step_(longest_step),
      components_(lattice.components().get()) {
  refuse_square_options(travel);
  if (travel.agent_size != 1 || travel.radius != 0) {
    reject("{} is for square grids, and cannot be used on a {}", travel.radius != 0 ? "radius" : "agent_size",
           lattice.kind_name());
  }
  if (travel.world) reject("world needs a place in the world, which a {} does not have", lattice.kind_name());
}

std::vector<NodeId> LatticeView::avoid(const Travel& travel, std::size_t marks_each) {
  check_avoided_count(travel, marks_each);
  std::vector<NodeId> cells;
  for (const Place& place : travel.avoid) avoided_.add(cells.emplace_back(lattice_.locate(place, "avoid")));
  return cells;
}

template <class Visit>
void LatticeView::for_each_in_shell(NodeId centre, double inner, double outer, Visit visit) const {
  lattice_.for_each_row_near(centre, static_cast<int>(std::sqrt(outer)) + 1, [&](const Lattice::Row& row) {
    const auto [first, end] = stretch_within(row, outer);
    auto [hole, hole_end] = stretch_within(row, inner);
    if (hole == hole_end) hole = hole_end = end;
    for (int place = first; place < hole; ++place) visit(row.first + (place * row.step));
    for (int place = hole_end; place < end; ++place) visit(row.first + (place * row.step));
  });
}

// In ever wider shells, so that its time follows the distance.
template <class Accept>
std::optional<NodeId> LatticeView::nearest(NodeId centre, double remoteness, Accept accept) const {
  std::pair best(kInfinity, kNoNode);
  for (double inner = -1; inner < remoteness && best.second == kNoNode;) {
    const double outer = std::min(remoteness, (2 * inner) + 2);
    for_each_in_shell(centre, std::exchange(inner, outer), outer, [&](NodeId cell) {
      if (is_usable(cell) && accept(cell)) best = std::min(best, {lattice_.remoteness(centre, cell), cell});
    });
  }
  return best.second == kNoNode ? std::nullopt : std::optional(best.second);
}

std::optional<NodeId> LatticeView::nearest_usable(NodeId centre, double radius) const {
  return nearest(centre, remoteness_within(radius), [](NodeId) { return true; });
}

Match LatticeView::match(const Place& place, std::string_view role) const {
  const NodeId asked = lattice_.locate(place, role);
  if (snap() == 0 || is_usable(asked)) return {asked};
  const std::optional<NodeId> moved = nearest_usable(asked, snap());
  return moved ? Match{*moved, std::sqrt(lattice_.remoteness(asked, *moved))} : Match{asked};
}

// From outside, a path gets no deeper into the ball than one step.
std::vector<NodeId> LatticeView::entrances(NodeId start, NodeId goal, double radius) const {
  const double outer = remoteness_within(radius);
  if (lattice_.remoteness(start, goal) <= outer) return {start};
  const double core = std::sqrt(outer) - longest_step_;
  std::vector<NodeId> cells;
  for_each_in_shell(goal, core > 0 ? (core * core) - 1 : -1, outer,
                    [&](NodeId cell) { cells.push_back(cell); });
  return cells;
}

bool LatticeView::has_usable_node_within(NodeId goal, double radius) const {
  return nearest_usable(goal, radius).has_value();
}

double LatticeView::write_path(Path& route, std::optional<double> cost, PathForm form, Path& path) const {
  const std::vector<NodeId>& cells = route.nodes;
  const auto squared = [&](std::size_t from, std::size_t to) {
    return lattice_.remoteness(cells[from], cells[to]);
  };
  double total = 0;
  for (std::size_t i = 1; i < cells.size() && !cost; ++i)
    total += std::sqrt(squared(i - 1, i)) * 0.5 * (lattice_.cost(cells[i - 1]) + lattice_.cost(cells[i]));
  path.clear();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    // By the parallelogram law, this holds just when the two steps are the same.
    const bool goes_straight = form == PathForm::waypoints && i > 0 && i + 1 < cells.size() &&
                               squared(i - 1, i + 1) == 2 * (squared(i - 1, i) + squared(i, i + 1));
    if (!goes_straight) path.nodes.push_back(cells[i]);
  }
  return cost.value_or(total);
}

bool LatticeView::may_reach(NodeId from, NodeId to) {
  return !components_ || component_of(from) == component_of(to);
}

void LatticeView::note_futile_search(std::uint64_t expansions) {
  if (!avoided_.empty()) return;
  lattice_.components().note_futile_search(lattice_.layout_of_bits(), expansions);
  components_ = lattice_.components().get();
}

// Looks only as far from the goals as is cheaper than flooding the start's component.
std::optional<double> LatticeView::least_remoteness(NodeId start, std::span<const NodeId> goals) {
  if (!components_) return std::nullopt;
  const std::uint32_t own = component_of(start);
  const double looks = kLooksPerFloodedCell * static_cast<double>(components_->cells_in(own)) /
                       static_cast<double>(goals.size());
  double limit = remoteness_within((lattice_.has_depth() ? std::cbrt(looks) : std::sqrt(looks)) / 2);
  std::optional<double> least;
  for (const NodeId goal : goals) {
    if (const auto found = nearest(goal, limit, [&](NodeId cell) { return component_of(cell) == own; }))
      least = limit = lattice_.remoteness(goal, *found);
  }
  return least;
}

std::vector<NodeId> LatticeView::nodes_at(double remoteness, std::span<const NodeId> goals) const {
  std::vector<NodeId> cells;
  for (const NodeId goal : goals) {
    for_each_in_shell(goal, remoteness - 1, remoteness, [&](NodeId cell) {
      if (is_usable(cell)) cells.push_back(cell);
    });
  }
  return cells;
}

}  // namespace astar
