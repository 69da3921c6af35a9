// Reading what the daemon holds.

#include "daemon/service/handlers.h"
#include "daemon/service/map_info.h"
#include "wire/map_chunks.h"

namespace astar::daemon {

void list_maps(Call& call, const v1::ListMapsRequest& /*request*/, v1::ListMapsResponse& response) {
  for (const MapSummary& map : call.resources().maps.list()) *response.add_maps() = info_of(map);
}

void describe_map(Call& call, const v1::DescribeMapRequest& request, v1::DescribeMapResponse& response) {
  const MapStore::Description latest = call.resources().maps.describe(request.name(), request.min_revision());
  *response.mutable_map() = info_of(latest.summary);
  response.set_unconfirmed(!latest.confirmed);
}

void download_map(Call& call, const v1::DownloadMapRequest& request, Writer<v1::DownloadMapResponse>& out) {
  const Snapshot revision =
      call.resources().maps.snapshot_for_export(request.name(), request.min_revision(), call.checkpoint());
  v1::DownloadMapResponse message;
  message.set_revision(revision->number());
  wire::write_chunks(revision->map(), [&](v1::MapChunk& chunk) {
    message.mutable_chunk()->Swap(&chunk);
    call.write(out, message);
    return true;
  });
}

}  // namespace astar::daemon
