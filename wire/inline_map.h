#pragma once

// Small maps, as a person types them into a request.

#include "astar/v1/map.pb.h"
#include "solver/map/map.h"

namespace astar::wire {

AnyMap from_wire(const v1::InlineGrid& grid);
AnyMap from_wire(const v1::InlineGraph& graph);

// From whichever kind a MapSource or a PutMapRequest holds, if any.
std::optional<AnyMap> inline_map_of(const auto& message) {
  if (message.has_grid()) return from_wire(message.grid());
  if (message.has_graph()) return from_wire(message.graph());
  return std::nullopt;
}

}  // namespace astar::wire
