#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/copy_on_write.h"
#include "solver/lazy.h"
#include "solver/map/edit.h"

namespace astar {

struct OutArc {
  NodeId head;
  ArcId id;
  double weight;
};

// An adjacency array that can grow. Each node's arcs lie in one run of slots, in order of number. A run that
// is full moves to the end, with as much room again. A removed arc keeps a slot, outside every run.
class ArcTable {
 public:
  // The arcs must join nodes below `node_count`.
  ArcTable(std::size_t node_count, std::span<const Arc> arcs);

  std::size_t size() const { return layout_->tails.size(); }
  std::size_t removed_count() const { return layout_->removed_count; }
  bool is_removed(ArcId id) const { return removed_count() != 0 && layout_->removed[id]; }
  NodeId tail(ArcId id) const { return layout_->tails[id]; }
  const OutArc& operator[](ArcId id) const { return slots_[layout_->positions[id]]; }
  void set_weight(ArcId id, double weight) { slots_[layout_->positions[id]].weight = weight; }

  // These two leave out removed arcs. The first call of `list_into` reads the whole table.
  std::span<const OutArc> from(NodeId node) const {
    return {slots() + begins()[node], slots() + ends()[node]};
  }
  void list_into(NodeId node, std::vector<ArcId>& arcs) const;

  // The tables behind `from`. Until the table first changes shape, each run ends where the next begins.
  const OutArc* slots() const { return slots_.data(); }
  const std::uint32_t* begins() const { return layout_->begins.data(); }
  const std::uint32_t* ends() const { return layout_->ends.empty() ? begins() + 1 : layout_->ends.data(); }

  // Comes before adding or removing, which then allocate nothing. Nodes that are new get empty runs.
  void make_room(std::size_t node_count, std::span<const Arc> added);
  void add(const Arc& arc);
  void remove(std::span<const ArcId> arcs);

  std::size_t bytes() const;
  std::size_t cache_bytes() const;
  // About what `make_room` and adding that many would add to those.
  std::size_t growth(std::size_t nodes, std::size_t arcs) const;

 private:
  // A linked list for each node, of the arcs that enter it.
  struct Incoming {
    std::vector<ArcId> first;  // by node
    std::vector<ArcId> next;   // by arc
    void add(NodeId head);
  };
  struct Layout {
    std::vector<std::uint32_t> begins;  // by node, as are the next two
    std::vector<std::uint32_t> ends;
    std::vector<std::uint32_t> limits;     // of the room for each run
    std::vector<std::uint32_t> positions;  // by arc, as are the next two
    std::vector<NodeId> tails;
    std::vector<bool> removed;
    std::size_t removed_count = 0;
    Lazy<Incoming> incoming;
  };

  void make_room_in_run(Layout& layout, NodeId node, std::size_t count);
  void drop_removed_from_run(Layout& layout, NodeId node);

  CopyOnWrite<Layout> layout_{Layout()};
  std::vector<OutArc> slots_;
};

}  // namespace astar
