#include "solver/fleet/roadmap.h"

#include <numeric>

#include "solver/fail.h"

namespace astar::fleet {
namespace {

std::vector<Vertex> find_components(const Roadmap& roadmap) {
  std::vector<Vertex> roots(roadmap.size());
  std::iota(roots.begin(), roots.end(), 0);
  const auto root_of = [&](Vertex vertex) {
    while (roots[vertex] != vertex) vertex = roots[vertex] = roots[roots[vertex]];
    return vertex;
  };
  for (Vertex tail = 0; tail < roadmap.size(); ++tail) {
    for (const Vertex head : roadmap.next[tail]) {
      const auto [low, high] = std::minmax({root_of(tail), root_of(head)});
      roots[high] = low;
    }
  }
  for (Vertex& root : roots) root = roots[root];
  return roots;
}

}  // namespace

void Lists::add(std::vector<std::uint32_t>& items) {
  std::ranges::sort(items);
  std::ranges::unique_copy(items, std::back_inserter(items_));
  first_.push_back(static_cast<std::uint32_t>(items_.size()));
  items.clear();
}

Lists Lists::transposed() const {
  Lists lists;
  lists.first_.assign(first_.size(), 0);
  lists.items_.resize(items_.size());
  for (const std::uint32_t item : items_) ++lists.first_[item];
  std::partial_sum(lists.first_.begin(), lists.first_.end(), lists.first_.begin());
  for (auto list = static_cast<std::uint32_t>(size()); list-- > 0;) {
    for (const std::uint32_t item : (*this)[list]) lists.items_[--lists.first_[item]] = list;
  }
  return lists;
}

std::size_t Roadmap::bytes() const {
  return ((nodes.capacity() + vertices.capacity() + components.capacity()) * sizeof(Vertex)) + next.bytes() +
         reversed.bytes();
}

bool RoadmapBuilder::advance(std::int64_t& work) {
  const Map& map = view_.map();
  const std::size_t count = map.node_count();
  for (; roadmap_.vertices.size() < count && work > 0; --work)
    number_node(map.node_at(roadmap_.vertices.size()));
  for (; roadmap_.next.size() < roadmap_.size() && work > 0; work -= 2)
    list_steps(static_cast<Vertex>(roadmap_.next.size()));
  if (work <= 0) return false;
  if (!map.is_symmetric()) roadmap_.reversed = roadmap_.next.transposed();
  roadmap_.is_symmetric = map.is_symmetric() || roadmap_.reversed == roadmap_.next;
  if (roadmap_.is_symmetric) roadmap_.reversed = {};
  roadmap_.components = find_components(roadmap_);
  return true;
}

void RoadmapBuilder::number_node(NodeId node) {
  const bool is_usable = view_.map().is_open(node) && view_.is_usable(node);
  roadmap_.vertices.push_back(is_usable ? static_cast<Vertex>(roadmap_.size()) : kNoVertex);
  if (is_usable) roadmap_.nodes.push_back(node);
  if (roadmap_.size() > kMaxVertices)
    fail(Fault::over_limit, "a fleet's map is past the limit of {} open places", kMaxVertices);
}

void RoadmapBuilder::list_steps(Vertex vertex) {
  view_.map().for_each_arc(roadmap_.nodes[vertex], view_.moves(), [this, vertex](NodeId node, double cost) {
    const Map& map = view_.map();
    const Vertex head = roadmap_.vertices[map.index_of(node)];
    if (head == kNoVertex || head == vertex || cost == kInfinity) return;
    if (cost != 1) {
      reject("every step of a fleet takes one unit of time and must cost 1, but that from {} to {} costs {}",
             map.describe(roadmap_.nodes[vertex]), map.describe(node), cost);
    }
    heads_.push_back(head);
  });
  roadmap_.next.add(heads_);
}

}  // namespace astar::fleet
