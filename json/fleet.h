#pragma once

// A fleet's plan as JSON. docs/fleets.md lists its fields.

#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "json/node_writer.h"
#include "json/text.h"
#include "solver/fleet/plan.h"

namespace astar {

// One object, with no line break. It has `order` if that was asked for, even if it is empty.
void write_json(LongText& out, const NodeWriter& nodes, const FleetPlan& plan, bool with_order);
std::string json_of(const std::optional<Flaw>& flaw);

// The `paths` of such an object.
std::vector<std::vector<Place>> parse_plan_paths(std::istream& json);

}  // namespace astar
