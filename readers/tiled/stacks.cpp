#include "readers/tiled/stacks.h"

#include <algorithm>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats::tiled {

std::uint32_t Stacks::lay(const Layer& layer, std::uint32_t number, std::uint32_t below) {
  if (stacks_[below].is_sealed) return below;
  // A tile that has a class or a cost hides what is under it, as a bridge does. Any other is decoration.
  if (layer.cost || tiles_.contains(number)) below = 0;
  const auto [known, is_new] = known_.try_emplace({number, below, &layer}, stacks_.size());
  if (!is_new) return known->second;
  if (stacks_.size() == kMaxClasses)
    fail(Fault::over_limit, "tiles are stacked in over {} ways; name fewer layers with --layer", kMaxClasses);
  stacks_.push_back(stacked(layer, number, below == 0 ? Stack() : stacks_[below]));
  for (const std::string& name : stacks_.back().names) name_bytes_ += sizeof(std::string) + name.size();
  if (name_bytes_ > kMaxNameBytes)
    fail(Fault::over_limit, "the names of stacked tiles take over {} bytes; name fewer layers with --layer",
         kMaxNameBytes);
  return known->second;
}

Stacks::Stack Stacks::stacked(const Layer& layer, std::uint32_t number, const Stack& below) const {
  const auto found = tiles_.find(number);
  const Tile tile = found == tiles_.end() ? Tile() : found->second;
  Stack stack = below;
  const auto add = [&](const std::string& name) {
    if (!name.empty() && std::ranges::count(stack.names, name) == 0) stack.names.push_back(name);
  };
  add(std::to_string(number));
  if (!to_number(layer.name)) add(layer.name);  // which would pass for a tile
  add(tile.class_name);
  if (tile.cost || layer.cost) stack.cost = tile.cost ? tile.cost : layer.cost;
  stack.is_sealed = layer.cost == kInfinity && stack.cost == kInfinity;
  return stack;
}

bool Stacks::has_costs() const {
  return std::ranges::any_of(stacks_, [](const Stack& stack) { return stack.cost.has_value(); }) ||
         std::ranges::any_of(tiles_, [](const auto& each) { return each.second.cost.has_value(); });
}

CellClasses Stacks::classes(double plain_cost, double empty_cost) const {
  CellClasses classes;
  for (const Stack& stack : stacks_)
    classes.add({stack.names, stack.cost.value_or(classes.empty() ? empty_cost : plain_cost)});
  // Edits may lay a class that the level does not start with, such as that of an open door.
  for (const auto& [number, tile] : tiles_) {
    if (!tile.class_name.empty() && !classes.find(tile.class_name))
      classes.add({{std::to_string(number), tile.class_name}, tile.cost.value_or(plain_cost)});
  }
  return classes;
}

}  // namespace astar::formats::tiled
