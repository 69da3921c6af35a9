#include <algorithm>
#include <bit>

#include "solver/kinds/grid/passages/allowed_steps.h"
#include "solver/kinds/grid/passages/turns.h"
#include "solver/method/state_graph.h"

namespace astar {
namespace {

// The moves of a grid with links, one-way cells or a turn cost. Each cell has a state for standing there, as
// at the start or after a link. Where turning costs, it also has one for each direction of arrival.
class PassageStates final : public StateGraph {
 public:
  explicit PassageStates(const GridView& view)
      : StateGraph(view),
        grid_view_(view),
        grid_(view.grid()),
        steps_(view),
        standing_(view.turn_cost() == 0 ? 0 : (view.moves() == Moves::four ? 4 : kDirections)) {}

  std::size_t state_count() const override { return grid_.node_count() * (standing_ + 1); }
  NodeId node_of(StateId state) const override { return grid_.node_at(state / (standing_ + 1)); }
  StateId start_at(NodeId cell) const override { return state_at(cell, standing_); }
  void states_at(NodeId cell, std::vector<StateId>& states) const override {
    for (unsigned heading = 0; heading <= standing_; ++heading) states.push_back(state_at(cell, heading));
  }
  double worth_of_state() const override { return 2 * grid_view_.turn_cost(); }
  bool is_symmetric() const override { return false; }
  double usual_hop_cost() const override { return steps_.pace().step_cost; }

  void hops_from(StateId state, std::vector<Hop>& hops) override {
    const NodeId cell = node_of(state);
    for (unsigned moves = steps_.from(cell, steps_.slot(cell)); moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      hops.push_back({state_at(cell + step_offset(direction), heading_after(direction)), kNoArc,
                      grid_.step_cost(cell, direction) + turning(state % (standing_ + 1), direction)});
    }
    for (const Arc& link : grid_view_.links().from(cell)) {
      if (grid_view_.is_usable(link.head)) hops.push_back({start_at(link.head), kNoArc, link.weight});
    }
  }

  void hops_into(StateId state, std::vector<Hop>& hops) override {
    const NodeId cell = node_of(state);
    const unsigned arrival = state % (standing_ + 1);
    const DirectionSet open = steps_.open_neighbours(cell, steps_.slot(cell));
    for (unsigned moves = legal_moves(open, view_.moves()); moves != 0; moves &= moves - 1) {
      const int direction = opposite(std::countr_zero(moves));
      const NodeId before = cell - step_offset(direction);
      if (heading_after(direction) != arrival || ((steps_.arrows().barred(before) >> direction) & 1U) != 0)
        continue;
      for (unsigned heading = 0; heading <= standing_; ++heading) {
        hops.push_back({state_at(before, heading), kNoArc,
                        grid_.step_cost(before, direction) + turning(heading, direction)});
      }
    }
    if (arrival != standing_) return;
    for (const Arc& link : reversed_links().from(cell)) {
      for (unsigned heading = 0; heading <= standing_ && grid_view_.is_usable(link.head); ++heading)
        hops.push_back({state_at(link.head, heading), kNoArc, link.weight});
    }
  }

  void write_route(std::span<const StateId> states, Path& route) const override {
    for (const StateId state : states) {
      const NodeId cell = node_of(state);
      if (!route.nodes.empty() &&
          (standing_ == 0 ? grid_view_.goes_by_link(route.nodes.back(), cell) : state == start_at(cell)))
        route.nodes.push_back(kByLink);
      route.nodes.push_back(cell);
    }
  }

 private:
  StateId state_at(NodeId cell, unsigned heading) const {
    return static_cast<StateId>((grid_.index_of(cell) * (standing_ + 1)) + heading);
  }
  unsigned heading_after(int direction) const { return standing_ == 0 ? 0 : direction; }
  double turning(unsigned heading, int direction) const {
    return heading == standing_ ? 0
                                : grid_view_.turn_cost() * right_angles(static_cast<int>(heading), direction);
  }

  const Links& reversed_links() {
    if (reversed_.empty() && !grid_view_.links().empty())
      reversed_.change(reversed(grid_view_.links().all()));
    return reversed_;
  }

  const GridView& grid_view_;
  const Grid& grid_;
  AllowedSteps steps_;
  unsigned standing_;  // the last heading
  Links reversed_;
};

}  // namespace

std::unique_ptr<StateGraph> GridView::make_passage_states() const {
  return std::make_unique<PassageStates>(*this);
}

}  // namespace astar
