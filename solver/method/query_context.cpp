#include "solver/method/query_context.h"

#include <utility>

#include "solver/fail.h"
#include "solver/revision/derived.h"
#include "solver/revision/priced_revisions.h"

namespace astar {

QueryContext::QueryContext(const PluginSet& plugins, WorkspacePool& workspaces, Snapshot revision,
                           const Travel& travel, const Options& options, Tracing tracing)
    : plugins(plugins),
      workspaces(workspaces),
      revision(PricedRevisions::of(std::move(revision), travel.terrain)),
      view(this->revision->map().view(travel)),
      tracing(tracing),
      algorithm(options.algorithm),
      has_own_estimate(!options.heuristic.empty() || options.callback.estimate || options.weight != 1),
      partial(options.partial),
      smooth(options.smooth),
      form(options.path),
      within(options.within / view->unit()),
      callback(options.callback),
      rules{.greedy = algorithm == Algorithm::greedy,
            .weight = algorithm == Algorithm::greedy ? 1 : options.weight,
            .max_cost = view->max_cost(),
            .max_expansions = options.max_expansions.value_or(kUnlimited)},
      target(view->map()) {
  view->check(options);
  check_weight(options.weight);
  check_not_negative("within", options.within);
  if (within != 0) view->need_coordinates("within");
  if (partial) view->need_coordinates("partial");
  if (smooth && !view->can_smooth()) reject("smooth cannot be used on a {}", view->map().kind_name());
  if (smooth && travel.turn_cost != 0)
    reject("smooth cannot be used with turn_cost, since it makes turns that the search did not price");
  if (options.heuristic.empty()) return;
  if (callback.estimate) reject("give a heuristic by name or as a callback, not both");
  plugin =
      this->revision->derived().plugin(plugins.find(options.heuristic), view->moves(), options.checkpoint);
}

MethodInfo QueryContext::info_for(Algorithm ran, std::string_view heuristic, bool exact) const {
  return {ran, std::string(heuristic),
          view->map().has_move_rules() ? std::optional(view->moves()) : std::nullopt,
          exact && !smooth && view->is_exact()};
}

std::string_view QueryContext::heuristic_name() const {
  if (callback.estimate) return "callback";
  return plugin ? plugin->plugin().name() : view->map().default_heuristic(view->moves());
}

Rules QueryContext::aim_with(const EstimateCallback& estimates) {
  target.estimator.begin(estimates);
  view->allow_for_links(target.estimator);
  rules.promise = estimates.promise;
  return rules;
}

Rules QueryContext::aim_at(std::span<const NodeId> nodes) {
  if (callback.estimate) return aim_with(callback);
  if (!plugin && view->has_own_nodes()) {
    target.estimator.end();
    rules.promise = Promise::consistent;
    return rules;
  }
  if (!plugin) plugin = revision->derived().plugin(plugins.find(heuristic_name()), view->moves());
  return aim_with(*plugin, nodes);
}

Rules QueryContext::aim_with(const OpenedPlugin& heuristic, std::span<const NodeId> nodes) {
  if (view->has_own_nodes()) {
    target.estimator.end();
    shown_goals.clear();
    for (const NodeId node : nodes) shown_goals.push_back(view->map_node(node));
    nodes = shown_goals;
  }
  target.estimator.begin(heuristic, view->map_node(start), nodes);
  view->allow_for_links(target.estimator);
  rules.promise = target.estimator.promise();
  return rules;
}

}  // namespace astar
