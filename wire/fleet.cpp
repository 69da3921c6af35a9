#include "wire/fleet.h"

#include <numeric>
#include <utility>

#include "solver/fail.h"
#include "wire/enums.h"
#include "wire/query.h"
#include "wire/sizes.h"

namespace astar::wire {
namespace {

void write_summary(const FleetPlan& plan, v1::FleetPlan& message) {
  message.set_outcome(number_of<v1::Outcome>(kOutcomes, plan.outcome));
  message.set_cost(plan.cost);
  message.set_optimal(plan.optimal);
  message.set_lower_bound(plan.lower_bound);
  message.set_makespan(plan.makespan);
  for (const std::vector<NodeId>& path : plan.paths) message.add_path_lengths(path.size());
  message.set_reason(plan.reason);
  message.mutable_agents()->Assign(plan.agents.begin(), plan.agents.end());
  message.set_iterations(plan.iterations);
  message.set_revision(plan.revision);
  message.set_first_micros(plan.first_micros);
  message.set_micros(plan.micros);
  message.set_is_final(plan.is_final);
}

FleetPlan read_summary(const v1::FleetPlan& message) {
  const std::optional<Outcome> outcome = value_of(kOutcomes, message.outcome(), "outcome");
  if (!outcome) reject("the daemon sent a plan without an outcome");
  return {.outcome = *outcome,
          .optimal = message.optimal(),
          .is_final = message.is_final(),
          .cost = message.cost(),
          .lower_bound = message.lower_bound(),
          .makespan = message.makespan(),
          .iterations = message.iterations(),
          .revision = message.revision(),
          .first_micros = message.first_micros(),
          .micros = message.micros(),
          .reason = message.reason(),
          .agents = {message.agents().begin(), message.agents().end()}};
}

}  // namespace

v1::Agent to_wire(const Agent& agent) {
  v1::Agent message;
  if (agent.start) *message.mutable_from() = to_wire(*agent.start);
  if (agent.goal) *message.mutable_to() = to_wire(*agent.goal);
  for (const Place& place : agent.path) *message.add_path() = to_wire(place);
  message.mutable_path_nodes()->Assign(agent.path_nodes.begin(), agent.path_nodes.end());
  return message;
}

std::vector<Agent> from_wire(const Agents& agents) {
  check_agent_count(agents.size());
  std::vector<Agent> converted;
  for (const v1::Agent& message : agents) {
    const std::string field = "agents[" + std::to_string(converted.size()) + "].";
    Agent& agent = converted.emplace_back();
    if (message.has_from()) agent.start = from_wire(message.from(), field + "from");
    if (message.has_to()) agent.goal = from_wire(message.to(), field + "to");
    agent.path = from_wire(message.path(), field + "path");
    agent.path_nodes.assign(message.path_nodes().begin(), message.path_nodes().end());
  }
  return converted;
}

void write(const FleetOptions& options, v1::PlanFleetRequest& request) {
  if (options.seconds) request.set_seconds(*options.seconds);
  if (options.iterations) request.set_iterations(*options.iterations);
  request.set_seed(options.seed);
  request.set_elapsed(options.elapsed);
  request.set_order(options.order);
}

FleetOptions options_of(const v1::PlanFleetRequest& request) {
  return {.travel = travel_from_wire(request.options()),
          .seconds = request.has_seconds() ? std::optional(request.seconds()) : std::nullopt,
          .iterations = request.has_iterations() ? std::optional(request.iterations()) : std::nullopt,
          .seed = request.seed(),
          .elapsed = request.elapsed(),
          .order = request.order()};
}

void send_plan(const FleetPlan& plan, const ResultWriter& nodes,
               const std::function<void(const v1::PlanFleetResponse&)>& send) {
  constexpr std::size_t kPassageBytes = 10;
  v1::PlanFleetResponse message;
  std::size_t bytes = 0;
  const auto count = [&](std::size_t added) {
    bytes += added;
    if (bytes < kFullMessageBytes) return;
    send(std::exchange(message, {}));
    bytes = 0;
  };
  for (const std::vector<NodeId>& path : plan.paths) {
    for (const NodeId& node : path) {
      nodes.append({&node, 1}, *message.mutable_paths());
      count(nodes.bytes(node));
    }
  }
  for (const Passage& passage : plan.order) {
    nodes.append({&passage.node, 1}, *message.mutable_order_places());
    message.add_order_agents(passage.agent);
    message.add_order_steps(passage.step);
    count(nodes.bytes(passage.node) + kPassageBytes);
  }
  write_summary(plan, *message.mutable_plan());
  send(message);
}

std::optional<FleetPlan> FleetReader::read(const v1::PlanFleetResponse& message) {
  joined_.MergeFrom(message);
  if (!message.has_plan()) return std::nullopt;
  const v1::PlanFleetResponse whole = std::exchange(joined_, {});
  const auto& lengths = whole.plan().path_lengths();
  const auto& nodes = whole.paths().nodes();
  const int passages = whole.order_places().nodes_size();
  if ((!nodes.empty() && std::accumulate(lengths.begin(), lengths.end(), std::int64_t{0}) != nodes.size()) ||
      passages != whole.order_agents_size() || passages != whole.order_steps_size()) {
    reject("the daemon sent a plan whose lengths disagree");
  }
  FleetPlan plan = read_summary(whole.plan());
  for (auto first = nodes.begin(); first != nodes.end(); first += std::ssize(plan.paths.back()))
    plan.paths.emplace_back(first, first + lengths[static_cast<int>(plan.paths.size())]);
  for (int i = 0; i < passages; ++i)
    plan.order.push_back({whole.order_places().nodes(i), whole.order_agents(i), whole.order_steps(i)});
  return plan;
}

v1::CheckFleetResponse to_wire(const std::optional<Flaw>& flaw) {
  v1::CheckFleetResponse response;
  if (!flaw) return response;
  response.set_reason(flaw->reason);
  response.mutable_agents()->Assign(flaw->agents.begin(), flaw->agents.end());
  response.set_step(flaw->step);
  return response;
}

std::optional<Flaw> from_wire(const v1::CheckFleetResponse& response) {
  if (response.reason().empty()) return std::nullopt;
  return Flaw{response.reason(), {response.agents().begin(), response.agents().end()}, response.step()};
}

}  // namespace astar::wire
