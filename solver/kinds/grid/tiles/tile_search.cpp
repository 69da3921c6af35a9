#include "solver/kinds/grid/grid_view.h"
#include "solver/kinds/grid/tiles/tile_engine.h"
#include "solver/method/a_star.h"

namespace astar {
namespace {

constexpr std::uint64_t kExpansionsPerTile = 32;
constexpr std::size_t kTileQueriesPerFlood = 8;

// Hands a query over to A* over cells if it has many goals, or costs that span more digits than a label has.
class TileSearch final : public AStar {
 public:
  TileSearch(QueryContext& query, const GridView& view) : AStar(query), view_(view), over_cells_(query) {}

  // Across free cells the labels would not show the way.
  bool is_worth_trying(std::size_t /*goal_count*/) const override { return view_.grid().lowest_cost() > 0; }

  // The goals are counted here, since a partial path changes them after the method is picked.
  void begin() override {
    is_handed_over_ = query_.target.goals.nodes().size() > tiles::TileEngine::kMaxGoals;
    if (is_handed_over_) return over_cells_.begin();
    AStar::begin();
  }

  std::optional<Outcome> advance(std::uint64_t budget) override {
    if (is_handed_over_) return over_cells_.advance(budget);
    const std::optional<Outcome> outcome = AStar::advance(budget);
    is_handed_over_ = outcome == Outcome::found && query_.route.empty();
    if (!is_handed_over_) return outcome;
    over_cells_.begin();
    return std::nullopt;
  }

  Progress progress() const override { return is_handed_over_ ? over_cells_.progress() : AStar::progress(); }
  Path best_route() const override {
    return is_handed_over_ ? over_cells_.best_route() : AStar::best_route();
  }
  std::size_t queries_per_flood() const override { return kTileQueriesPerFlood; }

 private:
  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override {
    return std::make_unique<tiles::TileEngine>(parts,
                                               tiles::Tiling(view_.grid(), view_.moves(), view_.avoided()),
                                               *query_.plugin, view_.usable_links());
  }
  std::uint64_t expansion_cost() const override { return kExpansionsPerTile; }

  const GridView& view_;
  AStar over_cells_;
  bool is_handed_over_ = false;
};

}  // namespace

std::unique_ptr<Method> GridView::make_quick_search(QueryContext& query) const {
  if (grid().is_uniform() || turn_cost_ != 0 || !arrows().empty() ||
      links().all().size() > tiles::TileEngine::kMaxLinks)
    return nullptr;
  return std::make_unique<TileSearch>(query, *this);
}

}  // namespace astar
