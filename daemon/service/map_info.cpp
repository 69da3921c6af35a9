#include "daemon/service/map_info.h"

#include "daemon/wire/map_chunks.h"
#include "daemon/wire/query.h"

namespace astar::daemon {

v1::IndexInfo info_of(const IndexStatus& index, bool of_grid) {
  v1::IndexInfo info;
  if (of_grid) info.set_moves(wire::to_wire(index.moves));
  info.set_ready(index.ready);
  info.set_bytes(index.bytes);
  return info;
}

v1::MapInfo info_of(const HeldMap& held) {
  const Snapshot revision = held.snapshot();
  v1::MapInfo info;
  info.set_name(held.name());
  info.set_revision(revision->number());
  *info.mutable_shape() = wire::shape_of(revision->map());
  info.set_bytes(bytes_of(revision->map()));
  for (const IndexStatus& index : held.indexes())
    *info.add_indexes() = info_of(index, info.shape().has_grid());
  return info;
}

}  // namespace astar::daemon
