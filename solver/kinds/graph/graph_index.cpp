#include <algorithm>

#include "solver/index/index.h"
#include "solver/index/index_builder.h"
#include "solver/kinds/graph/graph.h"

namespace astar {
namespace {

using namespace indexing;

Link link_of(const Graph& graph, ArcId id) {
  const Arc arc = graph.arc(id);
  return {arc.tail, arc.head, arc.weight};
}

std::vector<Link> links_from(const Graph& graph, ArcId first) {
  std::vector<Link> links;
  links.reserve(graph.arc_count() - first);
  for (ArcId id = first; id < graph.arc_count(); ++id) links.push_back(link_of(graph, id));
  return links;
}

// Nodes are the vertices, and arcs the links, closed ones included.
class GraphIndex final : public Index {
 public:
  GraphIndex(Hierarchy hierarchy, const Network& network, const IndexBuilder& builder)
      : planned_size_(network.vertex_count + network.links.size()) {
    labels_ = builder.labels_for(hierarchy, hierarchy.bytes());
    had_labels_ = labels_ != nullptr;
    hierarchy_ = std::move(hierarchy);
    for (const Link& link : network.links) note(link);
  }

  std::unique_ptr<Index> clone() const override { return std::make_unique<GraphIndex>(*this); }
  void connect(NodeId node, std::vector<Terminal>& terminals) const override {
    terminals.assign(1, {node, 0});
  }

  void write_route(NodeId start, Vertex /*first*/, std::span<const Step> steps, NodeId /*goal*/, double cost,
                   Path& route) const override {
    route.nodes.resize(steps.size() + 1);
    route.arcs.resize(steps.size());
    NodeId* node = route.nodes.data();
    ArcId* arc = route.arcs.data();
    *node++ = start;
    for (NodeId latest = start; const Step step : steps) {
      *node++ = latest = step.other_end(latest);
      *arc++ = step.link.link();
    }
    if (lowest_cost_ <= cost * kNearlyFree) cut_cycles(route);
  }

  bool follow(const Map& map, const Changes& changes, const Outlook& /*outlook*/) override {
    labels_.reset();
    const auto& graph = dynamic_cast<const Graph&>(map);
    if (changes.everything) {
      std::vector<double> weights(graph.arc_count(), kInfinity);
      for (NodeId node = 0; node < graph.node_count(); ++node) {
        for (const OutArc& arc : graph.arcs_from(node))
          weights[arc.id] = note({node, arc.head, arc.weight}).cost;
      }
      hierarchy_->set_costs(weights);
    }
    for (const ArcId id : changes.arcs) {
      if (id < hierarchy_->link_count()) hierarchy_->set_cost(id, note(link_of(graph, id)));
    }
    while (hierarchy_->vertex_count() < graph.node_count()) hierarchy_->add_vertex();
    const std::vector<Link> added = links_from(graph, hierarchy_->link_count());
    for (const Link& link : added) note(link);
    if (!hierarchy_->add_links(added)) return false;
    hierarchy_->customize();
    return true;
  }

  std::uint64_t effort_to_follow(const Changes& changes) const override {
    return hierarchy_->effort_to_customize(changes.everything ? hierarchy_->link_count()
                                                              : changes.arcs.size());
  }

  double effort_to_search(const Map& map) const override { return static_cast<double>(map.node_count()); }

  bool is_worn_by(const Map& map) const override {
    return had_labels_ || map.node_count() + dynamic_cast<const Graph&>(map).arc_count() != planned_size_;
  }

 private:
  std::size_t own_bytes() const override { return 0; }

  Link note(const Link& link) {
    if (link.tail != link.head) lowest_cost_ = std::min(lowest_cost_, link.cost);
    return link;
  }

  std::size_t planned_size_;
  bool had_labels_ = false;
  double lowest_cost_ = kInfinity;  // that an arc has ever had
};

}  // namespace

std::unique_ptr<Index> Graph::build_index(Moves /*moves*/, const IndexBuilder& builder) const {
  if (!builder.may_fit(node_count(), arc_count())) return nullptr;
  const Network network{static_cast<Vertex>(node_count()), false, links_from(*this, 0)};
  std::optional<Hierarchy> hierarchy = builder.hierarchy_of(network, 0);
  return hierarchy ? std::make_unique<GraphIndex>(std::move(*hierarchy), network, builder) : nullptr;
}

}  // namespace astar
