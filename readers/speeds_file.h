#pragma once

#include "readers/input.h"
#include "solver/map/edit.h"

namespace astar {

// Adds a traffic feed to an edit: lines of a node's id, the next node's id and km/h, as OSRM takes them. Any
// further columns are not read. Errors name file, line and cause.
void read_speeds(formats::Input&& input, Edit& edit);

}  // namespace astar
