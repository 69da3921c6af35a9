#include "solver/fleet/repair.h"

#include <algorithm>
#include <utility>

namespace astar::fleet {
namespace {

constexpr std::int64_t kSpareDisplacements = 64;
// An agent displaces others rather than take this many steps more than twice its least.
constexpr int kSpareSteps = 32;

}  // namespace

Repair::Repair(const Instance& instance, Measurer& measurer, std::uint64_t seed)
    : instance_(instance),
      measurer_(measurer),
      random_(seed),
      timetable_(instance),
      sipp_(instance, timetable_, random_) {}

void Repair::offer(AgentId agent, Route route) {
  if (timetable_.fits(route)) timetable_.add(agent, std::move(route));
}

Verdict Repair::advance(std::int64_t& work) {
  if (!std::exchange(is_listed_, true)) {
    for (AgentId agent = 0; agent < routes().size(); ++agent) {
      if (routes()[agent].empty()) waiting_.push_back(agent);
    }
    displacements_left_ = std::ssize(waiting_) + kSpareDisplacements;
  }
  while (!waiting_.empty()) {
    if (displacements_left_ < 0) return Verdict::given_up;
    if (!is_sorted_ || !instance_.tasks[waiting_.back()].table) {
      if (const Verdict verdict = measurer_.advance(waiting_, work); verdict != Verdict::solved)
        return verdict;
    }
    // Short trips go first. Later agents then go round their goals, and do not keep them from arriving.
    if (!std::exchange(is_sorted_, true))
      std::ranges::stable_sort(waiting_, {},
                               [this](AgentId agent) { return -instance_.tasks[agent].distance; });
    if (work <= 0) return Verdict::undecided;
    const AgentId agent = waiting_.back();
    waiting_.pop_back();
    fit(agent, work);
  }
  return Verdict::solved;
}

// Takes ever more routes out of the way of the agent's shortest, and then puts back those that still fit.
void Repair::fit(AgentId agent, std::int64_t& work) {
  const Task& task = instance_.tasks[agent];
  std::vector<std::pair<AgentId, Route>> displaced;
  Route route;
  for (std::size_t count = 2;; count *= 4) {
    if (const int least = sipp_.least_cost(agent); least != kForever)
      route = sipp_.find(agent, least + task.distance + kSpareSteps, work);
    if (!route.empty()) break;
    std::vector<AgentId> obstacles;
    timetable_.list_obstacles(shortest_route(instance_.roadmap, task), obstacles, count);
    for (const AgentId other : obstacles) displaced.emplace_back(other, timetable_.remove(other));
  }
  work -= std::ssize(route);
  timetable_.add(agent, std::move(route));
  for (auto& [other, its_route] : displaced) {
    offer(other, std::move(its_route));
    if (!routes()[other].empty()) continue;
    waiting_.push_back(other);
    --displacements_left_;
  }
}

}  // namespace astar::fleet
