#include "solver/index/contraction_hierarchy.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "solver/fail.h"
#include "solver/index/witness_search.h"

namespace astar::indexing {
namespace {

// The mean degrees of the remaining graph at which contracting it is slow, very slow, and not worth going on.
constexpr std::size_t kDense = 40;
constexpr std::size_t kVeryDense = 96;
constexpr std::size_t kHopeless = 256;
// A vertex with more pairs of edges in and out than this is contracted last, and is not rated by a search.
constexpr std::size_t kMaxPaths = 100'000;
constexpr float kLast = 1e9F;
constexpr std::size_t kMaxPieces = std::size_t{1} << 31U;

// Contracts in rounds. Each takes the vertices that matter less than all their neighbours, and looks for
// their shortcuts in parallel. Nothing depends on which thread does what.
class Contraction {
 public:
  Contraction(const Network& network, ThreadTeam& team)
      : team_(team),
        remaining_{Sided<std::vector<std::vector<Edge>>>(network.symmetric),
                   std::vector<std::uint32_t>(network.vertex_count, kNone)},
        states_(network.vertex_count),
        left_(network.vertex_count),
        pieces_(network.links.size()),
        workers_(team.size(), {Worker{WitnessSearch(remaining_)}}) {
    std::iota(left_.begin(), left_.end(), 0);
    for (const Side side : remaining_.edges.sides()) remaining_.edges[side].resize(network.vertex_count);
    for (PieceId id = 0; const Link& link : network.links) {
      add_edge(link.tail, link.head, link.cost, id++);
      team_.poll();
    }
    team_.for_each(left_.size(), 256, [&](std::size_t vertex, unsigned worker) { tidy(vertex, worker); });
  }

  ContractionHierarchy run(CoreLimits limits) {
    // Roads and grids hardly gain edges as they are contracted. A graph that does would go on gaining them.
    const std::size_t most_edges = (edge_count_ * 3 / 2) + 500'000;
    const double all = std::log1p(static_cast<double>(left_.size()));
    for (bool rated = false; !left_.empty(); rated = true) {
      const std::size_t degree = edge_count_ / left_.size();
      if (left_.size() <= limits.wanted && degree >= kDense) break;
      if (left_.size() <= limits.most && degree >= kVeryDense) break;
      if (degree >= kHopeless || edge_count_ > most_edges || pieces_.size() > kMaxPieces) {
        fail(Fault::over_limit,
             "the map is too densely linked to prepare: {} nodes remain with {} arcs each, and the memory "
             "budget has room for {}; search it unprepared, or raise the budget",
             left_.size(), degree, limits.most);
      }
      if (!rated) rate_all();
      contract_round();
      team_.report(1 - (std::log1p(static_cast<double>(left_.size())) / all));
    }
    return ranked();
  }

 private:
  struct State {
    float growth = 0;  // how much contracting the vertex would add, when last rated
    std::uint32_t depth = 0;
    bool stale = false;  // its edges have changed since then
    bool touched = false;
    bool contracted = false;
  };

  struct Worker {
    WitnessSearch search;
    std::vector<Shortcut> shortcuts;
    std::vector<bool> seen;
  };

  // A vertex's shortcuts, among those of a worker.
  struct Trial {
    unsigned worker;
    std::size_t begin;
    std::size_t end;
    bool accepted;
  };

  float priority(Vertex vertex) const {
    return states_[vertex].growth + (0.1F * static_cast<float>(states_[vertex].depth));
  }

  // Scrambled numbers break ties, so that a chain of equals has many local minima.
  bool goes_before_neighbours(Vertex vertex) const {
    const auto key = [&](Vertex of) { return std::pair(priority(of), (of ^ (of >> 7U)) * 0x9E3779B1U); };
    const auto own = key(vertex);
    return std::ranges::all_of(remaining_.edges.sides(), [&](Side side) {
      return std::ranges::all_of(remaining_.edges[side][vertex],
                                 [&](const Edge& edge) { return own < key(edge.other); });
    });
  }

