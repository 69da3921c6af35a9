#include "solver/kinds/grid/grid.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <ranges>

#include "solver/fail.h"
#include "solver/kinds/grid/angles/any_angle.h"
#include "solver/kinds/grid/grid_tables.h"
#include "solver/map/size_watch.h"
#include "solver/portable/compiler.h"

namespace astar {
namespace {

constexpr int kPaintedAtOnce = 56;  // as many as BitRows can flip

bool is_floor(std::uint8_t wall) { return wall == 0; }
bool is_floor(double cost) { return cost != kInfinity; }

}  // namespace

void check_grid_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) reject("a grid of {} x {} cells is empty", width, height);
  if (width > kMaxGridSide || height > kMaxGridSide || width * height > kMaxGridCells) {
    fail(Fault::over_limit, "a grid of {} x {} cells is past the limit of {} cells in all and {} on a side",
         width, height, kMaxGridCells, kMaxGridSide);
  }
  SizeWatch::note(static_cast<std::size_t>(width * height));
}

void check_cell_cost(double cost, int x, int y) {
  if (is_cell_cost(cost)) return;
  reject("cell {},{} costs {}; a cost must be 0, positive (from {} to {}), or infinite for a wall", x, y,
         cost, 1 / kMaxCost, kMaxCost);
}

template <class Cell>
Grid::Grid(std::int64_t width, std::int64_t height, std::span<const Cell> cells, Moves moves)
    : moves_(moves) {
  check_grid_size(width, height);
  if (std::ssize(cells) != width * height) {
    reject("a grid of {} x {} needs {} cells, not {}", width, height, width * height, cells.size());
  }
  width_ = static_cast<int>(width);
  height_ = static_cast<int>(height);
  // Rows whose length is near a power of two would crowd a column of labels into one cache set.
  stride_ = (((width_ + 8 + 7) / 8) | 1U) * 8;
  rows_ = BitRows(width_, height_);
  columns_ = BitRows(height_, width_);
  neighbours_.resize(stride_ * (height_ + 2));

  arrows_ = Arrows(width_, height_);
  lowest_ = Lowest(height_);
  std::vector<std::uint8_t> open(width + 8);
  for (int y = 0; y < height_; ++y) {
    std::ranges::transform(cells.subspan(y * width, width), open.begin(),
                           [](Cell cell) { return is_floor(cell); });
    const unsigned open_in_row = std::accumulate(open.begin(), open.end(), 0U);
    open_cells_ += open_in_row;
    lowest_.add(y, 1, open_in_row);
    std::uint8_t* bits = rows_.row(y);
    // The product gathers eight bytes of 0 or 1 in its top byte.
    for (std::int64_t x = 0; x < width; x += 8)
      bits[x / 8] = (BitRows::word_at(&open[x]) * 0x0102040810204080U) >> 56U;
  }

  fill_columns();
  refresh_neighbours({0, 0, width_, height_});
}

Grid Grid::from_walls(std::int64_t width, std::int64_t height, std::span<const std::uint8_t> walls,
                      Moves moves) {
  return {width, height, walls, moves};
}

Grid Grid::from_costs(std::int64_t width, std::int64_t height, std::span<const double> costs, Moves moves) {
  Grid grid(width, height, costs, moves);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const double cost = costs[(y * width) + x];
      if (!((cost != 1) & (cost != kInfinity))) continue;
      check_cell_cost(cost, x, y);
      grid.set_cost(cell_at(x, y), true, cost);
    }
  }
  grid.mark_uneven({0, 0, grid.width_, grid.height_});
  grid.rescan_lowest();
  return grid;
}

