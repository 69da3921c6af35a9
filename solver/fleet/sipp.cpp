#include "solver/fleet/sipp.h"

#include <algorithm>
#include <utility>

namespace astar::fleet {

int Sipp::least_cost(AgentId agent) const {
  const Task& task = instance_.tasks[agent];
  if (task.goal == kNoVertex) return 0;
  const auto stays = timetable_.stays(task.goal);
  return stays.size() == 1 ? task.distance : std::max(task.distance, stays[stays.size() - 2].end);
}

Route Sipp::find(AgentId agent, int most, std::int64_t& work) {
  const Task& task = instance_.tasks[agent];
  least_ = least_cost(agent);
  most_ = most;
  if (least_ > most) return {};
  if (ceiling_ > std::numeric_limits<std::uint32_t>::max() - most - 1) {
    timetable_.clear_labels();
    ceiling_ = 0;
  }
  ceiling_ += most + 1;
  states_.clear();
  buckets_.clear();
  turn_ = random_.next();
  open({timetable_.stay_after(task.start, 0), task.start, 0, task.distance, kNoState});

  // NOLINTNEXTLINE(modernize-loop-convert): buckets are added on the way
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    while (buckets_[bucket] != kNoState) {
      const std::uint32_t index = buckets_[bucket];
      const State& state = states_[index];
      buckets_[bucket] = state.below;
      if (state.until->label != ceiling_ - state.arrival) continue;
      if (state.until->begin == kForever && task.may_end_at(state.vertex)) return route_to(index);
      --work;
      expand(index, task.table);
    }
  }
  return {};
}

ASTAR_ALWAYS_INLINE inline void Sipp::open(State state) {
  const auto bucket = static_cast<std::size_t>(std::max(state.arrival + state.distance - least_, 0));
  if (bucket >= buckets_.size()) buckets_.resize(bucket + 1, kNoState);
  state.until->label = ceiling_ - state.arrival;
  state.below = std::exchange(buckets_[bucket], static_cast<std::uint32_t>(states_.size()));
  states_.push_back(state);
}

ASTAR_ALWAYS_INLINE inline void Sipp::expand(std::uint32_t index, const DistanceTable& table) {
  const State from = states_[index];
  const Timetable::Stay next_here = *from.until;
  const unsigned own = table.code(from.vertex);
  const auto steps = instance_.roadmap.next[from.vertex];
  std::size_t turn = ((turn_ >> 32U) * steps.size()) >> 32U;
  for (std::size_t left = steps.size(); left > 0; --left) {
    turn = turn + 1 == steps.size() ? 0 : turn + 1;
    const Vertex vertex = steps[turn];
    const unsigned code = table.code(vertex);
    const int distance = from.distance + table.rise(own, code);
    const int latest = std::min(next_here.begin, most_ - distance);
    if (latest <= from.arrival || DistanceTable::is_cut_off(code)) continue;

    Timetable::Stay* until = timetable_.stay_after(vertex, from.arrival + 1);
    const bool is_first = until == timetable_.stays(vertex).data();
    for (int free = is_first ? 0 : until[-1].end; free <= latest; free = until++->end) {
      const int arrival = std::max(free, from.arrival + 1);
      if (arrival >= until->begin || until->label >= ceiling_ - arrival) continue;
      const bool swaps = free == next_here.begin && until[-1].agent == next_here.agent;
      if (!swaps) open({until, vertex, arrival, distance, index});
    }
  }
}

Route Sipp::route_to(std::uint32_t index) const {
  Route route(states_[index].arrival + 1);
  for (auto end = route.end(); index != kNoState; index = states_[index].parent) {
    const auto begin = route.begin() + states_[index].arrival;
    std::fill(begin, end, states_[index].vertex);
    end = begin;
  }
  return route;
}

}  // namespace astar::fleet
