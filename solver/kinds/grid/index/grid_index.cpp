#include "solver/kinds/grid/index/grid_index.h"

#include <algorithm>

#include "solver/kinds/grid/angles/any_angle.h"
#include "solver/kinds/grid/grid_path.h"
#include "solver/kinds/grid/index/forecast.h"

namespace astar::indexing {
namespace {

// In expansions of A*: looking at a changed cell again, and finding the legs about a changed area.
constexpr std::uint64_t kEffortPerCell = 2;
constexpr std::uint64_t kEffortPerArea = 4000;
// The legs about a new corner reach into about this many times the fronts that one change of cost does.
constexpr std::size_t kChangesPerArea = 2;
// What a usual query takes: by jumps or along the legs, for each subgoal of the map; and by steps, for each
// open cell.
constexpr double kEffortPerSubgoal = 0.4;
constexpr double kEffortPerOpenCell = 0.125;
constexpr double kEffortToJoinLegs = 800;
constexpr std::uint64_t kUsualLegsPerSubgoal = 4;
constexpr double kWeightOfLatestEdit = 1.0 / 8;
// The subgoals may double, and grow by this many more. Past that, only a new build keeps to the budget.
constexpr std::size_t kSubgoalsToGrowBy = 32'768;

std::size_t places_in(const Changes& changes, std::size_t cells) {
  return changes.areas.size() + (cells / 32);
}

}  // namespace

GridIndex::GridIndex(const Grid& grid, Subgoals subgoals, const Network& network,
                     std::optional<Hierarchy> hierarchy, const IndexBuilder& builder)
    : subgoals_(std::move(subgoals)),
      cell_count_(grid.node_count()),
      most_subgoals_((2 * subgoals_.cells().size()) + kSubgoalsToGrowBy) {
  hierarchy_ = std::move(hierarchy);
  if (!hierarchy_) {
    const Checkpoint poll = [&] { builder.team.poll(); };
    landmarks_.emplace(legs_.emplace(network, poll), poll);
    return;
  }
  effort_per_place_ = static_cast<double>(hierarchy_->effort_to_customize(kChangesPerArea));
  builder.team.begin_stage(0.95);
  visible_ = VisibleSubgoals::if_worthwhile(grid, subgoals_, builder.room_for_tables(bytes()), builder.team);
  labels_ = builder.labels_for(*hierarchy_, bytes());
}

const Legs& GridIndex::legs() const {
  return legs_ ? *legs_ : first_legs_.get([this] { return std::make_shared<Legs>(hierarchy_->network()); });
}

void GridIndex::connect(NodeId cell, std::vector<Terminal>& terminals) const {
  terminals.clear();
  if (subgoals_.is_subgoal(cell)) terminals.push_back({subgoals_.number_at(x_of(cell), y_of(cell)), 0});
  const auto add = [&](const auto& seen) {
    const std::size_t first = terminals.size();
    terminals.resize(first + seen.size());
    std::ranges::transform(seen, terminals.data() + first, [&](Vertex subgoal) {
      return Terminal{subgoal, subgoals_.leg_cost(cell, subgoals_.cells()[subgoal])};
    });
  };
  if (visible_) return add(visible_->from(cell));
  std::vector<Vertex> seen;
  seen.reserve(64);
  subgoals_.scan(cell, seen);
  add(seen);
}

double GridIndex::direct_cost(NodeId start, NodeId goal, double bound) const {
  const double cost = subgoals_.leg_cost(start, goal);
  return cost < bound && (start == goal || subgoals_.has_leg(start, goal)) ? cost : kInfinity;
}

void GridIndex::write_route(NodeId start, Vertex first, std::span<const Step> steps, NodeId goal, double cost,
                            Path& route) const {
  route.arcs.clear();
  route.nodes.resize((2 * steps.size()) + 6);
  NodeId* next = route.nodes.data();
  NodeId latest = *next++ = start;
  const auto add_leg = [&](NodeId to, bool backwards) {
    const NodeId bend = subgoals_.bend(latest, to, backwards);
    *next = bend;
    next += static_cast<std::size_t>(bend != latest);
    *next = latest = to;
    next += static_cast<std::size_t>(to != bend);
  };
  if (first != kNone) add_leg(subgoals_.cells()[first], false);
  for (Vertex vertex = first; const Step step : steps)
    add_leg(subgoals_.cells()[vertex = step.other_end(vertex)], step.link.is_backwards());
  add_leg(goal, first != kNone);
  route.nodes.resize(next - route.nodes.data());
  cut_free_cycles(route, cost);
}

void GridIndex::cut_free_cycles(Path& route, double cost) const {
  if (subgoals_.lowest_cost() > cost * kNearlyFree) return;
  list_cells(std::vector(route.nodes), route.nodes);
  cut_cycles(route);
}

bool GridIndex::follow(const Map& map, const Changes& changes, const Outlook& outlook) {
  const auto& grid = dynamic_cast<const Grid&>(map);
  const std::array whole = {Rectangle{0, 0, grid.width(), grid.height()}};
  const std::span<const Rectangle> areas =
      changes.everything ? std::span<const Rectangle>(whole) : changes.areas;
  const std::size_t with_tables = bytes();
  visible_.reset();
  labels_.reset();
  if (hierarchy_) hierarchy_->spend_on_cliques(with_tables - bytes());
  first_legs_ = {};
  if (!legs_) legs_.emplace(hierarchy_->network());
  for (const Rectangle& area : areas) subgoals_.refresh(grid, area.grown(1));
  if (subgoals_.cells().size() > most_subgoals_) return false;
  const Legs::Changed changed = legs_->follow(subgoals_, areas);
  if (landmarks_) {
    landmarks_->follow(*legs_, changed.links);
  } else if (!hierarchy_follows(changed, places_in(changes, cells_in(changes)), outlook)) {
    hierarchy_.reset();
    landmarks_.emplace(*legs_);
  }
  return true;
}

bool GridIndex::hierarchy_follows(const Legs::Changed& changed, std::size_t places, const Outlook& outlook) {
  while (hierarchy_->vertex_count() < legs_->vertex_count()) hierarchy_->add_vertex();
  for (std::size_t i = 0; i < changed.numbers.size(); ++i)
    hierarchy_->set_cost(changed.numbers[i], changed.links[i]);
  if (!hierarchy_->add_links(std::span(changed.links).subspan(changed.numbers.size()))) return false;
  const double effort = hierarchy_->customize();
  effort_per_place_ += kWeightOfLatestEdit *
                       ((effort / static_cast<double>(std::max<std::size_t>(places, 1))) - effort_per_place_);

  // Where a search of the legs gains little on one of the map, the hierarchy is the only thing worth having.
  const double on_legs = kEffortToJoinLegs + (kEffortPerSubgoal * static_cast<double>(legs_->vertex_count()));
  if (2 * on_legs > outlook.search_effort) return true;
  debt_ =
      std::max(0.0, debt_ + effort -
                        (outlook.queries * (on_legs - static_cast<double>(hierarchy_->effort_to_query()))));
  return debt_ <= static_cast<double>(hierarchy_->effort_to_customize(hierarchy_->link_count()));
}

std::size_t GridIndex::cells_in(const Changes& changes) const {
  return changes.everything ? cell_count_ : changes.cells;
}

// Where subgoals see many others, so do a query's ends, which then go up the tree by several branches.
std::uint64_t GridIndex::effort_to_look_up() const {
  if (!hierarchy_) return 0;
  const std::uint64_t usual = (kUsualLegsPerSubgoal * hierarchy_->vertex_count()) + 1;
  return Index::effort_to_look_up() * std::max<std::uint64_t>(hierarchy_->link_count(), usual) / usual;
}

// Beyond a few places the changes share their fronts, and no more than all of them need customizing.
std::uint64_t GridIndex::effort_to_follow(const Changes& changes) const {
  const std::size_t places = places_in(changes, cells_in(changes));
  const std::uint64_t customizing = hierarchy_
                                        ? std::min(static_cast<std::uint64_t>(effort_per_place_) * places,
                                                   hierarchy_->effort_to_customize(hierarchy_->link_count()))
                                        : 0;
  return (cells_in(changes) * kEffortPerCell) + (places * kEffortPerArea) + customizing;
}

double GridIndex::effort_to_search(const Map& map) const {
  const auto& grid = dynamic_cast<const Grid&>(map);
  return grid.is_uniform() ? kEffortPerSubgoal * static_cast<double>(subgoals_.cells().size())
                           : kEffortPerOpenCell * static_cast<double>(grid.open_cells());
}

std::size_t GridIndex::own_bytes() const {
  const auto bytes_if = [](const auto& part) { return part ? part->bytes() : 0; };
  return subgoals_.bytes() + bytes_if(first_legs_.if_built()) + bytes_if(legs_) + bytes_if(landmarks_) +
         bytes_if(visible_);
}

}  // namespace astar::indexing

std::unique_ptr<astar::Index> astar::Grid::build_index(Moves moves,
                                                       const indexing::IndexBuilder& builder) const {
  if (moves == Moves::any_angle) return angles::build_index(*this, builder);
  indexing::Subgoals subgoals(*this, moves, builder.team);
  const auto [may_contract, may_search] = indexing::forecast(*this, subgoals, builder);
  if (!may_contract && !may_search) return nullptr;
  const std::optional<indexing::Network> network = indexing::Legs::network_of(subgoals, builder);
  if (!network) return nullptr;
  auto hierarchy = may_contract ? builder.hierarchy_of(*network, subgoals.bytes()) : std::nullopt;
  if (!hierarchy && !may_search) return nullptr;
  auto index = std::make_unique<indexing::GridIndex>(*this, std::move(subgoals), *network,
                                                     std::move(hierarchy), builder);
  return index->bytes() <= builder.max_bytes ? std::move(index) : nullptr;
}