  bool is_crowded(Vertex vertex) const {
    return remaining_.edges[kForward][vertex].size() * remaining_.edges[kBackward][vertex].size() > kMaxPaths;
  }

  // The usual rating is the shortcuts added for each edge removed. Preferring low degrees as well spreads the
  // transit nodes evenly, which keeps local searches small.
  void rate(Vertex vertex, std::size_t shortcuts) {
    const auto& edges = remaining_.edges;
    const float degree =
        1 + (static_cast<float>(edges[kForward][vertex].size() + edges[kBackward][vertex].size()) / 2);
    const float added = static_cast<float>(shortcuts) * (edges.symmetric() ? 2.0F : 1.0F);
    states_[vertex].growth = is_crowded(vertex) ? kLast : (4 * std::sqrt(degree)) + (added / degree);
    states_[vertex].stale = false;
  }

  void rate_all() {
    team_.for_each(left_.size(), 8, [&](std::size_t i, unsigned worker) {
      Worker& own = workers_[worker].value;
      own.shortcuts.clear();
      if (!is_crowded(left_[i])) own.search.find_shortcuts(left_[i], own.shortcuts);
      rate(left_[i], own.shortcuts.size());
    });
  }

  // The priority that a round's vertices may not pass, so that no region runs ahead of the others.
  float ceiling() const {
    std::vector<float> sample;
    const std::size_t stride = (left_.size() / 1024) + 1;
    for (std::size_t i = 0; i < left_.size(); i += stride) sample.push_back(priority(left_[i]));
    const auto chosen = sample.begin() + static_cast<std::ptrdiff_t>(sample.size() * 3 / 10);
    std::ranges::nth_element(sample, chosen);
    return *chosen;
  }

  void contract_round() {
    const float most = ceiling();
    team_.for_each(left_.size(), 1024, [&](std::size_t i, unsigned) {
      const Vertex vertex = left_[i];
      remaining_.turn[vertex] = priority(vertex) <= most && goes_before_neighbours(vertex) ? vertex : kNone;
    });
    std::vector<Vertex> round;
    std::ranges::copy_if(left_, std::back_inserter(round),
                         [&](Vertex v) { return remaining_.turn[v] != kNone; });

    // Ratings are brought up to date only here, where the search is needed anyway.
    for (auto& worker : workers_) worker.value.shortcuts.clear();
    std::vector<Trial> trials(round.size());
    const std::size_t batch = std::clamp<std::size_t>(round.size() / 256, 1, 32);
    team_.for_each(round.size(), batch, [&](std::size_t i, unsigned worker) {
      Worker& own = workers_[worker].value;
      const Vertex vertex = round[i];
      const std::size_t begin = own.shortcuts.size();
      const bool stale = states_[vertex].stale;
      if (!stale || !is_crowded(vertex)) own.search.find_shortcuts(vertex, own.shortcuts);
      rate(vertex, own.shortcuts.size() - begin);
      const bool accepted =
          !stale || (!is_crowded(vertex) && priority(vertex) <= most && goes_before_neighbours(vertex));
      trials[i] = {worker, begin, own.shortcuts.size(), accepted};
    });

    const std::size_t before = order_.size();
    for (std::size_t i = 0; i < round.size(); ++i) {
      const auto [worker, begin, end, accepted] = trials[i];
      const std::span<const Shortcut> shortcuts = workers_[worker].value.shortcuts;
      if (accepted) replace(round[i], shortcuts.subspan(begin, end - begin));
      remaining_.turn[round[i]] = kNone;
      team_.poll();
    }
    if (order_.size() > before) round_ends_.push_back(order_.size());
    std::erase_if(left_, [&](Vertex vertex) { return states_[vertex].contracted; });
    std::ranges::sort(touched_);
    team_.for_each(touched_.size(), 64, [&](std::size_t i, unsigned worker) { tidy(touched_[i], worker); });
    for (const Vertex vertex : touched_) states_[vertex].touched = false;
    touched_.clear();
    edge_count_ = 0;
    for (const Vertex vertex : left_) edge_count_ += remaining_.edges[kForward][vertex].size();
  }

