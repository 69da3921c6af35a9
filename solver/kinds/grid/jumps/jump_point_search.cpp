#include "solver/kinds/grid/grid_path.h"
#include "solver/kinds/grid/grid_tables.h"
#include "solver/kinds/grid/grid_view.h"
#include "solver/kinds/grid/jumps/jump_space.h"
#include "solver/kinds/grid/passages/linked_space.h"
#include "solver/method/a_star.h"
#include "solver/search/make_engine.h"

namespace astar {
namespace {

constexpr std::uint64_t kExpansionsPerJump = 5;
constexpr std::size_t kQueriesPerFlood = 32;
// Every query sorts their tails, and jumps stop at each.
constexpr std::size_t kMostLinks = 1000;

// The search loop over a JumpSpace, which sees no costs and nothing avoided.
class JumpPointSearch final : public AStar {
 public:
  JumpPointSearch(QueryContext& query, const GridView& view)
      : AStar(query), view_(view), grid_(view.grid()) {}

  MethodInfo info() const override {
    return query_.info_for(Algorithm::jps, query_.heuristic_name(), query_.rules.is_exact());
  }

  std::string_view obstacle() const override {
    if (!view_.avoided().empty()) return "avoid";
    if (view_.turn_cost() != 0) return "turn_cost";
    if (view_.arrows().count() != 0) return "a grid with one-way cells";
    return grid_.is_uniform() ? "" : "a grid with costs";
  }

  bool is_worth_trying(std::size_t /*goal_count*/) const override {
    const std::size_t overlooked = view_.avoided().size() + view_.arrows().count();
    return view_.turn_cost() == 0 && view_.links().all().size() <= kMostLinks &&
           grid_.tables().jumps().are_worth_trying(view_.moves(), overlooked);
  }

  bool is_exact_for(const Path& route) const override {
    return meets_no_weighted_cell(grid_, route.nodes) && view_.allows(route);
  }

  std::optional<Outcome> advance(std::uint64_t budget) override {
    const std::optional<Outcome> outcome = AStar::advance(budget);
    if (outcome == Outcome::found) view_.straighten(query_.route);
    return outcome;
  }

  std::size_t queries_per_flood() const override { return kQueriesPerFlood; }

 private:
  const JumpRows& rows() const { return grid_.tables().jumps().rows(view_.moves()); }

  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override {
    if (!graph_) graph_ = grid_.tables().jumps().graph(view_.moves());
    return with_rule(view_.moves(), [&]<Moves moves> {
      return astar::make_engine<LinkedSpace<JumpSpace<moves>>>(
          parts, JumpSpace<moves>::label_count(grid_, graph_.get()), view_, grid_, rows(), graph_.get(),
          parts.target.goals.nodes(), view_.usable_links());
    });
  }

  // Someone who steps through a trace wants the number of expansions that they ask for.
  std::uint64_t expansion_cost() const override {
    return query_.tracing == Tracing::on ? 1 : kExpansionsPerJump;
  }

  const GridView& view_;
  const Grid& grid_;
  mutable std::shared_ptr<const JumpGraph> graph_;  // that its engines read
};

}  // namespace

std::unique_ptr<Method> GridView::make_own_method(QueryContext& query) const {
  return std::make_unique<JumpPointSearch>(query, *this);
}

}  // namespace astar
