// Listing and reloading heuristics.

#include <array>

#include "daemon/service/handlers.h"

namespace astar::daemon {

void list_heuristics(Call& call, const v1::ListHeuristicsRequest& /*request*/,
                     v1::ListHeuristicsResponse& response) {
  for (const auto& [name, description] : call.resources().plugins.list()) {
    v1::ListHeuristicsResponse::Heuristic& heuristic = *response.add_heuristics();
    heuristic.set_name(name);
    heuristic.set_description(as_utf8(description));
  }
}

void reload_plugins(Call& call, const v1::ReloadPluginsRequest& /*request*/,
                    v1::ReloadPluginsResponse& response) {
  using Change = v1::ReloadPluginsResponse::Change;
  constexpr std::array kKinds = {Change::KIND_ADDED, Change::KIND_REPLACED, Change::KIND_REMOVED,
                                 Change::KIND_FAILED};
  for (const PluginChange& change : call.resources().plugins.reload()) {
    Change& reported = *response.add_changes();
    reported.set_kind(kKinds.at(static_cast<std::size_t>(change.kind)));
    reported.set_name(change.name);
    reported.set_message(as_utf8(change.message));
  }
}

}  // namespace astar::daemon
