// The part of a Grid that keeps its cells' classes, and prices them.
#include <algorithm>
#include <utility>

#include "solver/fail.h"
#include "solver/kinds/grid/grid.h"

namespace astar {

Grid Grid::from_classes(std::int64_t width, std::int64_t height, CellClasses classes, Moves moves) {
  std::vector<double> costs(classes.cell_count(), kInfinity);
  for (std::size_t index = 0; index < costs.size(); ++index) {
    if (const ClassId id = classes.at(index); id != kNoClass) costs[index] = classes[id].cost;
  }
  Grid grid = from_costs(width, height, costs, moves);
  grid.set_classes(std::move(classes));
  return grid;
}

void Grid::set_classes(CellClasses classes) {
  if (classes.cell_count() != (classes.empty() ? 0 : node_count()))
    reject("a grid of {} x {} cannot have classes for {} cells", width_, height_, classes.cell_count());
  classes_ = std::move(classes);
}

AnyMap Grid::priced(const Pricing& pricing) const {
  CellClasses prices = classes_.priced(pricing);
  // A class's cells need not cost what it does, so those of a class without a price stay as they are.
  std::vector<std::optional<double>> by_class(1);
  for (const TerrainClass& terrain : classes_.classes()) by_class.push_back(pricing.cost_of(terrain));
  Grid grid = *this;
  grid.classes_ = std::move(prices);
  grid.paint({0, 0, width_, height_}, [&](int y, std::span<double> costs) {
    for (int x = 0; x < width_; ++x) {
      const ClassId id = classes_.empty() ? kNoClass : classes_.at(index_of(cell_at(x, y)));
      costs[x] = by_class[id].value_or(grid.classes_.repriced(cost(cell_at(x, y))));
    }
  });
  return grid;
}

// A cell that is given a cost loses its class, so that a door is the same under every pricing.
void Grid::apply_with_classes(const CellChange& change) {
  const Rectangle& area = change.area;
  const bool is_named = !change.class_name.empty();
  const ClassId id = is_named ? classes_.find(change.class_name).value_or(kNoClass) : kNoClass;
  for (int y = area.y; y < area.y + area.height && classes_.cell_count() > 0; ++y)
    classes_.fill(index_of(cell_at(area.x, y)), area.width, id);
  if (change.costs.empty())
    return fill(area, classes_.repriced(is_named ? classes_.cost_named(change.class_name) : change.cost));
  paint(area, [&](int y, std::span<double> costs) {
    std::ranges::transform(std::span(change.costs).subspan((y - area.y) * costs.size(), costs.size()),
                           costs.begin(), [this](double cost) { return classes_.repriced(cost); });
  });
}

Grid Grid::bare_copy() const {
  Grid copy = *this;
  copy.classes_ = {};
  copy.links_ = {};
  copy.arrows_ = {};
  return copy;
}

}  // namespace astar
