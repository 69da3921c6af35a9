#include "solver/fleet/planner.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "solver/fail.h"

namespace astar::fleet {
namespace {

constexpr std::int64_t kPiece = 256;
// A proof is likely only for a few agents. The prover gets as much work as the rest up to this many, then
// less.
constexpr std::int64_t kFewAgents = 16;
constexpr std::size_t kMaxAgentsToProve = 256;
// Prioritized planning soon succeeds or gives up, so until then it gets this many times the work of
// improving.
constexpr std::int64_t kRepairShares = 2;
// LaCAM works alone for this many times the steps of the longest trip, which is nearly always enough.
constexpr std::int64_t kHeadStart = 4;
constexpr std::size_t kMaxNamedAgents = 8;

bool has_path(const Agent& agent) { return !agent.path.empty() || !agent.path_nodes.empty(); }

// "3, 5 and 8"
std::string list_of(std::span<const AgentId> agents) {
  std::string text;
  for (std::size_t i = 0; i < agents.size(); ++i) {
    if (i == kMaxNamedAgents) return text + fill_in(" and {} more", {agents.size() - i});
    text.append(i == 0 ? "" : i + 1 == agents.size() ? " and " : ", ").append(std::to_string(agents[i]));
  }
  return text;
}

}  // namespace

Planner::Planner(const Site& site, const std::vector<Agent>& agents, const FleetOptions& options)
    : site_(site), agents_(agents), options_(options), instance_{site.roadmap()}, everyone_(agents.size()) {
  std::iota(everyone_.begin(), everyone_.end(), 0);
  read_tasks();
  if (is_done_) return;
  measurer_.emplace(instance_, site.survey());
  if (std::ranges::any_of(agents, has_path)) start_repair();
}

void Planner::read_tasks() {
  std::vector<NodeId> starts;
  std::vector<NodeId> goals;
  for (const AgentId agent : everyone_) {
    const Agent& given = agents_[agent];
    if (!given.start) reject("agent {} has no start", agent);
    starts.push_back(site_.locate(*given.start, agent, "start"));
    goals.push_back(given.goal ? site_.locate(*given.goal, agent, "goal") : kNoNode);
  }
  check_distinct(starts, "start");
  check_distinct(goals, "goal");
  for (const AgentId agent : everyone_) {
    const bool has_goal = goals[agent] != kNoNode;
    const Task& task = instance_.tasks.emplace_back(
        Task{site_.vertex_of(starts[agent]), has_goal ? site_.vertex_of(goals[agent]) : kNoVertex});
    const auto blocked = [&](Outcome outcome, std::string_view role, NodeId node) {
      rule_out(outcome, fill_in("the {} of agent {}, {}, is blocked", {role, agent, site_.describe(node)}),
               {agent});
    };
    if (task.start == kNoVertex) return blocked(Outcome::start_blocked, "start", starts[agent]);
    if (!has_goal) continue;
    if (task.goal == kNoVertex) return blocked(Outcome::goal_blocked, "goal", goals[agent]);
    if (instance_.roadmap.components[task.start] != instance_.roadmap.components[task.goal])
      return rule_out_cut_off(agent);
  }
}

void Planner::check_distinct(const std::vector<NodeId>& nodes, std::string_view role) const {
  std::unordered_map<NodeId, AgentId> owners(nodes.size());
  for (const AgentId agent : everyone_) {
    const AgentId owner = owners.emplace(nodes[agent], agent).first->second;
    if (owner != agent && nodes[agent] != kNoNode)
      reject("agents {} and {} have the same {}, {}", owner, agent, role, site_.describe(nodes[agent]));
  }
}

// What is left of an agent's earlier path, from where it is now. Empty if that no longer leads to its goal.
Route Planner::earlier_route(AgentId agent) const {
  const Task& task = instance_.tasks[agent];
  std::vector<NodeId> nodes;
  try {
    nodes = site_.locate_path(agents_[agent], agent);
  } catch (const Error&) {
    return {};  // an edit may have removed one of its nodes
  }
  // An agent is more likely to be late than early.
  const NodeId start = instance_.roadmap.nodes[task.start];
  const auto due = nodes.begin() + std::min(std::size_t{options_.elapsed} + 1, nodes.size());
  const auto late = std::find(std::reverse_iterator(due), nodes.rend(), start);
  Route route(late != nodes.rend() ? std::prev(late.base()) : std::find(due, nodes.end(), start),
              nodes.end());
  for (Vertex last = task.start; Vertex& vertex : route) {
    vertex = site_.vertex_of(vertex);
    if (vertex != last && !instance_.roadmap.has_step(last, vertex)) return {};
    last = vertex;
  }
  trim(route);
  return !route.empty() && task.may_end_at(route.back()) ? route : Route();
}

std::int64_t Planner::step() {
  std::int64_t work = kPiece;
  if (!was_measured_ && repair_) {
    mend(work);
  } else if (!was_measured_) {
    const Verdict verdict = measurer_->advance(everyone_, work);
    if (verdict == Verdict::impossible) rule_out_cut_off(measurer_->cut_off());
    was_measured_ = verdict == Verdict::solved;
    // The first plan is seldom further off than this, and should not wait.
    prover_lead_ = 4 * static_cast<std::int64_t>(measurer_->lower_bound());
    may_prove_ = everyone_.size() <= kMaxAgentsToProve;
  } else if (may_prove_ && prover_lead_ < 0) {
    prove(work);
    prover_lead_ += (kPiece - work) * std::max<std::int64_t>(1, std::ssize(everyone_) / kFewAgents);
  } else {
    incumbent_ ? improve(work) : search(work);
    prover_lead_ -= kPiece - work;
  }
  if (incumbent_ && was_measured_) {
    verdict_.optimal = verdict_.optimal || std::cmp_equal(incumbent_->cost(), measurer_->lower_bound());
    is_done_ = verdict_.optimal || incumbent_->iterations() == options_.iterations;
  }
  return std::max<std::int64_t>(kPiece - work, 1);
}

void Planner::mend(std::int64_t& work) {
  for (; offered_ < everyone_.size(); ++offered_) {
    if (work <= 0) return;
    Route route = earlier_route(offered_);
    work -= 1 + std::ssize(route);
    if (!route.empty()) repair_->offer(offered_, std::move(route));
  }
  advance_repair(work);
}

// An attempt may go round in circles, or only need longer, so each has other ties and more patience than the
// last.
void Planner::start_repair() {
  ++attempts_;
  repair_ = std::make_unique<Repair>(instance_, *measurer_, options_.seed + attempts_, attempts_);
}

void Planner::advance_repair(std::int64_t& work) {
  const Verdict verdict = repair_->advance(work);
  repair_lead_ += kPiece - work;
  if (verdict == Verdict::impossible) rule_out_cut_off(measurer_->cut_off());
  if (verdict == Verdict::solved) take(repair_->routes());
  if (verdict != Verdict::undecided) repair_.reset();
}

void Planner::search(std::int64_t& work) {
  if (!lacam_) {
    lacam_ = std::make_unique<Lacam>(instance_, options_.seed);
    repair_lead_ =
        kHeadStart * std::ssize(everyone_) * std::ranges::max(instance_.tasks, {}, &Task::distance).distance;
  }
  if (repair_lead_ < 0) {
    if (!repair_) start_repair();
    return advance_repair(work);
  }
  const Verdict verdict = lacam_->advance(work);
  repair_lead_ -= kPiece - work;
  if (verdict == Verdict::impossible)
    rule_out(Outcome::unreachable, "the agents cannot all get past each other");
  if (verdict == Verdict::solved) take(lacam_->routes());
}

void Planner::improve(std::int64_t& work) {
  if (!lns_) {
    lns_ = std::make_unique<Lns>(instance_, *incumbent_, options_.seed);
    if (lacam_ && !repair_) start_repair();
    lacam_.reset();
    repair_lead_ = 0;
  }
  if (repair_ && repair_lead_ <= 0) return advance_repair(work);
  lns_->iterate(work);
  repair_lead_ -= kRepairShares * (kPiece - work);
}

void Planner::prove(std::int64_t& work) {
  if (!prover_) prover_ = std::make_unique<Prover>(instance_);
  const Verdict verdict = prover_->advance(incumbent_.get(), work);
  if (verdict == Verdict::undecided) return;
  if (verdict == Verdict::solved) {
    take(prover_->routes());
    verdict_.optimal = true;
  } else if (verdict == Verdict::impossible) {
    const std::vector<AgentId>& agents = prover_->culprits();
    rule_out(Outcome::unreachable, fill_in("agents {} cannot get past each other", {list_of(agents)}),
             agents);
  }
  prover_.reset();
  may_prove_ = false;
}

void Planner::take(const std::vector<Route>& routes) {
  if (incumbent_) return incumbent_->offer(routes);
  incumbent_ = std::make_unique<Incumbent>(routes);
  verdict_.outcome = Outcome::found;
}

void Planner::rule_out(Outcome outcome, std::string reason, std::vector<AgentId> agents) {
  verdict_.outcome = outcome;
  verdict_.reason = std::move(reason);
  verdict_.agents = std::move(agents);
  is_done_ = true;
}

void Planner::rule_out_cut_off(AgentId agent) {
  const Task& task = instance_.tasks[agent];
  const std::vector<NodeId>& nodes = instance_.roadmap.nodes;
  rule_out(Outcome::unreachable,
           fill_in("the goal of agent {}, {}, is cut off from its start, {}",
                   {agent, site_.describe(nodes[task.goal]), site_.describe(nodes[task.start])}),
           {agent});
}

FleetPlan Planner::summary() const {
  FleetPlan plan = verdict_;
  plan.lower_bound = measurer_ ? measurer_->lower_bound() : 0;
  plan.iterations = incumbent_ ? incumbent_->iterations() : 0;
  return plan;
}

std::size_t Planner::bytes() const {
  const auto bytes_of = [](const auto& part) { return part ? part->bytes() : 0; };
  // The incumbent has each route once, and so has each timetable.
  const std::size_t routes = incumbent_ ? 3 * sizeof(Vertex) * incumbent_->cost() : 0;
  return routes + bytes_of(measurer_) + bytes_of(repair_) + bytes_of(lacam_) + bytes_of(lns_) +
         bytes_of(prover_);
}

}  // namespace astar::fleet
