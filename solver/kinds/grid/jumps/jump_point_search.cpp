#include "solver/kinds/grid/grid_path.h"
#include "solver/kinds/grid/grid_tables.h"
#include "solver/kinds/grid/grid_view.h"
#include "solver/kinds/grid/jumps/jump_space.h"
#include "solver/method/a_star.h"
#include "solver/search/make_engine.h"

namespace astar {
namespace {

// A route that meets an avoided or dear cell wastes about a tenth of the time of A*, so jumps are tried first
// with up to one such cell in this many.
constexpr std::size_t kOpenCellsPerOverlooked = 64;
constexpr std::uint64_t kExpansionsPerJump = 8;
constexpr std::size_t kQueriesPerFlood = 32;

// Scattered specks make a jump point or two of every wall cell, and A*'s cheaper steps then win. Walls that
// form rooms, mazes or shelves make fewer, however dense they are.
bool is_speckled(const Grid& grid) {
  const std::int64_t walls =
      ((grid.width() + std::int64_t{2}) * (grid.height() + 2)) - static_cast<std::int64_t>(grid.open_cells());
  return 10 * grid.tables().jumps().corners() > 9 * walls;
}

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
    if (!view_.has_plain_steps()) return view_.index_obstacle();
    if (cuts_corners()) return "moves that cut corners";
    return grid_.is_uniform() ? "" : "a grid with costs";
  }

  bool is_worth_trying(std::size_t /*goal_count*/) const override {
    const std::size_t overlooked = grid_.weighted_cells() + view_.avoided().size() + view_.arrows().count();
    return view_.turn_cost() == 0 && view_.links().empty() && !cuts_corners() && grid_.lowest_cost() == 1 &&
           overlooked <= grid_.open_cells() / kOpenCellsPerOverlooked && !is_speckled(grid_);
  }

  bool is_exact_for(const Path& route) const override {
    return meets_no_weighted_cell(grid_, route.nodes) && view_.allows(route);
  }

  std::size_t queries_per_flood() const override { return kQueriesPerFlood; }

 private:
  bool cuts_corners() const { return view_.moves() != Moves::four && view_.moves() != Moves::eight; }

  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override {
    const std::size_t labels = SparseLabels::label_count(grid_);
    const JumpRows& jumps = grid_.tables().jumps();
    const std::vector<NodeId>& goals = parts.target.goals.nodes();
    if (view_.moves() == Moves::four)
      return astar::make_engine<JumpSpace<Moves::four>>(parts, labels, grid_, jumps, goals);
    return astar::make_engine<JumpSpace<Moves::eight>>(parts, labels, grid_, jumps, goals);
  }

  // Someone who steps through a trace wants the number of expansions that they ask for.
  std::uint64_t expansion_cost() const override {
    return query_.tracing == Tracing::on ? 1 : kExpansionsPerJump;
  }

  const GridView& view_;
  const Grid& grid_;
};

}  // namespace

std::unique_ptr<Method> GridView::make_own_method(QueryContext& query) const {
  return std::make_unique<JumpPointSearch>(query, *this);
}

}  // namespace astar