void Grid::set_frame(const WorldFrame& frame) {
  if (!(frame.resolution > 0 && frame.resolution <= kMaxCost)) {
    reject("resolution is {}; it must be a positive number of metres per cell", frame.resolution);
  }
  if (!std::isfinite(frame.origin.x + frame.origin.y + frame.yaw)) {
    reject("origin is {},{},{}; it must be finite", frame.origin.x, frame.origin.y, frame.yaw);
  }
  if (frame.crs.size() > 30'000 || std::ranges::any_of(frame.crs, [](char c) { return c <= ' ' || c > '~'; }))
    reject("crs must be a code without spaces, such as EPSG:32610");
  frame_ = frame;
}

Rectangle Grid::clip(const Rectangle& area) const {
  const int x = std::max(area.x, 0);
  const int y = std::max(area.y, 0);
  return {x, y, std::min(area.x + area.width, width_) - x, std::min(area.y + area.height, height_) - y};
}

void Grid::fill(const Rectangle& area, double cost) {
  paint(area, [&](int /*y*/, std::span<double> costs) { std::ranges::fill(costs, cost); });
}

void Grid::paint(const Rectangle& area, const std::function<void(int, std::span<double>)>& row_costs) {
  std::vector<double> costs(area.width);
  for (int y = area.y; y < area.y + area.height; ++y) {
    row_costs(y, costs);
    for (int done = 0; done < area.width; done += kPaintedAtOnce)
      paint_run(area.x + done, y,
                std::span(costs).subspan(done, std::min(kPaintedAtOnce, area.width - done)));
  }
  refresh_neighbours(area);
  mark_uneven(area);
  rescan_lowest();
  if (GridTables* tables = tables_.if_built()) {
    is_being_edited_ = true;
    tables->refresh(area);
  }
}

void Grid::paint_run(int x, int y, std::span<const double> costs) {
  std::uint64_t open = 0;
  bool is_plain = costs_.empty();
  for (const double cost : std::views::reverse(costs)) {
    open = (2 * open) + std::uint64_t{is_floor(cost)};
    is_plain &= (cost == 1) | !is_floor(cost);
  }
  const std::uint64_t before = rows_.bits_from(x, y) & ((std::uint64_t{1} << costs.size()) - 1);
  if (is_plain) {
    const std::size_t closed = std::popcount(before);
    const std::size_t opened = std::popcount(open);
    open_cells_ += opened - closed;
    lowest_.add(y, 1, opened);
    lowest_.remove(y, 1, closed);
  } else {
    for (int i = 0; i < std::ssize(costs); ++i)
      set_cost(cell_at(x + i, y), ((before >> i) & 1U) != 0, costs[i]);
  }
  rows_.flip(x, y, open ^ before);
  for (std::uint64_t rest = open ^ before; rest != 0; rest &= rest - 1)
    columns_.flip(y, x + std::countr_zero(rest), 1);
}

void Grid::set_cost(NodeId cell, bool was_open, double cost) {
  const std::size_t slot = this->slot(cell);
  if (was_open) {
    --open_cells_;
    weighted_cells_ -= static_cast<std::size_t>(open_cost(slot) != 1);
    lowest_.remove(y_of(cell), open_cost(slot));
  }
  if (!is_floor(cost)) return;
  ++open_cells_;
  lowest_.add(y_of(cell), cost);
  if (cost != 1) {
    ++weighted_cells_;
    make_cost_table();
  }
  if (!costs_.empty()) costs_[slot] = cost;
}

void Grid::make_cost_table() {
  if (costs_.empty()) costs_.assign(slot_count(), 1);
}

void Grid::rescan_lowest() {
  if (is_uniform()) return;
  lowest_.settle([this](std::size_t y) {
    for (int x = 0; x < width_; ++x) lowest_.add(y, cost(cell_at(x, static_cast<int>(y))));
  });
}

void Grid::fill_columns() {
  for (int x = 0; x < width_; x += 8) {
    for (int y = 0; y < height_; y += 8) {
      std::uint64_t block = 0;
      for (int i = 0; i < std::min(8, height_ - y); ++i)
        block |= std::uint64_t{rows_.row(y + i)[x / 8]} << (8 * i);
      block = BitRows::transposed(block);
      for (int i = 0; i < std::min(8, width_ - x); ++i) columns_.row(x + i)[y / 8] = block >> (8 * i);
    }
  }
}

// Eight cells at a time: a byte of them for each direction, turned into a byte of directions for each.
void Grid::refresh_neighbours(const Rectangle& changed) {
  const Rectangle area = clip(changed.grown(1));
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; x += 8) {
      std::uint64_t block = 0;
      ASTAR_UNROLL(8)
      for (int direction = 0; direction < kDirections; ++direction) {
        const std::uint64_t from_left =
            BitRows::word_at(rows_.row(y + kStepY[direction]) + ((x - 1) >> 3)) >> ((x - 1) & 7);
        block |= ((from_left >> (1 + kStepX[direction])) & 0xFFU) << (8 * direction);
      }
      block = BitRows::transposed(block);
      // Past the right edge this runs into the row's padding, which nothing reads.
      std::memcpy(&neighbours_[slot(cell_at(x, y))], &block, sizeof block);
    }
  }
}

