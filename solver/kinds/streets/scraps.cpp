#include "solver/kinds/streets/scraps.h"

#include <algorithm>
#include <numeric>

namespace astar::streets {
namespace {

// A strong component with this many states is a real network, even beside a larger one, as on an island.
constexpr std::size_t kStatesOfRealNetwork = 1000;
// Without one of this many, the map is a sketch, whose one-way streets need not lead back.
constexpr std::size_t kStatesOfAnyNetwork = 64;
// In a sketch, a scrap is a part with less than this share of the length of the longest.
constexpr double kShareOfScrap = 0.75;

// The strong components, each after all those that it leads to (Tarjan, 1972).
Lists<StateId> strong_components(const TurnGraph& turns) {
  constexpr std::uint32_t kDone = UINT32_MAX;
  struct Call {
    StateId state;
    std::uint32_t turn;
    std::uint32_t place;  // on the stack, from 1
  };
  Lists<StateId> components;
  components.items.reserve(turns.size());
  std::vector<std::uint32_t> lowest(turns.size());
  std::vector<StateId> stack;
  std::vector<Call> calls;
  const auto enter = [&](StateId state) {
    stack.push_back(state);
    calls.push_back({state, 0, lowest[state] = static_cast<std::uint32_t>(stack.size())});
  };
  for (StateId root = 0; root < turns.size(); ++root) {
    if (lowest[root] == 0) enter(root);
    while (!calls.empty()) {
      const auto [state, turn, place] = calls.back();
      if (turn < turns.from(state).size()) {
        const StateId next = turns.from(state)[turn].next;
        if (lowest[next] == 0) {
          enter(next);
        } else {
          lowest[state] = std::min(lowest[state], lowest[next]);
          ++calls.back().turn;
        }
        continue;
      }
      calls.pop_back();
      if (lowest[state] != place) continue;
      components.add(std::span(stack).subspan(place - 1));
      for (; stack.size() >= place; stack.pop_back()) lowest[stack.back()] = kDone;
    }
  }
  return components;
}

std::vector<bool> scraps_of_sketch(const Segments& segments, std::size_t node_count) {
  std::vector<NodeId> parents(node_count);
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](NodeId node) {
    while (parents[node] != node) node = parents[node] = parents[parents[node]];
    return node;
  };
  for (ArcId arc = 0; arc < segments.size(); ++arc) {
    const NodeId root = root_of(segments[arc].head);
    parents[root_of(segments[arc].tail)] = root;
  }
  std::vector<double> lengths(node_count);
  for (ArcId arc = 0; arc < segments.size(); ++arc)
    lengths[root_of(segments[arc].tail)] += segments.main_of(arc) == arc ? segments[arc].length : 0;
  const double longest = std::ranges::max(lengths);
  std::vector<bool> scraps(segments.size());
  for (ArcId arc = 0; arc < segments.size(); ++arc)
    scraps[arc] = lengths[root_of(segments[arc].tail)] < kShareOfScrap * longest;
  return scraps;
}

}  // namespace

std::vector<bool> find_scraps(const Segments& segments, const TurnGraph& turns, std::size_t node_count) {
  const Lists<StateId> components = strong_components(turns);
  std::size_t largest = 0;
  for (std::size_t i = 0; i < components.size(); ++i) largest = std::max(largest, components[i].size());
  if (largest < kStatesOfAnyNetwork) return scraps_of_sketch(segments, node_count);
  const auto is_real = [&](std::size_t i) {
    return components[i].size() >= std::min(largest, kStatesOfRealNetwork);
  };

  std::vector<bool> leads_there(turns.size());
  const auto goes_on = [&](StateId state) {
    return std::ranges::any_of(turns.from(state),
                               [&](const Turn& turn) -> bool { return leads_there[turn.next]; });
  };
  for (std::size_t i = 0; i < components.size(); ++i) {
    if (!is_real(i) && std::ranges::none_of(components[i], goes_on)) continue;
    for (const StateId state : components[i]) leads_there[state] = true;
  }

  std::vector<bool> is_reached(turns.size());
  std::vector<bool> scraps(segments.size(), true);
  for (std::size_t i = components.size(); i-- > 0;) {
    if (!is_real(i) &&
        std::ranges::none_of(components[i], [&](StateId state) -> bool { return is_reached[state]; }))
      continue;
    for (const StateId state : components[i]) {
      for (const Turn& turn : turns.from(state)) {
        is_reached[turn.next] = true;
        if (leads_there[turns.after_stop(turn.next)]) scraps[segments.main_of(turn.arc)] = false;
      }
    }
  }
  return scraps;
}

}  // namespace astar::streets
