#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/index/adjacency.h"
#include "solver/thread_team.h"

namespace astar::indexing {

// The order in which a hierarchy eliminates vertices, in groups that go together. Any order gives right
// answers under any weights; a good one gives them quickly.
struct Order {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> group_ends;  // rising places in `vertices`
};

// Nested dissection (George, 1973): a separator goes last, after the parts that it leaves, which are ordered
// in the same way. Gives nothing if a part has no separator of up to `most` vertices. The order does not
// depend on the number of threads.
std::optional<Order> dissect(Adjacency graph, std::size_t most, ThreadTeam& team);

}  // namespace astar::indexing
