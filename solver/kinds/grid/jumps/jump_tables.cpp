#include "solver/kinds/grid/jumps/jump_tables.h"

#include "solver/kinds/grid/jumps/jump_graph.h"

namespace astar {
namespace {

// A route that meets an avoided or dear cell wastes about a tenth of the time of A*, so jumps are tried first
// with up to one such cell in this many.
constexpr std::size_t kOpenCellsPerOverlooked = 64;

}  // namespace

const JumpRows& JumpTables::rows(Moves moves) const {
  const bool cuts = cuts_corners(moves);
  return rows_[cuts ? 1 : 0].get([&] { return std::make_shared<JumpRows>(grid_, cuts); });
}

// Scattered specks make a jump point or two of every wall cell, and A*'s cheaper steps then win. Walls that
// form rooms, mazes or shelves make fewer, however dense they are.
bool JumpTables::is_speckled(Moves moves) const {
  const std::int64_t walls = ((grid_.width() + std::int64_t{2}) * (grid_.height() + 2)) -
                             static_cast<std::int64_t>(grid_.open_cells());
  return 10 * rows(moves).corners() > 9 * walls;
}

bool JumpTables::suits_graph(Moves moves) const {
  return rows(moves).corners() <= JumpGraph::kMostCorners && !is_speckled(moves);
}

bool JumpTables::are_worth_trying(Moves moves, std::size_t overlooked) const {
  return grid_.lowest_cost() == 1 &&
         grid_.weighted_cells() + overlooked <= grid_.open_cells() / kOpenCellsPerOverlooked &&
         !is_speckled(moves);
}

void JumpTables::build(Moves moves) const {
  if (moves <= Moves::eight_any && are_worth_trying(moves, 0) && suits_graph(moves)) graph(moves)->fill();
}

std::shared_ptr<const JumpGraph> JumpTables::graph(Moves moves) const {
  if (!suits_graph(moves)) return nullptr;
  std::unique_lock lock(mutex_);
  auto& slot = graphs_.at(static_cast<std::size_t>(moves));
  if (!slot) slot = std::make_shared<Lazy<JumpGraph>>();
  const std::shared_ptr<Lazy<JumpGraph>> lazy = slot;
  lock.unlock();
  return {lazy, &lazy->get([&] { return std::make_shared<JumpGraph>(grid_, rows(moves), moves); })};
}

void JumpTables::refresh(const Rectangle& changed) {
  for (const Lazy<JumpRows>& lazy : rows_) {
    if (JumpRows* lines = lazy.if_built()) lines->refresh(grid_, changed);
  }
  const std::scoped_lock lock(mutex_);
  for (auto& slot : graphs_) {
    // It is taken out meanwhile, so that one that runs out of memory half way is gone.
    std::shared_ptr<Lazy<JumpGraph>> lazy = std::move(slot);
    JumpGraph* graph = lazy ? lazy->if_built() : nullptr;
    if (graph != nullptr && graph->refresh(changed)) slot = std::move(lazy);
  }
}

std::size_t JumpTables::cache_bytes() const {
  const bool has_both = rows_[0].if_built() != nullptr && rows_[1].if_built() != nullptr;
  std::size_t total = has_both ? JumpRows::bytes_for(grid_) : 0;
  const std::scoped_lock lock(mutex_);
  for (const auto& lazy : graphs_) {
    if (lazy && lazy->if_built() != nullptr) total += lazy->if_built()->bytes();
  }
  return total;
}

void JumpTables::shed() {
  decltype(graphs_) graphs;  // freed after the lock is let go
  const std::scoped_lock lock(mutex_);
  graphs.swap(graphs_);
}

}  // namespace astar
