#include "solver/kinds/grid/grid_path.h"
#include "solver/kinds/grid/index/leg_space.h"
#include "solver/method/a_star.h"
#include "solver/search/make_engine.h"

namespace astar::indexing {
namespace {

constexpr std::uint64_t kExpansionsPerSubgoal = 24;
// A usual query expands one subgoal in this many, or fewer.
constexpr std::size_t kSubgoalsPerExpanded = 24;
// The straight line to the nearest of more goals than this takes longer than it saves.
constexpr std::size_t kMaxGoalsToMeasure = 8;

// A* over the subgoal graph.
class LegSearch final : public AStar {
 public:
  LegSearch(QueryContext& query, const GridIndex& index, const GridView& view)
      : AStar(query), view_(view), subgoals_(index.subgoals()), legs_(index, view) {}

  MethodInfo info() const override { return query_.info_for(Algorithm::index, "", true); }
  bool is_worth_trying(std::size_t goal_count) const override {
    return goal_count <= QueryLegs::kMaxGoals && view_.avoided_cells().size() <= QueryLegs::kMaxAvoided;
  }
  std::size_t queries_per_flood() const override {
    const std::size_t effort =
        kExpansionsPerSubgoal * ((subgoals_.cells().size() / kSubgoalsPerExpanded) + 1);
    return std::max(view_.grid().open_cells() / effort, AStar::queries_per_flood());
  }

 private:
  Rules aim_at(std::span<const NodeId> goals) override {
    // A partial path can head for more cells than the query has goals, and each needs a label.
    if (goals.size() > QueryLegs::kMaxGoals) query_.engine.reset();
    legs_.aim(query_.start, goals);
    return query_.aim_with(estimates_);
  }
  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override {
    return astar::make_engine<LegSpace>(parts, legs_.most_vertices(), legs_);
  }
  std::uint64_t expansion_cost() const override { return kExpansionsPerSubgoal; }

  const GridView& view_;
  const Subgoals& subgoals_;
  QueryLegs legs_;
  EstimateCallback estimates_{
      [this](std::span<const NodeId> cells, double* estimates) { legs_.estimate(cells, estimates); },
      Promise::admissible};
};

}  // namespace

void QueryLegs::aim(NodeId start, std::span<const NodeId> goals) {
  start_ = start;
  goals_ = goals;
  cells_.clear();
  extras_.clear();
  may_have_extras_.reset();
  aim_ = {};
  std::vector<NodeId> bends;
  for (const NodeId avoided : view_.avoided_cells()) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const NodeId cell = avoided + step_offset(direction);
      if (((view_.grid().open_neighbours(avoided) >> direction) & 1U) == 0 || !view_.is_usable(cell))
        continue;
      const unsigned open = view_.grid().open_neighbours(cell) & ~view_.avoided().avoided_neighbours(cell);
      if (forced_bends(view_.moves())[open] != 0 || subgoals_.is_subgoal(cell)) bends.push_back(cell);
    }
  }
  drop_repeats(bends);
  join(start, true, false);
  for (const NodeId cell : bends) join(cell, true, true);
  for (const NodeId goal : goals) {
    join(goal, false, true);
    if (const Vertex own = vertex_at(goal); own < subgoals_.cells().size()) terminals_.push_back({own, 0});
    if (landmarks_ == nullptr) continue;
    for (const Terminal terminal : terminals_) aim_.add((*landmarks_)[terminal.vertex], terminal.cost);
  }

  // A scan stops only at subgoals, so legs between the query's own cells are looked for one by one.
  const auto add_direct = [this](NodeId from, NodeId to) {
    if (subgoals_.has_leg(from, to))
      add_extra({subgoals_.leg_cost(from, to), vertex_at(from), vertex_at(to), false});
  };
  bends.push_back(start);
  for (const NodeId from : bends) {
    for (const NodeId to : bends) add_direct(from, to);
    for (const NodeId to : goals) add_direct(from, to);
  }
  std::ranges::sort(extras_, {}, [](const Extra& leg) {
    return (std::uint64_t{leg.from} << 32U) | (2 * leg.to) | static_cast<unsigned>(leg.is_backwards);
  });
}

void QueryLegs::join(NodeId cell, bool leaves, bool arrives) {
  const Vertex vertex = vertex_at(cell);
  if (vertex == subgoals_.cells().size() + cells_.size()) cells_.push_back(cell);
  index_.connect(cell, terminals_);
  for (const auto [subgoal, cost] : terminals_) {
    if (leaves) add_extra({cost, vertex, subgoal, false});
    if (arrives) add_extra({cost, subgoal, vertex, true});
  }
}

void QueryLegs::add_extra(const Extra& extra) {
  if (extra.from == extra.to) return;
  extras_.push_back(extra);
  may_have_extras_.set(extra.from % may_have_extras_.size());
}

std::span<const QueryLegs::Extra> QueryLegs::extras_from(Vertex vertex) const {
  if (!may_have_extras_[vertex % may_have_extras_.size()]) return {};
  return {std::ranges::lower_bound(extras_, vertex, {}, &Extra::from),
          std::ranges::upper_bound(extras_, vertex, {}, &Extra::from)};
}

bool QueryLegs::is_blocked(NodeId from, NodeId to, bool is_backwards) const {
  const auto is_between = [](int value, int one, int other) {
    return (value - one) * std::int64_t{value - other} <= 0;
  };
  const auto is_near = [&](NodeId cell) {
    return is_between(x_of(cell), x_of(from), x_of(to)) && is_between(y_of(cell), y_of(from), y_of(to));
  };
  return std::ranges::any_of(view_.avoided_cells(), is_near) &&
         !keeps_clear(view_.grid(), view_.moves(), view_.avoided(),
                      std::array{from, subgoals_.bend(from, to, is_backwards), to});
}

void QueryLegs::estimate(std::span<const NodeId> cells, double* estimates) const {
  for (const NodeId cell : cells) {
    double bound = goals_.size() <= kMaxGoalsToMeasure ? kInfinity : 0;
    for (std::size_t i = 0; i < goals_.size() && bound > 0; ++i)
      bound = std::min(bound, subgoals_.least_cost(cell, goals_[i]));
    const Vertex subgoal = subgoals_.number_at(x_of(cell), y_of(cell));
    if (landmarks_ != nullptr && subgoal != kNone && cell != start_)
      bound = std::max(bound, aim_.bound_from((*landmarks_)[subgoal]));
    *estimates++ = bound;
  }
}

}  // namespace astar::indexing

std::unique_ptr<astar::Method> astar::GridView::make_guided_search(QueryContext& query, const Index& index,
                                                                   Cursor* /*cursor*/) const {
  return std::make_unique<indexing::LegSearch>(query, dynamic_cast<const indexing::GridIndex&>(index), *this);
}
