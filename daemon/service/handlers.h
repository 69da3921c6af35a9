#pragma once

// One function for each call. What they throw becomes the call's status.

#include "astar/v1/admin_service.pb.h"
#include "astar/v1/search_service.pb.h"
#include "daemon/service/call.h"

namespace astar::daemon {

// search_calls.cpp
void search(Call& call, const v1::SearchRequest& request, v1::SearchResponse& response);
void stream_search(Call& call, const v1::StreamSearchRequest& request, Writer<v1::StreamSearchResponse>& out);

// batch_calls.cpp
void batch_search(Call& call, const v1::BatchSearchRequest& request, Writer<v1::BatchSearchResponse>& out);
void stream_queries(Call& call, Reader<v1::StreamQueriesRequest>& in, Writer<v1::StreamQueriesResponse>& out);

// flood_calls.cpp
void reach(Call& call, const v1::ReachRequest& request, Writer<v1::ReachResponse>& out);
void cost_matrix(Call& call, const v1::CostMatrixRequest& request, Writer<v1::CostMatrixResponse>& out);

// fleet_calls.cpp
void plan_fleet(Call& call, const v1::PlanFleetRequest& request, Writer<v1::PlanFleetResponse>& out);
void check_fleet(Call& call, const v1::CheckFleetRequest& request, v1::CheckFleetResponse& response);

// plugin_calls.cpp
void list_heuristics(Call& call, const v1::ListHeuristicsRequest& request,
                     v1::ListHeuristicsResponse& response);
void reload_plugins(Call& call, const v1::ReloadPluginsRequest& request, v1::ReloadPluginsResponse& response);

// catalogue_calls.cpp
void list_maps(Call& call, const v1::ListMapsRequest& request, v1::ListMapsResponse& response);
void describe_map(Call& call, const v1::DescribeMapRequest& request, v1::DescribeMapResponse& response);
void download_map(Call& call, const v1::DownloadMapRequest& request, Writer<v1::DownloadMapResponse>& out);
// Other handlers use these too.
v1::IndexInfo info_of(const IndexStatus& index, bool has_move_rules);
v1::MapInfo info_of(const MapSummary& map);
// The revision that the call has pinned, or else the latest of a held map, or an inline map as revision 1.
Snapshot resolve(const v1::MapSource& source, const Call& call);

// change_calls.cpp
void upload_map(Call& call, Reader<v1::UploadMapRequest>& in, v1::UploadMapResponse& response);
void release_map(Call& call, const v1::ReleaseMapRequest& request, v1::ReleaseMapResponse& response);
void put_map(Call& call, Reader<v1::PutMapRequest>& in, v1::PutMapResponse& response);
// What put_map does around receiving the map, for one that comes in another way.
v1::MapInfo keep_map(Call& call, const v1::PutMapRequest& request, const std::function<AnyMap()>& receive);
void edit_map(Call& call, const v1::EditMapRequest& request, v1::EditMapResponse& response);
void prepare_map(Call& call, const v1::PrepareMapRequest& request, Writer<v1::PrepareMapResponse>& out);
void remove_map(Call& call, const v1::RemoveMapRequest& request, v1::RemoveMapResponse& response);

}  // namespace astar::daemon
