#include "solver/method/state_graph.h"

#include <numeric>

#include "solver/method/map_view.h"

namespace astar {

std::size_t StateGraph::state_count() const { return view_.map().node_count(); }
NodeId StateGraph::node_of(StateId state) const { return view_.map().node_at(state); }
StateId StateGraph::start_at(NodeId node) const { return static_cast<StateId>(view_.map().index_of(node)); }
bool StateGraph::is_symmetric() const { return view_.map().is_symmetric(); }

void StateGraph::hops_from(StateId state, std::vector<Hop>& hops) {
  view_.map().for_each_arc(node_of(state), view_.moves(), [this, &hops](NodeId head, double cost) {
    if (cost != kInfinity && view_.is_usable(head)) hops.push_back({start_at(head), kNoArc, cost});
  });
}

void StateGraph::hops_into(StateId state, std::vector<Hop>& hops) {
  if (is_symmetric()) return hops_from(state, hops);
  if (reversed_begins_.empty()) reverse_hops();
  hops.insert(hops.end(), reversed_.data() + reversed_begins_[state],
              reversed_.data() + reversed_begins_[state + 1]);
}

void StateGraph::reverse_hops() {
  std::vector<Hop> hops;
  const auto for_each_hop = [&](const auto& visit) {
    for (StateId tail = 0; tail < state_count(); ++tail) {
      hops.clear();
      if (view_.is_usable(node_of(tail))) hops_from(tail, hops);
      for (const Hop& hop : hops) visit(tail, hop);
    }
  };
  std::vector<std::size_t> begins(state_count() + 1);
  for_each_hop([&](StateId /*tail*/, const Hop& hop) { ++begins[hop.state]; });
  std::partial_sum(begins.begin(), begins.end(), begins.begin());
  reversed_.resize(begins.back());
  for_each_hop(
      [&](StateId tail, const Hop& hop) { reversed_[--begins[hop.state]] = {tail, hop.arc, hop.cost}; });
  reversed_begins_ = std::move(begins);
}

void StateGraph::estimate(const MapTarget& target, std::span<const StateId> states, double* estimates) {
  estimated_.clear();
  for (const StateId state : states) estimated_.push_back(node_of(state));
  target.estimate(estimated_.data(), estimated_.size(), estimates);
}

void StateGraph::write_route(std::span<const StateId> states, Path& route) const {
  for (const StateId state : states) route.nodes.push_back(node_of(state));
}

}  // namespace astar
