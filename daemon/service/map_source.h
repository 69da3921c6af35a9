#pragma once

#include "astar/v1/map.pb.h"
#include "daemon/store/map_store.h"

namespace astar::daemon {

// The latest revision of a held map, or an inline one as revision 1.
Snapshot resolve(const v1::MapSource& source, MapStore& maps);

}  // namespace astar::daemon
