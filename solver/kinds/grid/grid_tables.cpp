#include "solver/kinds/grid/grid_tables.h"

#include <algorithm>
#include <utility>

#include "solver/kinds/grid/angles/visibility_graph.h"

namespace astar {
namespace {

// Each takes as much memory as the map, and clients choose the shapes.
constexpr std::size_t kMaxVariants = 8;
constexpr std::uint64_t kCellsLabelledPerExpansion = 5;
// In cells. This keeps the work that edits leave to the next search to a few milliseconds.
constexpr std::int64_t kMostStaleWork = 1 << 19;
constexpr std::int64_t kWorkPerStaleArea = 128;

std::int64_t cells_in(const Rectangle& area) { return std::int64_t{area.width} * area.height; }

Rectangle around_both(const Rectangle& one, const Rectangle& other) {
  const int x = std::min(one.x, other.x);
  const int y = std::min(one.y, other.y);
  return {x, y, std::max(one.x + one.width, other.x + other.width) - x,
          std::max(one.y + one.height, other.y + other.height) - y};
}

void repaint(const GridTables::Recipe& recipe, const Grid& grid, const Rectangle& changed, Grid& variant) {
  std::visit([&](const auto& how) { how.paint(grid, grid.clip(changed.grown(how.reach())), variant); },
             recipe);
}

}  // namespace

const JumpTables& GridTables::jumps() {
  catch_up();
  return jumps_;
}

std::shared_ptr<const Components> GridTables::components(Moves moves) {
  catch_up();
  const bool corners = Components::joins_corners(moves);
  const std::scoped_lock lock(components_mutex_);
  std::shared_ptr<Components>& components = components_[corners ? 1 : 0];
  if (!components) {
    components = std::make_shared<Components>(grid_, corners);
    has_both_components_ = components_[0] && components_[1];
  }
  return components;
}

void GridTables::note_futile_search(Moves moves, std::uint64_t expansions) {
  catch_up();
  const bool corners = Components::joins_corners(moves);
  std::shared_ptr<Components>& components = components_[corners ? 1 : 0];
  {
    const std::scoped_lock lock(components_mutex_);
    if (!components || components->is_exact()) return;
    futile_expansions_ += expansions;
    if (futile_expansions_ * kCellsLabelledPerExpansion < grid_.node_count()) return;
    futile_expansions_ = 0;
  }
  auto fresh = std::make_shared<Components>(grid_, corners);
  const std::scoped_lock lock(components_mutex_);
  components.swap(fresh);
}

std::shared_ptr<const Grid> GridTables::variant(const Recipe& recipe) {
  std::shared_ptr<Lazy<Grid>> variant;
  {
    const std::scoped_lock lock(variants_mutex_);
    const auto slot = std::ranges::find(variants_, recipe, &Variant::recipe);
    if (slot != variants_.end()) {
      std::rotate(slot, slot + 1, variants_.end());
    } else {
      if (variants_.size() == kMaxVariants) variants_.erase(variants_.begin());
      variants_.push_back({recipe, std::make_shared<Lazy<Grid>>()});
    }
    variant = variants_.back().grid;
  }
  const auto make = [&] {
    auto copy = std::make_shared<Grid>(grid_.bare_copy());
    repaint(recipe, grid_, {0, 0, grid_.width(), grid_.height()}, *copy);
    copy->tables();
    return copy;
  };
  return {variant, &variant->get(make)};
}

std::shared_ptr<angles::VisibilityGraph> GridTables::visibility_graph(bool is_for_body) {
  const std::scoped_lock lock(graphs_mutex_);
  std::shared_ptr<angles::VisibilityGraph>& graph = graphs_[is_for_body ? 1 : 0];
  if (!graph) graph = std::make_shared<angles::VisibilityGraph>(grid_, is_for_body);
  return graph;
}

std::size_t GridTables::cache_bytes() const {
  std::size_t total = has_both_components_ ? Components::bytes_for(grid_) : 0;
  total += jumps_.cache_bytes();
  for (const std::scoped_lock lock(graphs_mutex_); const auto& graph : graphs_)
    total += graph ? graph->bytes() : 0;
  const std::scoped_lock lock(variants_mutex_);
  for (const Variant& slot : variants_) {
    if (const Grid* variant = slot.grid->if_built()) total += variant->bytes() + variant->cache_bytes();
  }
  return total;
}

void GridTables::shed() {
  jumps_.shed();
  for (const std::scoped_lock lock(graphs_mutex_); auto& graph : graphs_) graph.reset();
  std::vector<Variant> variants;  // freed after the lock is let go
  const std::scoped_lock lock(variants_mutex_);
  variants.swap(variants_);
}

void GridTables::make_room_for(const CheckedEdit& edit) {
  for (const Variant& slot : variants_) {
    if (Grid* variant = slot.grid->if_built()) variant->make_room_for(edit);
  }
}

void GridTables::catch_up() {
  if (!is_stale_.load(std::memory_order_acquire)) return;
  const std::scoped_lock lock(stale_mutex_, components_mutex_);
  for (const Rectangle& area : stale_) {
    jumps_.refresh(area);
    for (const auto& components : components_) {
      if (components) components->refresh(grid_, area);
    }
  }
  stale_.clear();
  stale_work_ = 0;
  is_stale_.store(false, std::memory_order_release);
}

void GridTables::refresh(const Rectangle& changed) {
  // Changes that come cell by cell are followed together.
  const Rectangle both = stale_.empty() ? changed : around_both(stale_.back(), changed);
  if (!stale_.empty() && cells_in(both) <= cells_in(stale_.back().grown(1)) + cells_in(changed.grown(1))) {
    stale_work_ += cells_in(both) - cells_in(std::exchange(stale_.back(), both));
  } else {
    stale_.push_back(changed);
    stale_work_ += kWorkPerStaleArea + cells_in(changed);
  }
  is_stale_.store(true, std::memory_order_relaxed);
  if (stale_work_ > kMostStaleWork) catch_up();
  for (const auto& graph : graphs_) {
    if (graph) graph->refresh(grid_, changed);
  }
  for (const auto& [recipe, variant] : variants_) {
    if (variant->if_built() != nullptr) repaint(recipe, grid_, changed, *variant->if_built());
  }
}

}  // namespace astar
