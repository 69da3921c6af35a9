#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "solver/kinds/grid/bit_rows.h"
#include "solver/kinds/grid/cell.h"
#include "solver/kinds/grid/passages/arrows.h"
#include "solver/kinds/grid/passages/links.h"
#include "solver/lazy.h"
#include "solver/map/lowest.h"
#include "solver/map/map.h"
#include "solver/map/terrain.h"

namespace astar {

inline constexpr std::int64_t kMaxGridSide = 65'000;
inline constexpr std::int64_t kMaxGridCells = std::int64_t{16'384} * 16'384;

// Throws for an empty grid or one past the limits. Call it before allocating for a size that input claims.
void check_grid_size(std::int64_t width, std::int64_t height);
// Throws unless the cost is zero or more, or infinite for a wall.
void check_cell_cost(double cost, int x, int y);

class GridTables;

// Square cells, each a wall or floor with a cost. A step costs its length times the mean of its two cells.
class Grid final : public Map {
 public:
  // Cells come row by row from the top. A byte that is not 0 is a wall; other cells cost 1.
  static Grid from_walls(std::int64_t width, std::int64_t height, std::span<const std::uint8_t> walls,
                         Moves moves);
  // kInfinity is a wall.
  static Grid from_costs(std::int64_t width, std::int64_t height, std::span<const double> costs, Moves moves);
  // Each cell costs what its class does. One without a class is a wall.
  static Grid from_classes(std::int64_t width, std::int64_t height, CellClasses classes, Moves moves);

  int width() const { return width_; }
  int height() const { return height_; }
  // The rule for queries that name none.
  Moves moves() const { return moves_; }
  void set_moves(Moves moves) { moves_ = moves; }
  const WorldFrame* frame() const override { return frame_ ? &*frame_ : nullptr; }
  void set_frame(const WorldFrame& frame);
  void drop_frame() { frame_.reset(); }
  // Lets a letter stand for a cell, as it did in the grid's text. Stored and exported grids lose these.
  void name_cell(char letter, NodeId cell) { lettered_cells_[letter] = cell; }
  std::optional<NodeId> cell_named(std::string_view name) const {
    const auto found = name.size() == 1 ? lettered_cells_.find(name[0]) : lettered_cells_.end();
    return found == lettered_cells_.end() ? std::nullopt : std::optional(found->second);
  }

  const CellClasses& classes() const { return classes_; }
  // The cells must cost what their classes do.
  void set_classes(CellClasses classes);
  const Links& links() const { return links_; }
  const Arrows& arrows() const { return arrows_; }
  // As an edit would.
  void add_passages(std::vector<ArrowChange> one_way, std::vector<NewArc> links);
  // Without classes, links and arrows.
  Grid bare_copy() const;

  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
  // The part of an area that lies inside.
  Rectangle clip(const Rectangle& area) const;
  std::size_t open_cells() const { return open_cells_; }
  // Also takes the cells just outside the grid, which are walls.
  bool is_open(int x, int y) const { return rows_.test(x, y); }
  bool is_open(NodeId cell) const override { return is_open(x_of(cell), y_of(cell)); }
  double cost(NodeId cell) const { return is_open(cell) ? open_cost(slot(cell)) : kInfinity; }
  // The cost of a legal move.
  double step_cost(NodeId from, int direction) const {
    return step_length(direction) * 0.5 *
           (open_cost(slot(from)) + open_cost(slot(from + step_offset(direction))));
  }
  // Open cells that cost other than 1.
  std::size_t weighted_cells() const { return weighted_cells_; }
  // Whether every open cell costs 1.
  bool is_uniform() const { return weighted_cells_ == 0; }
  double lowest_cost() const { return is_uniform() ? 1 : std::abs(lowest_.value()); }
  DirectionSet open_neighbours(NodeId cell) const { return neighbours_[slot(cell)]; }

  // The area must lie inside the grid, and the cost must have passed check_cell_cost.
  void fill(const Rectangle& area, double cost);
  // The same with a cost for each cell: row_costs(y, costs) writes those of the area's part of row y.
  void paint(const Rectangle& area, const std::function<void(int, std::span<double>)>& row_costs);

  // Per-cell tables are indexed by slot. Every cell's eight neighbours have a slot, even off the grid.
  std::size_t slot(NodeId cell) const { return slot(cell, stride()); }
  // For an inner loop that keeps the stride to hand.
  static std::ptrdiff_t slot(NodeId cell, std::ptrdiff_t stride) {
    // This is (y + 1) * stride + x + 1, in fewer steps.
    return ((cell >> 16U) * (stride - cell_at(0, 1))) + (stride + 1 + cell);
  }
  std::size_t slot_count() const { return neighbours_.size(); }
  std::ptrdiff_t stride() const { return static_cast<std::ptrdiff_t>(stride_); }
  const DirectionSet* neighbour_table() const { return neighbours_.data(); }
  // Only for a grid that is not uniform. A cost is negated unless its cell is level: unless every open
  // neighbour costs the same.
  const double* cost_table() const { return costs_.data(); }

  // Open cells as bits, and the same with x and y swapped.
  const BitRows& rows() const { return rows_; }
  const BitRows& columns() const { return columns_; }

  // What searches work out from the cells, and changes keep up to date.
  GridTables& tables() const;
  // Between metres and cells, whose centres are whole numbers. The grid must have a frame.
  Point in_cells(Point metres) const;
  Point in_world(Point cells) const override;
  // The cell that holds a position in metres. The grid must have a frame.
  NodeId cell_holding(Point metres, std::string_view role) const;

  std::unique_ptr<Map> clone() const override { return std::make_unique<Grid>(*this); }
  std::string_view kind_name() const override { return "grid"; }

  std::size_t node_count() const override { return static_cast<std::size_t>(width_) * height_; }
  std::size_t index_of(NodeId cell) const override { return (y_of(cell) * width_) + x_of(cell); }
  NodeId node_at(std::size_t index) const override { return cell_at(index % width_, index / width_); }
  std::vector<std::size_t> array_shape() const override {
    return {static_cast<std::size_t>(height_), static_cast<std::size_t>(width_)};
  }
  bool has_node(NodeId cell) const override { return contains(x_of(cell), y_of(cell)); }
  std::string describe(NodeId cell) const override;
  NodeId locate(const Place& place, std::string_view role) const override;

  Coordinates coordinates() const override { return Coordinates::planar; }
  Point position(NodeId cell) const override { return {1.0 * x_of(cell), 1.0 * y_of(cell)}; }
  double remoteness(NodeId from, NodeId to) const override {
    return static_cast<double>(squared_distance(from, to));
  }
  std::optional<Point> world_position(NodeId cell) const override;

  bool has_move_rules() const override { return true; }
  Moves moves_for(std::optional<Moves> asked) const override;
  void for_each_arc(NodeId cell, Moves moves, const ArcVisitor& visit) const override;
  void for_each_step(NodeId cell, Moves moves, const ArcVisitor& visit) const override;
  bool is_symmetric() const override { return links_.empty() && arrows_.empty(); }
  AnyMap priced(const Pricing& pricing) const override;

  CheckedEdit check(const Edit& edit) const override;
  void make_room_for(const CheckedEdit& edit) override;
  void apply(const CheckedEdit& edit) override;
  void list_changed_nodes(const CheckedEdit& edit, std::vector<NodeId>& nodes) const override;

  void build_tables() const override;
  std::unique_ptr<MapView> view(const Travel& travel) const override;
  bool can_index(Moves moves) const override { return is_for_squares(moves); }
  std::unique_ptr<Index> build_index(Moves moves, const indexing::IndexBuilder& builder) const override;
  astar_plugin_map describe_to_plugins(Moves moves) const override;
  std::string_view default_heuristic(Moves moves) const override {
    if (moves == Moves::any_angle) return "euclidean";
    return moves == Moves::four ? "manhattan" : "octile";
  }

  std::size_t bytes() const override;
  std::size_t cache_bytes() const override;
  void shed() const override;

 private:
  // Every open cell costs 1.
  template <class Cell>
  Grid(std::int64_t width, std::int64_t height, std::span<const Cell> cells, Moves moves);

  // From the lower-left corner, along the rows and up the columns, in cells.
  Point from_origin(Point metres) const;
  double open_cost(std::size_t slot) const { return costs_.empty() ? 1 : std::abs(costs_[slot]); }
  void paint_run(int x, int y, std::span<const double> costs);
  void set_cost(NodeId cell, bool was_open, double cost);
  // Returns how many cells it has.
  std::size_t check_area(const Rectangle& area) const;
  void check_passages(const Edit& edit, CheckedEdit& checked) const;
  void apply_with_classes(const CellChange& change);
  void make_cost_table();
  void rescan_lowest();
  void fill_columns();
  void refresh_neighbours(const Rectangle& changed);
  void mark_uneven(const Rectangle& changed);

  int width_ = 0;
  int height_ = 0;
  std::size_t stride_ = 0;
  Moves moves_;
  std::optional<WorldFrame> frame_;
  std::map<char, NodeId> lettered_cells_;
  BitRows rows_;
  BitRows columns_;
  std::vector<DirectionSet> neighbours_;
  std::vector<double> costs_;  // empty until some cell costs other than 1
  std::size_t open_cells_ = 0;
  std::size_t weighted_cells_ = 0;
  Lowest lowest_;  // a block is a row
  CellClasses classes_;
  Links links_;
  Arrows arrows_;
  Lazy<GridTables> tables_;
  bool is_being_edited_ = false;
};

}  // namespace astar
