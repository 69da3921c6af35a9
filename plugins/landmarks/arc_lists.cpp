#include "plugins/landmarks/arc_lists.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

namespace astar::landmarks {

std::span<astar_plugin_arc> list_arcs(const astar_plugin_map& map, astar_plugin_node tail,
                                      std::vector<astar_plugin_arc>& room) {
  const std::size_t count = map.arcs(&map, tail, room.data(), room.size());
  if (count > room.size()) {
    room.resize(count);
    map.arcs(&map, tail, room.data(), room.size());
  }
  return std::span(room).first(count);
}

namespace {

// Calls visit with the arcs of each node in turn.
template <class Visit>
void read_arcs(const astar_plugin_map& map, Visit visit) {
  std::vector<astar_plugin_arc> room;
  for (Index tail = 0; tail < map.node_count; ++tail) {
    check_cancelled(map, tail);
    visit(list_arcs(map, astar_plugin_node_at(&map, tail), room));
  }
}

// Leaves room below kFar for 64 times as many dear arcs as it takes to cross a square map. The dearest tenth
// are left out, so that a few absurd costs cannot make the unit coarse.
double unit_for(const astar_plugin_map& map) {
  std::map<int, std::size_t> by_exponent;
  std::size_t dearer = 0;
  read_arcs(map, [&](std::span<const astar_plugin_arc> arcs) {
    for (const auto& arc : arcs) {
      if (arc.cost == 0) continue;
      ++by_exponent[std::ilogb(arc.cost)];
      ++dearer;
    }
  });
  const std::size_t tenth = dearer / 10;
  for (const auto& [exponent, count] : by_exponent) {
    dearer -= count;
    if (dearer > tenth) continue;
    const int crossing = exponent + 1 + std::ilogb(std::sqrt(map.node_count));
    return std::ldexp(1.0, std::max(crossing - 24, std::numeric_limits<double>::min_exponent));
  }
  return 1;
}

// A radix heap: each entry waits in the bucket of the highest bit in which it differs from the last one
// taken.
class RisingQueue {
 public:
  bool empty() const { return size_ == 0; }
  void restart() { last_ = 0; }
  void push(ArcLists::Arc entry) {
    place(entry);
    ++size_;
  }

  ArcLists::Arc pop() {
    if (buckets_[0].empty()) {
      auto& next = *std::ranges::find_if(buckets_, [](const auto& bucket) { return !bucket.empty(); });
      last_ = std::ranges::min(next, {}, &ArcLists::Arc::cost).cost;
      for (const auto entry : next) place(entry);
      next.clear();
    }
    const auto entry = buckets_[0].back();
    buckets_[0].pop_back();
    --size_;
    return entry;
  }

 private:
  void place(ArcLists::Arc entry) {
    buckets_[std::bit_width(static_cast<unsigned>(entry.cost ^ last_))].push_back(entry);
  }

  std::array<std::vector<ArcLists::Arc>, 31> buckets_;
  Cost last_ = 0;
  std::size_t size_ = 0;
};

}  // namespace

ArcLists::ArcLists(const astar_plugin_map& map) : ArcLists(map, unit_for(map)) {
  read_arcs(map, [&](std::span<const astar_plugin_arc> arcs) {
    for (const auto& arc : arcs) {
      arcs_.push_back({astar_plugin_index(&map, arc.head), in_units(arc.cost, unit_)});
    }
    std::sort(arcs_.begin() + first_.back(), arcs_.end());
    first_.push_back(static_cast<std::uint32_t>(arcs_.size()));
  });
}

ArcLists ArcLists::reversed() const {
  ArcLists result(*map_, unit_);
  result.first_.assign(first_.size(), 0);
  for (const auto& arc : arcs_) ++result.first_[arc.head + 1];
  std::partial_sum(result.first_.begin(), result.first_.end(), result.first_.begin());
  result.arcs_.resize(arcs_.size());
  std::vector<std::uint32_t> next = result.first_;
  for (Index tail = 0; tail < node_count(); ++tail) {
    check_cancelled(*map_, tail);
    for (const auto& arc : arcs_from(tail)) result.arcs_[next[arc.head]++] = {tail, arc.cost};
  }
  return result;
}

bool ArcLists::is_symmetric() const {
  for (Index tail = 0; tail < node_count(); ++tail) {
    check_cancelled(*map_, tail);
    for (const auto& arc : arcs_from(tail)) {
      // The first of parallel arcs is the cheapest, and no other counts.
      const auto back = arcs_from(arc.head);
      const auto reverse = std::ranges::lower_bound(back, tail, {}, &Arc::head);
      if (reverse == back.end() || reverse->head != tail || reverse->cost > arc.cost) return false;
    }
  }
  return true;
}

std::vector<Index> ArcLists::components() const {
  std::vector<Index> parents(node_count());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](Index node) {
    while (parents[node] != node) node = parents[node] = parents[parents[node]];
    return node;
  };
  for (Index tail = 0; tail < node_count(); ++tail) {
    check_cancelled(*map_, tail);
    for (const auto& arc : arcs_from(tail)) {
      const auto [low, high] = std::minmax({root(tail), root(arc.head)});
      parents[high] = low;
    }
  }
  for (Index& parent : parents) parent = parents[parent];
  return parents;
}

std::vector<Cost> ArcLists::costs_from(std::span<const Index> sources) const {
  std::vector<Cost> costs(node_count(), kFar);
  RisingQueue open;
  std::size_t steps = 0;
  for (const Index source : sources) {
    costs[source] = 0;
    open.restart();
    for (open.push({source, 0}); !open.empty();) {
      check_cancelled(*map_, steps++);
      const auto [node, cost] = open.pop();
      if (cost > costs[node]) continue;
      for (const Arc& arc : arcs_from(node)) {
        if (cost + arc.cost >= costs[arc.head]) continue;
        costs[arc.head] = cost + arc.cost;
        open.push({arc.head, cost + arc.cost});
      }
    }
  }
  return costs;
}

}  // namespace astar::landmarks
