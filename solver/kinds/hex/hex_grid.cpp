#include "solver/kinds/hex/hex_grid.h"

#include <algorithm>
#include <utility>

#include "solver/fail.h"

namespace astar {
namespace {

[[noreturn]] void reject_passages() {
  reject("links and one-way cells are for square grids, and not for hexes");
}

}  // namespace

AnyMap map_of_cells(Grid cells) {
  if (is_for_voxels(cells.moves()))
    reject("moves {} is for voxels, but the map is flat", name_of(cells.moves()));
  return is_for_hexes(cells.moves()) ? AnyMap(HexGrid(std::move(cells))) : AnyMap(std::move(cells));
}

const Grid* cells_of(const Map& map) {
  const auto* hexes = map.as<HexGrid>();
  return hexes != nullptr ? &hexes->cells() : map.as<Grid>();
}

HexGrid::HexGrid(Grid cells) : cells_(std::move(cells)), layout_(cells_.moves()) {
  if (!cells_.is_symmetric()) reject_passages();
  cells_.drop_frame();  // which places squares
  for (const int line : {0, 1}) {
    for (int side = 0; side < HexLayout::kSides; ++side)
      directions_[line][side] = layout_.direction(line, side);
  }
}

double HexGrid::step_cost(NodeId cell, int side) const {
  if (((cells_.open_neighbours(cell) >> direction(cell, side)) & 1U) == 0) return kInfinity;
  return 0.5 * (cost(cell) + cost(neighbour(cell, side)));
}

void HexGrid::for_each_row_near(NodeId cell, int reach, const std::function<void(const Row&)>& visit) const {
  const int own = layout_.line_of(cell);
  const int lines = static_cast<int>(reach / HexLayout::kLineGap);
  for (int line = std::max(own - lines, 0); line <= std::min(own + lines, line_count() - 1); ++line) {
    visit({.first = layout_.cell(line, 0),
           .step = layout_.cell(0, 1),
           .length = line_length(),
           .abreast = layout_.along(cell) - layout_.along(layout_.cell(line, 0)),
           .squared_gap = 0.75 * (line - own) * (line - own)});
  }
}

RunComponents::Layout HexGrid::layout_of_bits() const {
  return {layout_.in_rows() ? cells_.rows() : cells_.columns(), line_count(), line_length(),
          [this](int line) {
            return std::array<RunComponents::Contact, 2>{
                {{line - 1, 1 - layout_.shove(line), layout_.shove(line)}}};
          }};
}

Point3 HexGrid::centre(NodeId cell) const {
  const double across = layout_.line_of(cell) * HexLayout::kLineGap;
  return layout_.in_rows() ? Point3{layout_.along(cell), across} : Point3{across, layout_.along(cell)};
}

double HexGrid::remoteness(NodeId from, NodeId to) const {
  const double along = layout_.along(to) - layout_.along(from);
  const double lines = layout_.line_of(to) - layout_.line_of(from);
  return (along * along) + (0.75 * lines * lines);
}

Moves HexGrid::moves_for(std::optional<Moves> asked) const {
  if (asked && *asked != cells_.moves()) {
    reject("moves is {}, but the map was loaded as {}, which no query can change", name_of(*asked),
           name_of(cells_.moves()));
  }
  return cells_.moves();
}

void HexGrid::for_each_arc(NodeId cell, Moves /*moves*/, const ArcVisitor& visit) const {
  for (int side = 0; side < HexLayout::kSides; ++side) {
    if (const double cost = step_cost(cell, side); cost != kInfinity) visit(neighbour(cell, side), cost);
  }
}

AnyMap HexGrid::priced(const Pricing& pricing) const {
  return HexGrid(std::move(dynamic_cast<Grid&>(*cells_.priced(pricing))));
}

CheckedEdit HexGrid::check(const Edit& edit) const {
  if (!edit.links.empty() || !edit.one_way.empty()) reject_passages();
  return cells_.check(edit);
}

// What a change does to a cell depends on its class and the pricing, so this looks before and after.
void HexGrid::apply(const CheckedEdit& edit) {
  const auto touches_any = [&](bool open) {
    return std::ranges::any_of(edit.cells, [&](const CellChange& change) {
      const Rectangle& area = change.area;
      for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
          if (cells_.is_open(x, y) == open) return true;
        }
      }
      return false;
    });
  };
  const bool had_walls = touches_any(false);
  cells_.apply(edit);
  components().note_edit(had_walls && touches_any(true));
}

astar_plugin_map HexGrid::describe_to_plugins(Moves moves) const {
  return {.kind = ASTAR_PLUGIN_HEXES,
          .node_count = static_cast<std::uint32_t>(node_count()),
          .width = static_cast<std::uint32_t>(cells_.width()),
          .height = static_cast<std::uint32_t>(cells_.height()),
          .cost_per_length = lowest_cost(),
          .layout = static_cast<std::uint32_t>(moves) - static_cast<std::uint32_t>(Moves::hex_odd_rows)};
}

}  // namespace astar
