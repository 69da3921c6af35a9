#include "readers/name_list.h"

#include <algorithm>
#include <utility>

#include "readers/graph_limits.h"
#include "readers/text.h"
#include "solver/map/node_names.h"

namespace astar::formats {

std::size_t NameList::slot_for(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].node != kNoNode && (slots_[at].hash != hash || names_[slots_[at].node] != name)) {
    at = (at + 1) & mask;
  }
  return at;
}

bool NameList::contains(std::string_view name) const {
  return !slots_.empty() && slots_[slot_for(name, std::hash<std::string_view>()(name))].node != kNoNode;
}

NodeId NameList::number_of(std::string_view name) {
  if (2 * names_.size() >= slots_.size()) grow();
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
  const std::size_t at = slot_for(name, hash);
  if (slots_[at].node != kNoNode) return slots_[at].node;
  check_name(name);
  check_node_limit(std::ssize(names_) + 1);
  slots_[at] = {hash, static_cast<NodeId>(names_.size())};
  names_.emplace_back(name);
  return slots_[at].node;
}

void NameList::grow() {
  const std::vector<Slot> old =
      std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(16, 2 * slots_.size())));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.node == kNoNode) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].node != kNoNode) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

std::vector<NodeId> NameList::merge_equal_numbers() {
  slots_ = std::vector<Slot>();
  bool any_respelled = false;
  for (const std::string& name : names_) {
    const auto number = NodeNames::as_number(name);
    if (!number) return {};
    any_respelled |= number->size() != name.size();
  }
  if (!any_respelled) return {};

  NameList numbers;
  std::vector<NodeId> renumbered;
  std::vector<std::string> kept;
  for (std::string& name : names_) {
    renumbered.push_back(numbers.number_of(NodeNames::as_number(name).value_or(name)));
    if (renumbered.back() == kept.size()) kept.push_back(std::move(name));
  }
  names_ = std::move(kept);
  return renumbered;
}

}  // namespace astar::formats
