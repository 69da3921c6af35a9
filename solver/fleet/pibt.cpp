#include "solver/fleet/pibt.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace astar::fleet {
namespace {

// A longer chain of pushes could overflow a small thread's stack. LaCAM still tries every move in the end.
constexpr int kMaxPushes = 500;
constexpr std::uint64_t kRankBits = UINT64_MAX << 32U;

}  // namespace

Pibt::Pibt(const Instance& instance, Random& random)
    : roadmap_(instance.roadmap),
      tasks_(instance.tasks),
      random_(random),
      occupants_(roadmap_.size()),
      may_be_corridor_(roadmap_.size()) {
  const auto leads_on = [this](Vertex vertex) { return roadmap_.next[vertex].size() > 1; };
  for (Vertex vertex = 0; vertex < roadmap_.size(); ++vertex)
    may_be_corridor_[vertex] = std::ranges::count_if(roadmap_.next[vertex], leads_on) <= 2;
}

bool Pibt::step(std::span<const Vertex> from, std::span<const AgentId> order, std::span<const Move> fixed,
                std::span<Vertex> to) {
  from_ = from;
  to_ = to;
  std::ranges::fill(to, kNoVertex);
  for (AgentId agent = 0; agent < from.size(); ++agent) occupants_[from[agent]].now = agent;
  const bool succeeded = std::ranges::all_of(fixed, [this](Move move) { return make_fixed(move); }) &&
                         std::ranges::all_of(order, [&](AgentId agent) {
                           if (to[agent] != kNoVertex) return true;
                           const Vertex here = from[agent];
                           if (!tasks_[agent].may_end_at(here) || occupants_[here].next != kNobody)
                             return choose(agent, kNobody, 0);
                           assign(agent, here);
                           return true;
                         });
  for (AgentId agent = 0; agent < from.size(); ++agent) {
    occupants_[from[agent]] = {};
    if (to[agent] != kNoVertex) occupants_[to[agent]] = {};
  }
  return succeeded;
}

bool Pibt::make_fixed(Move move) {
  const auto [now, next] = occupants_[move.to];
  if (next != kNobody || (now != kNobody && to_[now] == from_[move.agent])) return false;
  if (DistanceTable::is_cut_off(tasks_[move.agent].table.code(move.to))) return false;
  assign(move.agent, move.to);
  return true;
}

void Pibt::assign(AgentId agent, Vertex vertex) {
  to_[agent] = vertex;
  occupants_[vertex].next = agent;
}

// An agent that finds nowhere to go stays where it is, and so takes its vertex back from the pusher.
bool Pibt::choose(AgentId agent, AgentId pusher, int depth) {
  const Vertex here = from_[agent];
  const std::size_t first = choices_.size();
  if (depth == kMaxPushes) {
    assign(agent, here);
    return false;
  }
  list_choices(agent, pusher);
  // Those below `floor` wrap round and come last. Few choices are tried, and this takes no branches.
  const auto least_from = [&](std::uint64_t floor) {
    std::uint64_t least = UINT64_MAX;
    for (const std::uint64_t choice : std::span(choices_).subspan(first))
      least = std::min(least, choice - floor);
    return least + floor;
  };
  std::uint64_t choice = least_from(0);
  const AgentId partner = partner_to_pass(agent, static_cast<Vertex>(choice));
  if (partner != kNobody) {
    for (std::uint64_t& other : std::span(choices_).subspan(first)) other ^= kRankBits;
    choice = least_from(0);
  }
  bool has_chosen = false;
  for (std::size_t tried = 0; !has_chosen && first + tried < choices_.size(); ++tried) {
    if (tried > 0) choice = least_from(choice + 1);
    const auto vertex = static_cast<Vertex>(choice);
    const auto [now, next] = occupants_[vertex];
    if (next != kNobody || (now != kNobody && to_[now] == here)) continue;
    assign(agent, vertex);
    has_chosen = now == kNobody || to_[now] != kNoVertex || choose(now, agent, depth + 1);
    if (has_chosen && tried == 0 && partner != kNobody && to_[partner] == kNoVertex &&
        roadmap_.has_step(from_[partner], here)) {
      make_fixed({partner, here});
    }
  }
  choices_.resize(first);
  if (!has_chosen) assign(agent, here);
  return has_chosen;
}

