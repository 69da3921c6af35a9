#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "solver/method/map_view.h"

namespace astar::fleet {

using Vertex = std::uint32_t;
inline constexpr Vertex kNoVertex = std::numeric_limits<Vertex>::max();
inline constexpr std::size_t kMaxVertices = std::size_t{1} << 22U;

// A list of numbers for each of the numbers from 0.
class Lists {
 public:
  std::size_t size() const { return first_.size() - 1; }
  std::span<const std::uint32_t> operator[](std::size_t list) const {
    return {items_.data() + first_[list], items_.data() + first_[list + 1]};
  }
  std::size_t bytes() const { return (first_.capacity() + items_.capacity()) * sizeof(std::uint32_t); }
  bool operator==(const Lists&) const = default;

  // Appends a list of these items, in order and each once, and empties them.
  void add(std::vector<std::uint32_t>& items);
  // Has i in list j wherever this has j in list i.
  Lists transposed() const;

 private:
  std::vector<std::uint32_t> first_ = {0};
  std::vector<std::uint32_t> items_;
};

// What the planner knows of a map: its usable nodes, numbered without gaps, and the steps between them.
struct Roadmap {
  std::size_t size() const { return nodes.size(); }
  bool has_step(Vertex from, Vertex to) const { return std::ranges::binary_search(next[from], to); }
  const Lists& previous() const { return is_symmetric ? next : reversed; }
  std::size_t bytes() const;

  std::vector<NodeId> nodes;
  std::vector<Vertex> vertices;  // by Map::index_of; kNoVertex where a node is not usable
  Lists next;
  Lists reversed;  // empty if it is symmetric
  bool is_symmetric = false;
  std::vector<Vertex> components;  // a vertex's own, whichever way the steps lead
};

// Reads a view into a roadmap, in slices. Throws for a step that does not cost 1.
class RoadmapBuilder {
 public:
  explicit RoadmapBuilder(const MapView& view) : view_(view) {}

  // Returns true once `roadmap` is complete.
  bool advance(std::int64_t& work);
  Roadmap& roadmap() { return roadmap_; }
  std::size_t bytes() const { return roadmap_.bytes(); }

 private:
  void number_node(NodeId node);
  void list_steps(Vertex vertex);

  const MapView& view_;
  Roadmap roadmap_;
  std::vector<Vertex> heads_;
};

}  // namespace astar::fleet
