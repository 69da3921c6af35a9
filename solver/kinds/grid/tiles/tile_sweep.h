#pragma once

#include <memory>

#include "solver/kinds/grid/grid_view.h"
#include "solver/method/field_sweep.h"

namespace astar::tiles {

// A whole field from one flood of tiles. Steps must be plain and symmetric, and no cell free.
std::unique_ptr<FieldSweep> make_sweep(const GridView& view, const FieldSweep::Task& task);

}  // namespace astar::tiles
