#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <unordered_map>
#include <vector>

#include "solver/fleet/pibt.h"

namespace astar::fleet {

// LaCAM (Okumura 2023) finds a first plan. It searches depth first over configurations, each of which gives
// every agent a vertex. PIBT makes one successor at a time, and each return to a configuration fixes more of
// the agents' moves, so that in the end every successor is tried.
class Lacam {
 public:
  // Every task must have been measured.
  Lacam(const Instance& instance, std::uint64_t seed);

  Verdict advance(std::int64_t& work);
  // Once it is solved.
  std::vector<Route> routes() const;
  std::size_t bytes() const { return nodes_.size() * node_bytes_; }

 private:
  struct Node {
    const Node* parent;
    std::vector<Vertex> configuration;
    std::vector<AgentId> order;  // those that have been away from their goals the longest are first
    std::uint32_t turn;          // varies the order of the tries
    std::uint64_t tries = 0;
  };

  void start();
  bool fix_moves(Node& node);
  Node& reach(const Node* parent, std::span<const AgentId> order);

  const Instance& instance_;
  Random random_;
  Pibt pibt_;
  std::size_t node_bytes_;
  std::size_t max_bytes_;
  std::deque<Node> nodes_;
  std::unordered_multimap<std::uint64_t, Node*> by_hash_;
  std::vector<Node*> stack_;
  const Node* solved_ = nullptr;
  std::vector<Pibt::Move> fixed_;
  std::vector<Vertex> successor_;
};

}  // namespace astar::fleet
