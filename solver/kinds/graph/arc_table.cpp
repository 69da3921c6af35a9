#include "solver/kinds/graph/arc_table.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/map/reserve_more.h"

namespace astar {

ArcTable::ArcTable(std::size_t node_count, std::span<const Arc> arcs) : slots_(arcs.size()) {
  Layout& layout = layout_.own();
  // Counting one place further on leaves `begins` right once the arcs have been dealt out.
  layout.begins.resize(node_count + 2);
  for (const Arc& arc : arcs) ++layout.begins[arc.tail + 2];
  std::partial_sum(layout.begins.begin(), layout.begins.end(), layout.begins.begin());
  layout.positions.resize(arcs.size());
  layout.tails.resize(arcs.size());
  for (ArcId id = 0; id < arcs.size(); ++id) {
    layout.tails[id] = arcs[id].tail;
    layout.positions[id] = layout.begins[arcs[id].tail + 1]++;
    slots_[layout.positions[id]] = {arcs[id].head, id, arcs[id].weight};
  }
  layout.begins.pop_back();
}

void ArcTable::Incoming::add(NodeId head) {
  next.push_back(std::exchange(first[head], static_cast<ArcId>(next.size())));
}

void ArcTable::list_into(NodeId node, std::vector<ArcId>& arcs) const {
  const Incoming& incoming = layout_->incoming.get([this] {
    auto lists = std::make_shared<Incoming>();
    lists->first.assign(layout_->begins.size(), kNoArc);
    lists->next.reserve(size());
    for (ArcId id = 0; id < size(); ++id) lists->add((*this)[id].head);
    return lists;
  });
  for (ArcId id = incoming.first[node]; id != kNoArc; id = incoming.next[id]) {
    if (!is_removed(id)) arcs.push_back(id);
  }
}

void ArcTable::make_room(std::size_t node_count, std::span<const Arc> added) {
  Layout& layout = layout_.own();
  if (layout.ends.empty()) {
    layout.limits.assign(layout.begins.begin() + 1, layout.begins.end());
    layout.ends = layout.limits;
    layout.begins.pop_back();
  }
  for (auto* by_node : {&layout.begins, &layout.ends, &layout.limits}) by_node->resize(node_count);
  reserve_more(layout.positions, added.size());
  reserve_more(layout.tails, added.size());
  layout.removed.resize(size() + added.size());
  if (Incoming* incoming = layout.incoming.if_built()) {
    incoming->first.resize(node_count, kNoArc);
    reserve_more(incoming->next, added.size());
  }

  std::vector<NodeId> tails(added.size());
  std::ranges::transform(added, tails.begin(), &Arc::tail);
  std::ranges::sort(tails);
  for (auto first = tails.begin(); first != tails.end();) {
    const auto last = std::upper_bound(first, tails.end(), *first);
    make_room_in_run(layout, *first, last - first);
    first = last;
  }
}

void ArcTable::make_room_in_run(Layout& layout, NodeId node, std::size_t count) {
  if (layout.ends[node] + count <= layout.limits[node]) return;
  auto at = static_cast<std::uint32_t>(slots_.size());
  slots_.resize(at + (2 * from(node).size()) + count);
  const std::span<const OutArc> run = from(node);
  layout.begins[node] = at;
  for (const OutArc& arc : run) {
    layout.positions[arc.id] = at;
    slots_[at++] = arc;
  }
  layout.ends[node] = at;
  layout.limits[node] = static_cast<std::uint32_t>(slots_.size());
}

void ArcTable::add(const Arc& arc) {
  Layout& layout = layout_.own();
  slots_[layout.ends[arc.tail]] = {arc.head, static_cast<ArcId>(size()), arc.weight};
  layout.positions.push_back(layout.ends[arc.tail]++);
  layout.tails.push_back(arc.tail);
  if (Incoming* incoming = layout.incoming.if_built()) incoming->add(arc.head);
}

void ArcTable::remove(std::span<const ArcId> arcs) {
  Layout& layout = layout_.own();
  for (const ArcId id : arcs) layout.removed[id] = true;
  layout.removed_count += arcs.size();
  Incoming* incoming = layout.incoming.if_built();
  for (const ArcId id : arcs) {
    if (layout.positions[id] >= layout.begins[tail(id)]) drop_removed_from_run(layout, tail(id));
    if (incoming == nullptr) continue;
    // This empties the list of a removed node, which would otherwise grow each time that it came back.
    ArcId& first = incoming->first[(*this)[id].head];
    while (first != kNoArc && layout.removed[first]) first = incoming->next[first];
  }
}

// The others keep their order, so that a copy that was loaded afresh finds the same paths.
void ArcTable::drop_removed_from_run(Layout& layout, NodeId node) {
  std::uint32_t kept = layout.ends[node];
  for (std::uint32_t at = kept; at-- > layout.begins[node];) {
    if (!layout.removed[slots_[at].id]) std::swap(slots_[at], slots_[--kept]);
  }
  for (std::uint32_t at = layout.begins[node]; at < layout.ends[node]; ++at)
    layout.positions[slots_[at].id] = at;
  layout.begins[node] = kept;
}

std::size_t ArcTable::bytes() const {
  return (slots_.size() * sizeof(OutArc)) +
         ((layout_->begins.size() + (2 * layout_->ends.size()) + (2 * size())) * sizeof(std::uint32_t));
}

std::size_t ArcTable::cache_bytes() const {
  return layout_->incoming.if_built() != nullptr ? (layout_->begins.size() + size()) * sizeof(ArcId) : 0;
}

std::size_t ArcTable::growth(std::size_t nodes, std::size_t arcs) const {
  const std::size_t unpacking = layout_->ends.empty() ? 2 * layout_->begins.size() : 0;
  return (arcs * 2 * sizeof(OutArc)) + ((unpacking + (3 * nodes) + (2 * arcs)) * sizeof(std::uint32_t));
}

}  // namespace astar
