#pragma once

#include <string>

#include "solver/map/edit.h"

namespace astar {

// Adds a file's weights to an edit. Either every line has an arc's number and its weight, or each has only a
// weight, for every arc in order. Errors name file, line and cause.
void read_weights(const std::string& path, Edit& edit);

}  // namespace astar
