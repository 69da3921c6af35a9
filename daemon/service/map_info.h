#pragma once

#include "astar/v1/map.pb.h"
#include "daemon/store/map_store.h"

namespace astar::daemon {

v1::IndexInfo info_of(const IndexStatus& index, bool has_move_rules);
v1::MapInfo info_of(const MapSummary& map);

}  // namespace astar::daemon