  void replace(Vertex vertex, std::span<const Shortcut> shortcuts) {
    order_.push_back(vertex);
    states_[vertex].contracted = true;
    for (const Side side : remaining_.edges.sides()) {
      for (const Edge& edge : remaining_.edges[side][vertex]) {
        State& neighbour = states_[edge.other];
        neighbour.depth = std::max(neighbour.depth, states_[vertex].depth + 1);
        neighbour.stale = true;
        if (!std::exchange(neighbour.touched, true)) touched_.push_back(edge.other);
      }
    }
    for (const Shortcut& way : shortcuts) {
      add_edge(way.tail, way.head, way.cost, join(way.first, way.second));
      if (!remaining_.edges.symmetric()) continue;
      add_edge(way.head, way.tail, way.cost, join(way.second ^ 1U, way.first ^ 1U));
    }
  }

  PieceId join(PieceId first, PieceId second) {
    pieces_.push_back({first, second, std::min(pieces_[first].links + pieces_[second].links, kNone / 2)});
    return static_cast<PieceId>(pieces_.size() - 1);
  }

  void add_edge(Vertex tail, Vertex head, double cost, PieceId piece) {
    remaining_.edges[kForward][tail].push_back({cost, head, piece});
    if (!remaining_.edges.symmetric()) remaining_.edges[kBackward][head].push_back({cost, tail, piece});
    ++edge_count_;
  }

  // Keeps the cheapest edge to each vertex that is left, in order of cost.
  void tidy(Vertex vertex, unsigned worker) {
    std::vector<bool>& seen = workers_[worker].value.seen;
    seen.resize(states_.size());
    for (const Side side : remaining_.edges.sides()) {
      std::vector<Edge>& edges = remaining_.edges[side][vertex];
      std::ranges::sort(edges, {}, [](const Edge& edge) { return std::pair(edge.cost, edge.piece); });
      std::size_t kept = 0;
      for (const Edge& edge : edges) {
        if (states_[edge.other].contracted || seen[edge.other]) continue;
        seen[edge.other] = true;
        edges[kept++] = edge;
      }
      edges.resize(kept);
      for (const Edge& edge : edges) seen[edge.other] = false;
    }
  }

  ContractionHierarchy ranked() {
    ContractionHierarchy result(remaining_.edges.symmetric());
    result.core_size = static_cast<Vertex>(left_.size());
    order_.insert(order_.end(), left_.begin(), left_.end());
    std::ranges::reverse(order_);
    result.rank.resize(order_.size());
    for (Vertex rank = 0; rank < order_.size(); ++rank) result.rank[order_[rank]] = rank;
    for (const std::size_t end : round_ends_) result.level_bounds.push_back(order_.size() - end);
    std::ranges::reverse(result.level_bounds);
    result.level_bounds.push_back(static_cast<Vertex>(order_.size()));
    for (const Side side : remaining_.edges.sides()) {
      EdgeLists& up = result.up[side];
      for (const Vertex vertex : order_) {
        for (const Edge& edge : std::exchange(remaining_.edges[side][vertex], {})) {
          up.edges.push_back({edge.cost, result.rank[edge.other], edge.piece});
        }
        up.first.push_back(static_cast<std::uint32_t>(up.edges.size()));
        team_.poll();
      }
      up.edges.shrink_to_fit();
    }
    result.pieces = std::move(pieces_);
    return result;
  }

  ThreadTeam& team_;
  RemainingGraph remaining_;
  std::vector<State> states_;
  std::vector<Vertex> left_;
  std::vector<Piece> pieces_;
  std::vector<Padded<Worker>> workers_;
  std::size_t edge_count_ = 0;
  std::vector<Vertex> touched_;
  std::vector<Vertex> order_;
  std::vector<std::size_t> round_ends_;
};

}  // namespace

ContractionHierarchy contract(const Network& network, CoreLimits limits, ThreadTeam& team) {
  return Contraction(network, team).run(limits);
}

}  // namespace astar::indexing
