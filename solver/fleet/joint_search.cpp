#include "solver/fleet/joint_search.h"

#include <algorithm>
#include <utility>

namespace astar::fleet {
namespace {

constexpr std::size_t kMaxJointBytes = std::size_t{192} << 20U;
constexpr std::size_t kBytesPerClosed = 96;

}  // namespace

JointSearch::JointSearch(const Instance& instance, std::span<const AgentId> agents, std::int64_t bound)
    : roadmap_(instance.roadmap), bucket_limit_(bound), latest_(agents.size(), 0), earlier_(latest_) {
  for (std::uint32_t mover = 0; const AgentId agent : agents) {
    const Task& task = tasks_.emplace_back(instance.tasks[agent]);
    bucket_limit_ -= task.distance;
    nodes_.push_back({mover - 1, kNoParent, task.start, mover});
    ++mover;
  }
  if (bucket_limit_ > 0) buckets_.push_back(nodes_.back().mover);
}

std::size_t JointSearch::bytes() const {
  return (nodes_.capacity() * sizeof(Node)) +
         (closed_.size() * (kBytesPerClosed + (tasks_.size() * sizeof(Vertex))));
}

Verdict JointSearch::advance(std::int64_t& work) {
  while (work > 0) {
    while (bucket_ < buckets_.size() && buckets_[bucket_] == kNoParent) ++bucket_;
    if (bucket_ == buckets_.size()) return Verdict::impossible;
    if (bytes() > kMaxJointBytes) return Verdict::given_up;
    const std::uint32_t index = buckets_[bucket_];
    buckets_[bucket_] = nodes_[index].below;
    work -= 1 + (std::ssize(tasks_) / 8);
    if (expand(index)) {
      solved_ = index;
      return Verdict::solved;
    }
  }
  return Verdict::undecided;
}

// Returns true, instead, if every agent has arrived.
bool JointSearch::expand(std::uint32_t index) {
  const std::size_t count = tasks_.size();
  const auto mover = static_cast<std::uint32_t>((nodes_[index].mover + 1) % count);
  std::uint32_t ancestor = index;
  for (std::size_t i = 0; i < count + mover; ++i, ancestor = nodes_[ancestor].parent)
    (i < count ? latest_ : earlier_)[nodes_[ancestor].mover] = nodes_[ancestor].vertex;
  if (mover == 0) {
    if (!closed_.insert(latest_).second) return false;
    const auto has_arrived = [](const Task& task, Vertex vertex) {
      return task.may_end_at(vertex & ~kStopped);
    };
    if (std::ranges::equal(tasks_, latest_, has_arrived)) return true;
  }

  const Vertex here = latest_[mover];
  const auto is_free = [&](Vertex vertex) {
    for (std::size_t other = 0; other < count; ++other) {
      if (latest_[other] == (vertex | kStopped)) return false;
      if (other < mover &&
          (latest_[other] == vertex || (latest_[other] == here && earlier_[other] == vertex)))
        return false;
    }
    return true;
  };
  if ((here & kStopped) != 0) {
    open({index, 0, here, mover}, 0);
    return false;
  }
  const Task& task = tasks_[mover];
  for (const Vertex vertex : roadmap_.next[here]) {
    const unsigned code = task.table.code(vertex);
    if (!DistanceTable::is_cut_off(code) && is_free(vertex))
      open({index, 0, vertex, mover}, 1 + task.table.rise(task.table.code(here), code));
  }
  if (is_free(here)) {
    open({index, 0, here, mover}, 1);
    if (task.may_end_at(here)) open({index, 0, here | kStopped, mover}, 0);
  }
  return false;
}

void JointSearch::open(const Node& node, int extra_cost) {
  const std::size_t bucket = bucket_ + extra_cost;
  if (std::cmp_greater_equal(bucket, bucket_limit_)) return;
  if (bucket >= buckets_.size()) buckets_.resize(bucket + 1, kNoParent);
  nodes_.push_back(node);
  nodes_.back().below = std::exchange(buckets_[bucket], static_cast<std::uint32_t>(nodes_.size() - 1));
}

std::vector<Route> JointSearch::routes() const {
  std::vector<Route> routes(tasks_.size());
  for (std::uint32_t index = solved_; index != kNoParent; index = nodes_[index].parent)
    routes[nodes_[index].mover].push_back(nodes_[index].vertex & ~kStopped);
  for (Route& route : routes) {
    std::ranges::reverse(route);
    trim(route);
  }
  return routes;
}

}  // namespace astar::fleet
