#include "solver/index/nested_dissection.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "solver/index/separator.h"

namespace astar::indexing {
namespace {

// A part this small is one group.
constexpr Vertex kLeafSize = 4;

// A connected piece of the graph, with vertices numbered from 0.
struct Part {
  Adjacency graph;
  std::vector<Vertex> originals;
  std::uint32_t begin = 0;  // its place in the order
};

// What is left of a part without some vertices. Numbering breadth first keeps neighbours close in memory.
std::vector<Part> components_of(const Part& whole, std::span<const Vertex> removed) {
  constexpr Vertex kRemoved = kNone - 1;
  std::vector<Vertex> numbers(whole.graph.size(), kNone);
  for (const Vertex vertex : removed) numbers[vertex] = kRemoved;
  std::vector<Part> parts;
  for (Vertex seed = 0, begin = whole.begin; seed < numbers.size(); ++seed) {
    if (numbers[seed] != kNone) continue;
    Part& part = parts.emplace_back(Part{.originals = {seed}, .begin = begin});
    std::vector<Vertex>& queue = part.originals;
    numbers[seed] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Vertex neighbour : whole.graph[queue[next]]) {
        if (numbers[neighbour] == kRemoved) continue;
        if (numbers[neighbour] == kNone) {
          numbers[neighbour] = static_cast<Vertex>(queue.size());
          queue.push_back(neighbour);
        }
        part.graph.add_neighbour(numbers[neighbour]);
      }
      part.graph.end_vertex();
    }
    for (Vertex& vertex : queue) vertex = whole.originals[vertex];
    begin += part.graph.size();
  }
  return parts;
}

std::vector<Vertex> first_numbers(Vertex count) {
  std::vector<Vertex> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

std::optional<Order> dissect(Adjacency graph, std::size_t most, ThreadTeam& team) {
  const Vertex size = graph.size();
  Order order{std::vector<Vertex>(size)};
  std::vector<Part> parts = components_of({std::move(graph), first_numbers(size)}, {});
  std::atomic<bool> failed = false;
  for (int level = 0; !parts.empty(); ++level) {
    std::vector<std::vector<Part>> smaller(parts.size());
    for (const Part& part : parts) order.group_ends.push_back(part.begin + part.graph.size());
    team.for_each(parts.size(), (parts.size() / 256) + 1, [&](std::size_t i, unsigned worker) {
      const Part part = std::move(parts[i]);
      const Vertex count = part.graph.size();
      std::vector<Vertex> last;
      if (count > kLeafSize && !failed)
        last = find_separator(part.graph, most, [&] { team.checkpoint(worker); });
      if (last.empty()) last = first_numbers(count);
      if (last.size() > most) failed = true;
      std::ranges::transform(last, &order.vertices[part.begin + count - last.size()],
                             [&](Vertex vertex) { return part.originals[vertex]; });
      smaller[i] = components_of(part, last);
    });
    if (failed) return std::nullopt;
    parts.clear();
    for (std::vector<Part>& some : smaller) std::ranges::move(some, std::back_inserter(parts));
    team.report(level / std::log2(size + 2.0));
  }
  std::ranges::sort(order.group_ends);
  return order;
}

}  // namespace astar::indexing
