#include "solver/map/map.h"
#include "solver/fail.h"

namespace astar {

CheckedEdit check_edit(const Map& map, const Edit& edit) {
  if (!edit.speeds.empty() && !map.has_speeds())
    reject("the edit sets speeds, but the map is a {} and not from OpenStreetMap", map.kind_name());
  return map.check(edit);
}

}  // namespace astar
