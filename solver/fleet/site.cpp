#include "solver/fleet/site.h"

#include <utility>

#include "solver/fail.h"
#include "solver/revision/priced_revisions.h"

void astar::check_agent_count(std::size_t count) {
  constexpr std::size_t kMaxAgents = 100'000;
  if (count > kMaxAgents) fail(Fault::over_limit, "the fleet is past the limit of {} agents", kMaxAgents);
}

namespace astar::fleet {
namespace {

constexpr std::size_t kMaxKeptBytes = std::size_t{256} << 20U;

// Diagonal steps would take longer than straight ones, and could cross each other.
Moves with_equal_steps(Moves moves) {
  if (is_for_hexes(moves)) return moves;
  return is_for_voxels(moves) ? Moves::six : Moves::four;
}

Travel for_fleet(Travel travel, const Map& map) {
  if (map.has_speeds())
    reject("a fleet moves in equal steps with no rules for turning, so not on a street map");
  if (travel.agent_size != 1 || travel.radius != 0)
    reject("each agent of a fleet takes up one place, so {} cannot be honoured",
           travel.radius != 0 ? "radius" : "agent_size");
  if (travel.turn_cost != 0 || travel.clearance.cost != 0)
    reject("every step of a fleet costs 1, so {} cannot be honoured",
           travel.turn_cost != 0 ? "turn_cost" : "clearance");
  if (travel.max_cost) reject("max_cost is not for fleets; limit the planning with seconds or iterations");
  const Moves moves = map.moves_for(travel.moves);
  if (!map.has_move_rules()) return travel;
  if (travel.moves && moves != with_equal_steps(moves)) {
    reject("every step of a fleet takes one unit of time, so it cannot take moves {}; use moves {}",
           name_of(moves), name_of(with_equal_steps(moves)));
  }
  travel.moves = with_equal_steps(moves);
  return travel;
}

}  // namespace

bool Survey::serves(const Travel& travel) const {
  return travel.avoid == travel_.avoid && (travel.avoid.empty() || travel.world == travel_.world);
}

Survey::Words Survey::table_of(Vertex goal) const {
  const std::scoped_lock lock(mutex_);
  const auto found = tables_.find(goal);
  return found == tables_.end() ? nullptr : found->second;
}

void Survey::keep(Vertex goal, Words words) {
  const std::scoped_lock lock(mutex_);
  if (table_bytes() > kMaxKeptBytes) tables_.clear();
  tables_.emplace(goal, std::move(words));
}

std::size_t Survey::bytes() const {
  const std::scoped_lock lock(mutex_);
  return roadmap_.bytes() + table_bytes();
}

Site::Site(Snapshot revision, Travel travel, std::span<const Agent> agents)
    : revision_(PricedRevisions::of(std::move(revision), travel.terrain)),
      travel_(for_fleet(std::move(travel), revision_->map())),
      view_(revision_->map().view(travel_)),
      survey_(std::static_pointer_cast<Survey>(revision_->derived().fleet_state())) {
  if (agents.empty()) reject("a fleet needs at least one agent");
  check_agent_count(agents.size());
  for (std::size_t agent = 0; agent < agents.size(); ++agent) {
    if (!agents[agent].path.empty() && !agents[agent].path_nodes.empty())
      reject("agent {} has a path both as places and as nodes", agent);
  }
  if (!survey_ || !survey_->serves(travel_)) builder_.emplace(*view_);
}

bool Site::advance(std::int64_t& work) {
  if (builder_ && builder_->advance(work)) {
    survey_ = std::make_shared<Survey>(std::move(builder_->roadmap()), travel_);
    revision_->derived().keep(survey_);
    builder_.reset();
  }
  return !builder_;
}

NodeId Site::locate(const Place& place, AgentId agent, std::string_view role) const try {
  const NodeId node = view_->match(place, role).node;
  if (!view_->map().has_node(node)) reject("its {} lies between nodes", role);
  return node;
} catch (const Error& error) {
  fail(error.fault(), "agent {}: {}", agent, error.what());
}

std::vector<NodeId> Site::locate_path(const Agent& given, AgentId agent) const {
  std::vector<NodeId> nodes = given.path_nodes;
  for (const NodeId node : nodes) {
    if (!view_->map().has_node(node))
      reject("agent {}: its path has {}, which is no node of the map", agent, node);
  }
  for (const Place& place : given.path) nodes.push_back(locate(place, agent, "path"));
  return nodes;
}

}  // namespace astar::fleet
