#include <algorithm>
#include <tuple>

#include "solver/index/index.h"
#include "solver/index/many_to_many.h"
#include "solver/kinds/graph/graph.h"

namespace astar::indexing {
namespace {

// The cheapest open arc between each two nodes, in pairs if every one has a reverse that costs the same.
Network network_of(const Graph& graph, ThreadTeam& team) {
  Network network{.vertex_count = static_cast<Vertex>(graph.node_count())};
  std::vector<Link>& links = network.links;
  std::vector<std::size_t> first = {0};
  for (NodeId tail = 0; tail < graph.node_count(); ++tail) {
    for (const OutArc& arc : graph.arcs_from(tail)) {
      if (arc.head != tail && arc.weight != kInfinity)
        links.push_back({tail, arc.head, arc.weight, {arc.head, arc.id}});
      team.poll();
    }
    const auto own =
        std::ranges::subrange(links.begin() + static_cast<std::ptrdiff_t>(first.back()), links.end());
    std::ranges::sort(own, {}, [](const Link& link) { return std::tie(link.head, link.cost, link.step.by); });
    links.erase(std::ranges::unique(own, {}, &Link::head).begin(), links.end());
    first.push_back(links.size());
  }

  std::vector<Link> pairs;
  for (const Link& link : links) {
    const auto back = std::span(links).subspan(first[link.head], first[link.head + 1] - first[link.head]);
    const auto reverse = std::ranges::lower_bound(back, link.tail, {}, &Link::head);
    if (reverse == back.end() || reverse->head != link.tail || reverse->cost != link.cost) return network;
    if (link.tail < link.head) pairs.insert(pairs.end(), {link, *reverse});
    team.poll();
  }
  return {network.vertex_count, true, std::move(pairs)};
}

class GraphIndex final : public Index {
 public:
  GraphIndex(const Network& network, const Budget& budget, ThreadTeam& team)
      : routing_(network, budget.for_map(network.vertex_count, 0), team) {
    for (const Link& link : network.links) lowest_cost_ = std::min(lowest_cost_, link.cost);
  }

  std::unique_ptr<Cursor> cursor() const override { return std::make_unique<GraphCursor>(*this); }
  std::size_t bytes() const override { return routing_.bytes(); }

 private:
  class GraphManyToMany final : public ManyToMany {
   public:
    explicit GraphManyToMany(const TransitNodeRouting& routing) : routing_(routing), goals_(routing) {}

    bool add(NodeId goal) override {
      if (goals_.is_full()) return false;
      goals_.add(std::array{Terminal{routing_.rank_of(goal), 0}});
      return true;
    }
    void set_start(NodeId start) override {
      goals_.set_start(std::array{Terminal{routing_.rank_of(start), 0}});
    }
    double cost_to(std::size_t goal) const override { return goals_.cost_to(goal); }

   private:
    const TransitNodeRouting& routing_;
    TransitNodeRouting::ManyToMany goals_;
  };

  class GraphCursor final : public Cursor {
   public:
    explicit GraphCursor(const GraphIndex& index) : index_(index), query_(index.routing_) {}

    std::unique_ptr<ManyToMany> many_to_many() const override {
      return std::make_unique<GraphManyToMany>(index_.routing_);
    }

    double find(NodeId start, NodeId goal, Path* route) override {
      const Terminal from{index_.routing_.rank_of(start), 0};
      const Terminal to{index_.routing_.rank_of(goal), 0};
      const double cost = query_.find({&from, 1}, {&to, 1}, kInfinity);
      if (route == nullptr || cost == kInfinity) return cost;

      const auto& path = query_.path();
      route->nodes.resize(path.steps + 1);
      route->arcs.resize(path.steps);
      NodeId* node = route->nodes.data();
      ArcId* arc = route->arcs.data();
      *node++ = start;
      for (const auto& run : path.runs) {
        for (const Step step : run) {
          *node++ = step.to;
          *arc++ = step.by;
        }
      }
      if (index_.lowest_cost_ <= cost * kNearlyFree) cut_cycles(*route);
      return cost;
    }

   private:
    const GraphIndex& index_;
    TransitNodeRouting::Query query_;
  };

  TransitNodeRouting routing_;
  double lowest_cost_ = kInfinity;
};

}  // namespace

}  // namespace astar::indexing

std::shared_ptr<const astar::Index> astar::Graph::build_index(Moves /*moves*/, const indexing::Budget& budget,
                                                              ThreadTeam& team) const {
  indexing::check_network_size(node_count(), arc_count());
  return std::make_shared<indexing::GraphIndex>(indexing::network_of(*this, team), budget, team);
}