void Grid::mark_uneven(const Rectangle& changed) {
  if (costs_.empty()) return;
  const Rectangle area = clip(changed.grown(1));
  for (int y = area.y; y < area.y + area.height; ++y) {
    const std::size_t first = slot(cell_at(area.x, y));
    int level_columns = 0;  // of three cells each, up to the one after this cell, that all hold one cost
    for (std::size_t at = first; at < first + area.width; ++at) {
      double* const cost = &costs_[at];
      const auto differs = [&](int dx, int dy) {
        // Without the sign.
        return (std::bit_cast<std::uint64_t>(cost[(dy * stride()) + dx]) ^
                std::bit_cast<std::uint64_t>(*cost))
                   << 1U !=
               0;
      };
      level_columns = differs(1, 0) || differs(1, -1) || differs(1, 1) ? 0 : level_columns + 1;
      unsigned uneven = 0;
      if (level_columns < 3) {
        ASTAR_UNROLL(8)
        for (int d = 0; d < kDirections; ++d) {
          uneven = neighbours_[at] & (unsigned{differs(kStepX[d], kStepY[d])} << d);
          if (uneven != 0) break;
        }
      }
      *cost = uneven == 0 ? std::abs(*cost) : -std::abs(*cost);
    }
  }
}

Moves Grid::moves_for(std::optional<Moves> asked) const {
  const Moves moves = asked.value_or(moves_);
  if (is_for_voxels(moves)) reject("moves {} is for voxels, but the map is flat", name_of(moves));
  if (is_for_hexes(moves))
    reject("moves is {}, but the map was loaded as squares; give that rule when loading it", name_of(moves));
  return moves;
}

void Grid::for_each_step(NodeId cell, Moves moves, const ArcVisitor& visit) const {
  if (moves == Moves::any_angle) return angles::for_each_lattice_arc(*this, cell, visit);
  if (!is_open(cell)) return;
  for (unsigned legal = legal_moves(open_neighbours(cell), moves); legal != 0; legal &= legal - 1) {
    const int direction = std::countr_zero(legal);
    visit(cell + step_offset(direction), step_cost(cell, direction));
  }
}

std::size_t Grid::check_area(const Rectangle& area) const {
  const auto [x, y, width, height] = area;
  if (width < 1 || height < 1) reject("the area of {} x {} cells at {},{} is empty", width, height, x, y);
  if (!contains(x, y) || width > width_ - x || height > height_ - y) {
    reject("the area of {} x {} cells at {},{} reaches outside the map of {} x {}", width, height, x, y,
           width_, height_);
  }
  return static_cast<std::size_t>(width) * height;
}

