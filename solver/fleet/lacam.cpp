#include "solver/fleet/lacam.h"

#include <algorithm>
#include <numeric>

namespace astar::fleet {
namespace {

constexpr std::size_t kNodeOverheadBytes = 160;
// It starts afresh once it has this much, and room for several times the steps of the longest trip.
constexpr std::size_t kSpareBytes = std::size_t{128} << 20U;
constexpr std::size_t kTripsOfRoom = 8;
constexpr unsigned kReturnsPerRestart = 100;

}  // namespace

Lacam::Lacam(const Instance& instance, std::uint64_t seed)
    : instance_(instance),
      random_(seed),
      pibt_(instance, random_),
      node_bytes_(kNodeOverheadBytes + (instance.tasks.size() * (sizeof(Vertex) + sizeof(AgentId)))),
      max_bytes_(kSpareBytes + (kTripsOfRoom * node_bytes_ *
                                std::ranges::max(instance.tasks, {}, &Task::distance).distance)) {
  start();
}

void Lacam::start() {
  nodes_.clear();
  by_hash_.clear();
  successor_.clear();
  for (const Task& task : instance_.tasks) successor_.push_back(task.start);
  std::vector<AgentId> order(successor_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [this](AgentId agent) { return -instance_.tasks[agent].distance; });
  stack_ = {&reach(nullptr, order)};
}

Verdict Lacam::advance(std::int64_t& work) {
  while (solved_ == nullptr && work > 0) {
    if (stack_.empty()) return Verdict::impossible;
    if (bytes() + (stack_.size() * sizeof(void*)) > max_bytes_) start();
    work -= std::ssize(successor_) + 4;
    Node& node = *stack_.back();
    if (!fix_moves(node)) {
      stack_.pop_back();
    } else if (pibt_.step(node.configuration, node.order, fixed_, successor_)) {
      const std::size_t known = nodes_.size();
      Node& next = reach(&node, node.order);
      // Coming round to a known configuration is a sign of a jam, which another way from the start may avoid.
      const bool starts_over = nodes_.size() == known && random_.below(kReturnsPerRestart) == 0;
      stack_.push_back(starts_over ? &nodes_.front() : &next);
    }
  }
  return solved_ != nullptr ? Verdict::solved : Verdict::undecided;
}

// The tries fix no agent's move, then each move of the first agent, then each pair of moves of the first two,
// and so on. So the number of a try says which they are. Returns false once all have been tried.
bool Lacam::fix_moves(Node& node) {
  fixed_.clear();
  std::uint64_t number = node.tries++;
  for (const AgentId agent : node.order) {
    if (number-- == 0) return true;
    const Vertex here = node.configuration[agent];
    const auto steps = instance_.roadmap.next[here];
    const std::size_t choice = (number + node.turn) % (steps.size() + 1);
    fixed_.push_back({agent, choice < steps.size() ? steps[choice] : here});
    number /= steps.size() + 1;
  }
  return number == 0;
}

// The node of `successor_`, which is made if it is new.
Lacam::Node& Lacam::reach(const Node* parent, std::span<const AgentId> order) {
  std::uint64_t hash = 0;
  for (const Vertex vertex : successor_) hash = (hash + vertex) * 0x9E3779B97F4A7C15U;
  for (auto [same, end] = by_hash_.equal_range(hash); same != end; ++same) {
    if (same->second->configuration == successor_) return *same->second;
  }
  Node& node =
      nodes_.emplace_back(Node{parent, successor_, {order.begin(), order.end()}, random_.below(1U << 16U)});
  by_hash_.emplace(hash, &node);
  const auto arrived = std::ranges::stable_partition(
      node.order, [this](AgentId agent) { return !instance_.tasks[agent].may_end_at(successor_[agent]); });
  if (arrived.size() == order.size()) solved_ = &node;
  return node;
}

std::vector<Route> Lacam::routes() const {
  std::vector<const Vertex*> steps;
  for (const Node* node = solved_; node != nullptr; node = node->parent)
    steps.push_back(node->configuration.data());
  std::ranges::reverse(steps);
  std::vector<Route> routes(successor_.size());
  for (AgentId agent = 0; agent < routes.size(); ++agent) {
    std::size_t length = steps.size();
    while (length > 1 && steps[length - 2][agent] == steps.back()[agent]) --length;
    routes[agent].resize(length);
    for (std::size_t step = 0; step < length; ++step) routes[agent][step] = steps[step][agent];
  }
  return routes;
}

}  // namespace astar::fleet
