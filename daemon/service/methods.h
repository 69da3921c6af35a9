#pragma once

// The daemon's methods, which every transport calls in the same way.

#include <string_view>
#include <type_traits>

#include "daemon/service/handlers.h"
#include "wire/known_fields.h"

namespace astar::daemon {

// `In` is a request or a Reader, and `Out` a response or a Writer.
template <class In, class Out>
struct Method {
  constexpr Method(std::string_view name, Right needed, void (*handler)(Call&, const In&, Out&))
      : name(name), needed(needed), handler(handler) {}

  // Admits the call, refuses any request with a field that this daemon does not know, and runs the handler.
  grpc::Status serve(Resources& resources, Caller& caller, const In& in, Out& out) const {
    const auto run = [&](Call& call) {
      if constexpr (std::is_base_of_v<google::protobuf::Message, In>) {
        wire::check_known(in);
        handler(call, in, out);
      } else {
        const auto read_and_check = [&in](auto& request) {
          if (!in(request)) return false;
          wire::check_known(request);
          return true;
        };
        handler(call, read_and_check, out);
      }
    };
    return Call::serve(resources, caller, name, needed, std::cref(run));
  }

  std::string_view name;
  Right needed;
  void (*handler)(Call&, const In&, Out&);
};

inline constexpr Method kSearch("Search", Right::search, search);
inline constexpr Method kStreamSearch("StreamSearch", Right::search, stream_search);
inline constexpr Method kBatchSearch("BatchSearch", Right::search, batch_search);
inline constexpr Method kStreamQueries("StreamQueries", Right::search, stream_queries);
inline constexpr Method kReach("Reach", Right::search, reach);
inline constexpr Method kCostMatrix("CostMatrix", Right::search, cost_matrix);
inline constexpr Method kPlanFleet("PlanFleet", Right::search, plan_fleet);
inline constexpr Method kCheckFleet("CheckFleet", Right::search, check_fleet);
inline constexpr Method kListHeuristics("ListHeuristics", Right::search, list_heuristics);
inline constexpr Method kListMaps("ListMaps", Right::search, list_maps);
inline constexpr Method kDescribeMap("DescribeMap", Right::search, describe_map);
inline constexpr Method kDownloadMap("DownloadMap", Right::search, download_map);
inline constexpr Method kUploadMap("UploadMap", Right::search, upload_map);
inline constexpr Method kReleaseMap("ReleaseMap", Right::search, release_map);

inline constexpr Method kPutMap("PutMap", Right::admin, put_map);
inline constexpr Method kEditMap("EditMap", Right::admin, edit_map);
inline constexpr Method kPrepareMap("PrepareMap", Right::admin, prepare_map);
inline constexpr Method kRemoveMap("RemoveMap", Right::admin, remove_map);
inline constexpr Method kReloadPlugins("ReloadPlugins", Right::admin, reload_plugins);

}  // namespace astar::daemon