CheckedEdit Grid::check(const Edit& edit) const {
  if (edit.change_count() != edit.cells.size() + edit.one_way.size() + edit.links.size())
    reject("the edit changes arcs or nodes, but the map is a grid");
  CheckedEdit checked{edit.cells};
  const auto check_cost = [&](double cost, int x, int y) {
    check_cell_cost(cost, x, y);
    checked.needs_cost_table |= costs_.empty() && is_floor(cost) && cost != 1;
  };
  for (const CellChange& change : edit.cells) {
    const auto [x, y, width, height] = change.area;
    if (change.layers) reject("the change at {},{} has a z, but the map is flat", x, y);
    const std::size_t cells = check_area(change.area);
    checked.work += cells;
    if (!change.class_name.empty()) classes_.check_has_one_cost(change.class_name);
    if (change.costs.empty()) {
      check_cost(change.class_name.empty() ? change.cost : classes_.cost_named(change.class_name), x, y);
    } else if (!change.class_name.empty()) {
      reject("the area at {},{} is given both a class and costs", x, y);
    } else if (change.costs.size() != cells) {
      reject("the area of {} x {} cells at {},{} needs {} costs, not {}", width, height, x, y, cells,
             change.costs.size());
    }
    const auto plain_cells =
        std::ranges::count_if(change.costs, [](double cost) { return (cost == 1) | !is_floor(cost); });
    if (plain_cells == std::ssize(change.costs)) continue;
    for (int i = 0; i < std::ssize(change.costs); ++i)
      check_cost(change.costs[i], x + (i % width), y + (i / width));
  }
  if (checked.needs_cost_table) checked.growth = slot_count() * sizeof(double);
  if (edit.change_count() != edit.cells.size()) check_passages(edit, checked);
  return checked;
}

void Grid::make_room_for(const CheckedEdit& edit) {
  if (!edit.one_way.empty()) arrows_.make_room();
  if (!edit.needs_cost_table) return;
  make_cost_table();
  if (GridTables* tables = tables_.if_built()) tables->make_room_for(edit);
}

void Grid::apply(const CheckedEdit& edit) {
  links_.change(edit.links);
  for (const ArrowChange& change : edit.one_way) arrows_.set(change);
  for (const CellChange& change : edit.cells) {
    if (classes_.follows_edits() || !change.class_name.empty()) {
      apply_with_classes(change);
      continue;
    }
    if (change.costs.empty()) {
      fill(change.area, change.cost);
      continue;
    }
    paint(change.area, [&](int y, std::span<double> costs) {
      std::copy_n(&change.costs[(y - change.area.y) * costs.size()], costs.size(), costs.begin());
    });
  }
}

// A cell has a say in the steps to it, and in the diagonal ones between its neighbours.
void Grid::list_changed_nodes(const CheckedEdit& edit, std::vector<NodeId>& nodes) const {
  for (const CellChange& change : edit.cells) {
    const Rectangle area = clip(change.area.grown(1));
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) nodes.push_back(cell_at(x, y));
    }
  }
}

astar_plugin_map Grid::describe_to_plugins(Moves moves) const {
  return {.kind = ASTAR_PLUGIN_GRID,
          .node_count = static_cast<std::uint32_t>(node_count()),
          .width = static_cast<std::uint32_t>(width_),
          .height = static_cast<std::uint32_t>(height_),
          .has_diagonals = static_cast<std::uint32_t>(moves != Moves::four),
          .cost_per_length = lowest_cost()};
}

GridTables& Grid::tables() const {
  return tables_.get([this] { return std::make_shared<GridTables>(*this); });
}

// A map that is being edited is copied now and then, and each copy works out only the jumps that it is asked
// for.
void Grid::build_tables() const {
  const JumpTables& jumps = tables().jumps();
  if (is_being_edited_) return;
  if (moves_ == Moves::any_angle) {
    angles::build_tables(*this);
  } else {
    jumps.build(moves_);
  }
}

std::size_t Grid::bytes() const {
  return rows_.bytes() + columns_.bytes() + neighbours_.size() + (costs_.size() * sizeof(double)) +
         JumpRows::bytes_for(*this) + Components::bytes_for(*this) + classes_.bytes() + links_.bytes() +
         arrows_.bytes();
}

std::size_t Grid::cache_bytes() const { return tables_.if_built() != nullptr ? tables().cache_bytes() : 0; }

void Grid::shed() const {
  if (GridTables* tables = tables_.if_built()) tables->shed();
}

}  // namespace astar
