#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/fleet/instance.h"
#include "solver/fleet/random.h"

namespace astar::fleet {

// Priority inheritance with backtracking (Okumura, Machida, Défago and Tamura 2022) moves every agent by one
// step. An agent that is pushed chooses next, and the pusher tries elsewhere if it cannot get out of the way.
class Pibt {
 public:
  struct Move {
    AgentId agent;
    Vertex to;
  };

  Pibt(const Instance& instance, Random& random);

  // Makes the fixed moves, and lets the other agents choose in the given order. Returns false if it finds no
  // way to do so without a collision.
  bool step(std::span<const Vertex> from, std::span<const AgentId> order, std::span<const Move> fixed,
            std::span<Vertex> to);

 private:
  struct Occupants {
    AgentId now = kNobody;
    AgentId next = kNobody;
  };

  bool make_fixed(Move move);
  bool choose(AgentId agent, AgentId pusher, int depth);
  void list_choices(AgentId agent, AgentId pusher);
  void assign(AgentId agent, Vertex vertex);

  AgentId partner_to_pass(AgentId agent, Vertex wanted) const;
  bool must_pass(AgentId behind_agent, AgentId ahead_agent, Vertex behind, Vertex ahead) const;
  bool has_junction_along(Vertex behind, Vertex ahead) const;
  int count_exits(Vertex behind, Vertex ahead, Vertex& exit) const;

  const Roadmap& roadmap_;
  std::span<const Task> tasks_;
  Random& random_;
  std::vector<Occupants> occupants_;
  std::vector<bool> may_be_corridor_;
  std::vector<std::uint64_t> choices_;  // a rank and then a vertex, for each agent that is choosing
  std::span<const Vertex> from_;
  std::span<Vertex> to_;
};

}  // namespace astar::fleet
