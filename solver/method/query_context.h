#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "solver/heuristic/plugin_set.h"
#include "solver/method/map_view.h"
#include "solver/method/method.h"
#include "solver/method/state_engine.h"
#include "solver/revision/revision.h"

namespace astar {

// What the methods of one Search share: its validated options, the query at hand, and the work done on it.
struct QueryContext {
  // The travel options come from `travel`, and the rest from `options`.
  QueryContext(const PluginSet& plugins, WorkspacePool& workspaces, Snapshot revision, const Travel& travel,
               const Options& options, Tracing tracing);

  MethodInfo info_for(Algorithm ran, std::string_view heuristic, bool exact) const;
  // The heuristic that the caller chose, or else the map's default.
  std::string_view heuristic_name() const;
  // Points that heuristic at some nodes, and returns the rules to search by.
  Rules aim_at(std::span<const NodeId> nodes);
  // The same with a method's own estimates, which must last for the search.
  Rules aim_with(const EstimateCallback& estimates);
  Rules aim_with(const OpenedPlugin& heuristic, std::span<const NodeId> nodes);
  bool has_limit() const { return rules.max_cost != kInfinity || rules.max_expansions != kUnlimited; }

  const PluginSet& plugins;
  WorkspacePool& workspaces;
  const Snapshot revision;
  const std::unique_ptr<MapView> view;
  const Tracing tracing;
  const Algorithm algorithm;
  const bool has_own_estimate;  // the caller gave a heuristic or a weight
  const bool partial;
  const bool smooth;
  const PathForm form;
  const double within;
  const EstimateCallback callback;
  std::shared_ptr<const OpenedPlugin> plugin;
  Rules rules;

  // The query at hand.
  NodeId start = 0;
  std::vector<NodeId> goals;        // as the caller gave them, after snapping
  std::vector<NodeId> shown_goals;  // to a plugin, where the view has nodes of its own
  MapTarget target;                 // has the usable nodes that count as a goal
  std::unique_ptr<StateGraph> state_graph;
  StateQuery states;  // has a graph if the search is over states, and then `start` is one of several

  // What the methods leave. The route may be left out if the cost is known and no path is wanted.
  NodeId end = 0;
  Path route;
  std::optional<double> cost;
  Counters counters;         // of the searches that have ended
  std::uint64_t effort = 0;  // what they took, in expansions of A*
  std::vector<Event> events;

  // The methods take turns with one engine, so that a Search never holds the memory of two.
  std::unique_ptr<Engine> engine;
  const Method* engine_maker = nullptr;
};

}  // namespace astar
