#include "solver/fleet/timetable.h"

#include <algorithm>
#include <utility>

namespace astar::fleet {
namespace {

constexpr Timetable::Stay kEndOfTime = {kForever, kForever, kNobody, 0};

}  // namespace

Timetable::Timetable(const Instance& instance)
    : routes_(instance.tasks.size()),
      runs_(instance.roadmap.size()),
      room_(runs_.size(), 1),
      stays_(runs_.size(), kEndOfTime) {
  for (Vertex vertex = 0; vertex < runs_.size(); ++vertex) runs_[vertex] = {vertex, 1};
}

void Timetable::add(AgentId agent, Route route) {
  for_each_stay(route, [&](Vertex vertex, int begin, int end) { insert(vertex, {begin, end, agent, 0}); });
  routes_[agent] = std::move(route);
}

void Timetable::insert(Vertex vertex, const Stay& stay) {
  Run& run = runs_[vertex];
  if (run.count == room_[vertex]) {
    const std::size_t first = stays_.size();
    stays_.resize(first + (room_[vertex] = (2 * run.count) + 2));
    std::ranges::copy(stays(vertex), &stays_[first]);
    run.first = static_cast<std::uint32_t>(first);
  }
  std::size_t index = run.first + run.count++;
  for (; index > run.first && stays_[index - 1].begin > stay.begin; --index)
    stays_[index] = stays_[index - 1];
  stays_[index] = stay;
}

Route Timetable::remove(AgentId agent) {
  for_each_stay(routes_[agent], [&](Vertex vertex, int begin, int /*end*/) {
    Stay* const after = stay_after(vertex, begin);
    std::copy(after, stays(vertex).data() + runs_[vertex].count, after - 1);
    --runs_[vertex].count;
  });
  return std::exchange(routes_[agent], {});
}

AgentId Timetable::occupant(Vertex vertex, int step) const {
  const std::size_t after = index_after(vertex, step);
  return after > runs_[vertex].first && stays_[after - 1].end > step ? stays_[after - 1].agent : kNobody;
}

void Timetable::list_obstacles(const Route& route, std::vector<AgentId>& agents, std::size_t most) const {
  const auto add = [&](AgentId agent) {
    if (agent != kNobody && agents.size() < most && std::ranges::find(agents, agent) == agents.end())
      agents.push_back(agent);
  };
  for_each_stay(route, [&](Vertex vertex, int begin, int end) {
    std::size_t index = index_after(vertex, begin);
    if (index > runs_[vertex].first) {
      const Stay& last = stays_[index - 1];
      const bool swaps = last.end == begin && routes_[last.agent][begin] == route[begin - 1];
      if (last.end > begin || swaps) add(last.agent);
    }
    for (; stays_[index].begin < end; ++index) add(stays_[index].agent);
  });
}

bool Timetable::fits(const Route& route) const {
  std::vector<AgentId> obstacles;
  list_obstacles(route, obstacles, 1);
  return obstacles.empty();
}

void Timetable::clear_labels() {
  for (Stay& stay : stays_) stay.label = 0;
}

std::size_t Timetable::bytes() const {
  return (stays_.capacity() * sizeof(Stay)) + (runs_.size() * (sizeof(Run) + sizeof room_[0]));
}

}  // namespace astar::fleet
