#pragma once

#include <cstddef>

#include "solver/index/network.h"

namespace astar::indexing {

// What an index may take.
struct Budget {
  std::size_t max_bytes = 0;  // 0 for a default that grows with the network
  std::size_t allowed = 0;    // by the server, whichever of those it is
  std::size_t spent = 0;      // by the map's own tables
  std::size_t map_nodes = 0;  // small maps get small distance tables

  Budget for_map(std::size_t nodes, std::size_t own_tables) const {
    return {max_bytes, allowed, own_tables, nodes};
  }
  // Throws Fault::over_limit if this much more would pass a budget that the caller or the server set.
  void require(std::size_t bytes) const;
  // What is left for the rest of the index.
  std::size_t room_for(const Network& network) const;
};

// Throws Fault::over_limit for a network that is past the limit, or too large to contract on this machine.
void check_network_size(std::size_t vertices, std::size_t links);

}  // namespace astar::indexing
