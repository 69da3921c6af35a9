#include "solver/kinds/grid/index/leg_landmarks.h"

#include <cmath>
#include <utility>

namespace astar::indexing {
namespace {

// Stands for any higher cost too. It is finite so that it can be subtracted from itself.
constexpr float kFar = 1e30F;
// More than rounding to a float can move a number by.
constexpr float kMargin = 4e-7F;
constexpr std::size_t kTriesForLargestPart = 4;

float round_down(double cost) {
  const auto rounded = static_cast<float>(std::min<double>(cost, kFar));
  return rounded > cost ? std::nextafter(rounded, -kFar) : rounded;
}

}  // namespace

LegLandmarks::Aim::Aim() {
  nearest_.fill(kFar);
  farthest_.fill(-kFar);
}

void LegLandmarks::Aim::add(const Costs& terminal, double cost) {
  const float leg = round_down(cost);
  for (std::size_t i = 0; i < kCount; ++i) {
    const float nearer = (terminal[i] + leg) * (1 - kMargin);
    const float farther = (terminal[i] * (1 + kMargin)) - (leg * (1 - kMargin));
    nearest_[i] = nearer < nearest_[i] ? nearer : nearest_[i];
    farthest_[i] = farther > farthest_[i] ? farther : farthest_[i];
  }
}

double LegLandmarks::Aim::bound_from(const Costs& subgoal) const {
  std::array<float, 4> bounds{};
  for (std::size_t first = 0; first < kCount; first += bounds.size()) {
    for (std::size_t lane = 0, i = first; lane < bounds.size(); ++lane, ++i) {
      const float beyond = nearest_[i] - subgoal[i];
      const float before = subgoal[i] - farthest_[i];
      const float bound = beyond > before ? beyond : before;
      bounds[lane] = bound > bounds[lane] ? bound : bounds[lane];
    }
  }
  return std::max(std::max(bounds[0], bounds[1]), std::max(bounds[2], bounds[3])) * (1 - kMargin);
}

// Each landmark is as far as can be from those before it. They all lie in one part of the map, a large one.
LegLandmarks::LegLandmarks(const Legs& legs, const Checkpoint& checkpoint) {
  const std::size_t size = legs.vertex_count();

  grow(size);
  if (size == 0) return;
  std::pair<std::size_t, Vertex> largest;
  for (std::size_t i = 1; i <= kTriesForLargestPart; ++i) {
    const auto seed = static_cast<Vertex>(size * i / (kTriesForLargestPart + 1));
    if (costs_[seed].costs[0] == kFar)
      largest = std::max(largest, {spread(legs, 0, {{seed, 0}}, checkpoint), seed});
  }
  const auto start_over = [&](Vertex landmark) {
    for (Line& line : costs_) line.costs[0] = kFar;
    spread(legs, 0, {{landmark, 0}}, checkpoint);
  };
  const auto farthest_from = [&](std::size_t landmarks) {
    const auto remoteness = [&](const Line& line) {
      return line.costs[0] == kFar
                 ? -1
                 : *std::min_element(line.costs.begin(),
                                     line.costs.begin() + static_cast<std::ptrdiff_t>(landmarks));
    };
    return static_cast<Vertex>(std::ranges::max_element(costs_, {}, remoteness) - costs_.begin());
  };
  start_over(largest.second);
  start_over(farthest_from(1));
  for (std::size_t landmark = 1; landmark < kCount; ++landmark)
    spread(legs, landmark, {{farthest_from(landmark), 0}}, checkpoint);
}

void LegLandmarks::grow(std::size_t subgoals) {
  Line unreached{};
  unreached.costs.fill(kFar);
  costs_.resize(subgoals, unreached);
}

void LegLandmarks::follow(const Legs& legs, std::span<const Link> changed) {
  grow(legs.vertex_count());
  for (std::size_t landmark = 0; landmark < kCount; ++landmark) {
    std::vector<Terminal> offers;
    for (const Link& leg : changed) {
      const double tail = costs_[leg.tail].costs[landmark];
      const double head = costs_[leg.head].costs[landmark];
      if (std::min(tail, head) + leg.cost < std::max(tail, head))
        offers.push_back({tail < head ? leg.head : leg.tail, std::min(tail, head) + leg.cost});
    }
    spread(legs, landmark, std::move(offers), {});
  }
}

// Dijkstra's search, through the subgoals whose costs it lowers. Returns how many those are.
std::size_t LegLandmarks::spread(const Legs& legs, std::size_t landmark, std::vector<Terminal> offers,
                                 const Checkpoint& checkpoint) {
  const auto cost_at = [&](Vertex subgoal) -> float& { return costs_[subgoal].costs[landmark]; };
  for (Terminal& offer : offers)
    offer.cost = cost_at(offer.vertex) = std::min(cost_at(offer.vertex), round_down(offer.cost));
  std::ranges::make_heap(offers, std::greater(), &Terminal::cost);
  std::size_t lowered = 0;
  while (!offers.empty()) {
    std::ranges::pop_heap(offers, std::greater(), &Terminal::cost);
    const auto [subgoal, cost] = offers.back();
    offers.pop_back();
    if (cost > cost_at(subgoal)) continue;
    if (checkpoint) checkpoint();
    ++lowered;
    for (const Legs::Leg& leg : legs.from(subgoal)) {
      if (cost + leg.cost >= cost_at(leg.other)) continue;
      offers.push_back({leg.other, cost_at(leg.other) = round_down(cost + leg.cost)});
      std::ranges::push_heap(offers, std::greater(), &Terminal::cost);
    }
  }
  return lowered;
}

}  // namespace astar::indexing