// Nearer to the goal is better. Among equals an agent keeps out of its pusher's way (Okumura and Nagai 2025),
// and then pushes nobody.
void Pibt::list_choices(AgentId agent, AgentId pusher) {
  const Vertex here = from_[agent];
  const DistanceTable& table = tasks_[agent].table;
  const unsigned own = table.code(here);
  std::uint64_t ties = random_.next();
  const auto add = [&](Vertex vertex, int rise, unsigned trouble) {
    ties = std::rotl(ties, 11);
    const std::uint64_t rank = (static_cast<unsigned>(rise + 1) << 12U) | (trouble << 10U) | (ties & 1023U);
    choices_.push_back((rank << 32U) | vertex);
  };
  add(here, 0, 0);
  for (const Vertex vertex : roadmap_.next[here]) {
    const unsigned code = table.code(vertex);
    if (DistanceTable::is_cut_off(code)) continue;
    const bool hinders = pusher != kNobody && tasks_[pusher].table.leads_nearer(here, vertex);
    const AgentId now = occupants_[vertex].now;
    add(vertex, table.rise(own, code), (hinders ? 2 : 0) + (now != kNobody ? 1 : 0));
  }
}

// Two agents that must change places in a corridor would push each other to and fro for ever. As in Okumura
// (2023, "Improving LaCAM"), one then backs away to a junction and draws the other after it.
AgentId Pibt::partner_to_pass(AgentId agent, Vertex wanted) const {
  const Vertex here = from_[agent];
  if (wanted == here || !may_be_corridor_[wanted]) return kNobody;
  AgentId partner = occupants_[wanted].now;
  if (partner == kNobody || to_[partner] != kNoVertex || !must_pass(agent, partner, here, wanted)) {
    // A follower may need to go further into the corridor than this agent does.
    partner = kNobody;
    for (const Vertex beside : roadmap_.previous()[here]) {
      const AgentId follower = occupants_[beside].now;
      if (follower != kNobody && beside != wanted && must_pass(follower, agent, here, wanted))
        partner = follower;
    }
  }
  return partner != kNobody && has_junction_along(wanted, here) ? partner : kNobody;
}

// Whether one agent, pushing the other along, comes to no place where that one can step aside.
bool Pibt::must_pass(AgentId behind_agent, AgentId ahead_agent, Vertex behind, Vertex ahead) const {
  const Task& pushing = tasks_[behind_agent];
  const Task& pushed = tasks_[ahead_agent];
  while (pushing.table.leads_nearer(behind, ahead)) {
    Vertex exit = kNoVertex;
    const int exits = count_exits(behind, ahead, exit);
    if (exits > 1) return false;
    if (exits == 0) return pushed.goal == kNoVertex || pushed.table.leads_nearer(ahead, behind);
    behind = std::exchange(ahead, exit);
  }
  return behind == pushing.goal && pushed.table.leads_nearer(ahead, behind);
}

bool Pibt::has_junction_along(Vertex behind, Vertex ahead) const {
  // The corridor may be a ring.
  for (int length = 0; length < kMaxPushes; ++length) {
    Vertex exit = kNoVertex;
    if (const int exits = count_exits(behind, ahead, exit); exits != 1) return exits > 1;
    behind = std::exchange(ahead, exit);
  }
  return false;
}

// A dead end where an agent has reached its goal is no exit.
int Pibt::count_exits(Vertex behind, Vertex ahead, Vertex& exit) const {
  int count = 0;
  for (const Vertex vertex : roadmap_.next[ahead]) {
    const AgentId now = occupants_[vertex].now;
    if (vertex == behind ||
        (now != kNobody && roadmap_.next[vertex].size() == 1 && tasks_[now].goal == vertex))
      continue;
    exit = vertex;
    ++count;
  }
  return count;
}

}  // namespace astar::fleet
