#pragma once

// Small maps, as a person types them into a request.

#include "astar/v1/map.pb.h"
#include "solver/map/map.h"

namespace astar::wire {

Map from_wire(const v1::InlineGrid& grid);
Map from_wire(const v1::InlineGraph& graph);

}  // namespace astar::wire
