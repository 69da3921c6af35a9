#include "solver/fleet/repair.h"

#include <algorithm>
#include <utility>

namespace astar::fleet {
namespace {

constexpr std::int64_t kSpareDisplacements = 64;
// An agent displaces others rather than take this many steps more than twice its least.
constexpr int kSpareSteps = 128;

}  // namespace

Repair::Repair(const Instance& instance, Measurer& measurer, std::uint64_t seed, int patience)
    : instance_(instance),
      measurer_(measurer),
      patience_(patience),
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
    displacements_left_ = (patience_ * std::ssize(waiting_)) + kSpareDisplacements;
  }
  while (next_ < waiting_.size()) {
    if (displacements_left_ < 0) return Verdict::given_up;
    if (next_ == 0 || !instance_.tasks[waiting_[next_]].table) {
      if (const Verdict verdict = measurer_.advance(waiting_, work); verdict != Verdict::solved)
        return verdict;
    }
    if (work <= 0) return Verdict::undecided;
    // Short trips go first. Later agents then go round their goals, and do not keep them from arriving.
    if (next_ == 0)
      std::ranges::stable_sort(waiting_, {},
                               [this](AgentId agent) { return instance_.tasks[agent].distance; });
    fit(waiting_[next_++], work);
  }
  return Verdict::solved;
}

// Takes routes out of the way of the agent's shortest, and then puts back those that still fit. The first to
// go are those that end on it, since they shut an aisle for good, and then ever more of those that it would
// meet.
void Repair::fit(AgentId agent, std::int64_t& work) {
  const Task& task = instance_.tasks[agent];
  std::vector<std::pair<AgentId, Route>> displaced;
  const auto displace = [&](AgentId other) {
    if (other != kNobody) displaced.emplace_back(other, timetable_.remove(other));
  };
  Route route;
  for (std::size_t count = 0;; count = (2 * count) + 1) {
    if (const int least = sipp_.least_cost(agent); least != kForever)
      route = sipp_.find(agent, least + task.distance + kSpareSteps, work);
    if (!route.empty()) break;
    const Route shortest = shortest_route(instance_.roadmap, task);
    for (const Vertex vertex : shortest) displace(timetable_.occupant(vertex, kForever - 1));
    std::vector<AgentId> obstacles;
    timetable_.list_obstacles(shortest, obstacles, count);
    std::ranges::for_each(obstacles, displace);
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
