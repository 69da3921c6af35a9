#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "solver/method/field_sweep.h"
#include "wire/result.h"

namespace astar {

// A whole field, gathered from the messages that it came in: a list, cheapest first, or dense arrays.
struct DistanceField {
  // Takes a ReachResponse.
  void append(const auto& part) {
    const auto add = [](auto& items, const auto& more) {
      items.insert(items.end(), more.begin(), more.end());
    };
    add(nodes, part.nodes());
    add(shape, part.shape());
    add(costs, part.costs());
    add(sources, part.sources());
    add(steps, part.steps());
    for (const v1::Stretch& stretch : part.stretches()) {
      stretches.push_back(wire::from_wire(stretch));
      stretch_bytes += sizeof(Stretch) + stretch.ByteSizeLong();
    }
    revision = part.revision();
  }
  std::size_t bytes() const {
    return stretch_bytes + (costs.size() * sizeof(double)) +
           ((nodes.size() + sources.size() + steps.size()) * sizeof(NodeId));
  }

  bool is_of_ways() const { return !stretches.empty() && stretches.front().way != 0; }
  bool leads_to_goals() const { return direction == Direction::to; }
  std::string_view name_of_source() const { return leads_to_goals() ? "goal" : "source"; }
  // For a list with steps.
  std::optional<NodeId> next(std::size_t at) const {
    return steps.at(at) == kNowhere ? std::nullopt : std::optional(nodes.at(steps[at]));
  }

  Direction direction = Direction::from;
  std::vector<NodeId> nodes;       // of a list
  std::vector<std::size_t> shape;  // of arrays
  std::vector<double> costs;
  std::vector<std::int32_t> sources;  // these two are empty unless they were asked for
  std::vector<std::int32_t> steps;
  std::vector<Stretch> stretches;  // of a list, on a map with spots
  std::size_t stretch_bytes = 0;
  std::uint64_t revision = 0;
};

}  // namespace astar
