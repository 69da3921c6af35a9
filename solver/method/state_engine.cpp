#include "solver/method/state_engine.h"

#include <algorithm>
#include <limits>
#include <string>

#include "solver/search/best_first.h"
#include "solver/search/labels.h"
#include "solver/search/workspace.h"

namespace astar {
namespace {

// The loop knows one start and stops at its first goal, so two states are added after the graph's own. The
// origin leads to every departure. The sink is reached once the awaited states are known well enough.
struct AddedStates {
  explicit AddedStates(const StateGraph& graph)
      : origin(static_cast<StateId>(graph.state_count())), sink(origin + 1) {}

  StateId origin;
  StateId sink;
};

class StateSpace {
 public:
  struct Parent {
    StateId state;  // a departure is its own
    std::uint32_t departure;
  };
  using Label = astar::Label<Parent>;

  StateSpace(LabelMemory& memory, const StateQuery& query)
      : memory_(memory), labels_(memory.as<Label>()), query_(query), graph_(*query.graph), added_(graph_) {
    memory.expect_dense_use();
  }

  void begin(StateId origin, Relink relink) {
    labeller_.begin(memory_.next_epoch(Labeller<Parent>::kEpochs), relink);
    labeller_.relax(labels_[origin], 0, {origin, 0});
    for (std::uint32_t i = 0; const auto [state, cost] : query_.departures)
      labeller_.relax(labels_[state], cost, {state, i++});
    // The graph's figure may be that of a rare cheap hop, so the first departure serves as a sample.
    step_cost_ = graph_.usual_hop_cost();
    if (const auto hops = hops_of(query_.departures.front().state); !hops.empty())
      step_cost_ = std::clamp(hops.front().cost / 4, step_cost_, 64 * step_cost_);
  }

  bool expand(StateId state, SuccessorBuffer::Writer& successors) {
    if (!labeller_.close(labels_[state])) return false;
    if (state == added_.origin) {
      successors.make_room(query_.departures.size());
      for (std::uint32_t i = 0; const auto [first, cost] : query_.departures)
        successors.offer(first, cost, departure_of(first) == i++);
      return true;
    }
    const double g = labels_[state].g;
    const Parent here = {state, departure_of(state)};
    const auto relax = [&](StateId next, double offer) {
      successors.offer(next, offer, labeller_.relax(labels_[next], offer, here));
    };
    const std::span<const Hop> hops = hops_of(state);
    successors.make_room(hops.size() + 1);
    for (const Hop& hop : hops) relax(hop.state, g + hop.cost);
    if (std::ranges::find(query_.awaited, state) != query_.awaited.end()) {
      const double enough = std::min(g + graph_.worth_of_state(), std::max(g, dearest_awaited()));
      if (enough != kInfinity) relax(added_.sink, enough);
    }
    return true;
  }

  bool is_open(StateId state) const { return labeller_.is_open(labels_[state]); }
  double cost_to(StateId state) const { return labeller_.cost(labels_[state]); }
  StateId parent(StateId state) const { return labels_[state].parent.state; }
  std::uint32_t departure_of(StateId state) const { return labels_[state].parent.departure; }

  Pace pace() const {
    // Free hops all tie, and only the oldest first crosses them without wandering.
    if (step_cost_ == 0) return {.exact_expansions = kUnlimited, .ties = Ties::oldest_first};
    return {.bucket_width = step_cost_ / 4,
            .widest_bucket = 2 * step_cost_,
            .exact_expansions = kExpansionsToLearnCosts,
            .step_cost = step_cost_};
  }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

  // They last until the next call.
  std::span<const Hop> hops_of(StateId state) const {
    hops_.clear();
    if (query_.direction == Direction::from) {
      graph_.hops_from(state, hops_);
    } else {
      graph_.hops_into(state, hops_);
    }
    return hops_;
  }

 private:
  // No hop leads to the state that sets out from a node, so that one is not waited for.
  double dearest_awaited() const {
    double dearest = 0;
    for (const StateId state : query_.awaited) {
      if (state != graph_.start_at(graph_.node_of(state))) dearest = std::max(dearest, cost_to(state));
    }
    return dearest;
  }

  LabelMemory& memory_;
  Label* labels_;
  Labeller<Parent> labeller_;
  const StateQuery& query_;
  StateGraph& graph_;
  AddedStates added_;
  double step_cost_ = 1;
  mutable std::vector<Hop> hops_;
};

// The map's target, for states.
class StateTarget {
 public:
  StateTarget(const MapTarget& target, const StateQuery& query)
      : target_(target), query_(query), graph_(*query.graph), added_(graph_) {}

  bool may_be_goal(StateId state) const { return is_goal(state); }
  bool is_goal(StateId state) const {
    if (!query_.awaited.empty()) return state == added_.sink;
    return !target_.goals.nodes().empty() && state < added_.origin &&
           target_.is_goal(graph_.node_of(state)) && graph_.may_end_in(state);
  }

  void estimate(const StateId* states, std::size_t count, double* estimates) const {
    for (std::size_t first = 0, end = 0; first < count; first = end + 1) {
      for (end = first; end < count && states[end] < added_.origin;) ++end;
      if (end > first) graph_.estimate(target_, {states + first, end - first}, estimates + first);
      if (end < count) estimates[end] = 0;
    }
  }

  std::string_view heuristic_name() const { return target_.heuristic_name(); }
  std::string describe(StateId state) const {
    return target_.describe(graph_.node_of(state < added_.origin ? state : query_.departures.front().state));
  }
  std::uint64_t identify(StateId state) const {
    return state < added_.origin ? graph_.node_of(state) : kNoNode;
  }

 private:
  const MapTarget& target_;
  const StateQuery& query_;
  StateGraph& graph_;
  AddedStates added_;
};

template <Tracing tracing>
class StateEngineFor final : public StateEngine {
 public:
  StateEngineFor(const Parts& parts, const StateQuery& query)
      : query_(query),
        graph_(*query.graph),
        added_(graph_),
        map_(parts.target.map),
        events_(parts.events),
        workspace_(parts.workspaces.lease(sizeof(StateSpace::Label), std::size_t{added_.sink} + 1)),
        space_(workspace_->labels, query),
        target_(parts.target, query),
        loop_(space_, target_, workspace_->frontier, workspace_->successors, parts.events) {}

  // The origin is expanded at once, and is not counted.
  void begin(NodeId /*start*/, const Rules& rules) override {
    Rules with_origin = rules;
    if (rules.max_expansions != kUnlimited) ++with_origin.max_expansions;
    loop_.begin(added_.origin, with_origin);
    has_left_origin_ = false;
  }

  Status advance(std::uint64_t budget) override {
    const std::size_t first_event = events_.size();
    if (!std::exchange(has_left_origin_, true)) loop_.advance(1);
    const Status status = loop_.advance(budget);
    if constexpr (tracing == Tracing::on) hide_added_states(first_event);
    const auto is_reached = [this](StateId state) {
      return cost_to(state) != kInfinity && !space_.is_open(state);
    };
    has_arrived_ = status == Status::exhausted && std::ranges::any_of(query_.awaited, is_reached);
    return has_arrived_ ? Status::found : status;
  }

  Progress progress() const override {
    Progress progress = loop_.progress();
    if (has_left_origin_) progress.counters = {progress.counters.expanded - 1, progress.counters.opened - 1};
    return progress;
  }
  Skipped skipped() const override { return loop_.skipped(); }

  NodeId latest() const override {
    const StateId state = loop_.latest();
    if (has_arrived_ || state == added_.sink) return graph_.node_of(query_.awaited.front());
    return graph_.node_of(state == added_.origin ? query_.departures.front().state : state);
  }

  void costs_to(std::span<const NodeId> nodes, double* costs) const override {
    for (const NodeId node : nodes) *costs++ = cost_to(state_of(node));
  }
  void route(NodeId node, Path& route) const override { route = way_to(state_of(node)).route; }

  StateId state_of(NodeId node) const override {
    if (query_.direction == Direction::to) return graph_.start_at(node);
    states_.clear();
    graph_.states_at(node, states_);
    return std::ranges::min(states_, {}, [this](StateId state) { return cost_to(state); });
  }
  double cost_to(StateId state) const override { return space_.cost_to(state); }

  // Labels keep no arcs, and can be out of date once a state before them is reopened, so each hop is found
  // again.
  Way way_to(StateId state) const override {
    states_.assign(1, state);
    while (space_.parent(state) != state) states_.push_back(state = space_.parent(state));
    std::ranges::reverse(states_);
    Way way = {space_.departure_of(state), 0, {}};
    for (std::size_t i = 1; i < states_.size(); ++i) {
      const Hop taken = std::ranges::min(space_.hops_of(states_[i - 1]), {}, [&](const Hop& hop) {
        return hop.state == states_[i] ? hop.cost : kInfinity;
      });
      way.cost += taken.cost;
      if (taken.arc != kNoArc) way.route.arcs.push_back(taken.arc);
    }
    graph_.write_route(states_, way.route);
    return way;
  }

  Lead lead_of(StateId state) const override {
    const std::uint32_t departure = space_.departure_of(state);
    for (const NodeId here = graph_.node_of(state); space_.parent(state) != state;) {
      const NodeId node = graph_.node_of(state = space_.parent(state));
      if (node != here && map_.has_node(node)) return {departure, node};
    }
    return {departure, kNoNode};
  }

 private:
  void hide_added_states(std::size_t first_event) {
    const auto added = std::ranges::remove(events_.begin() + static_cast<std::ptrdiff_t>(first_event),
                                           events_.end(), std::uint64_t{kNoNode}, &Event::node);
    events_.erase(added.begin(), added.end());
    for (Event& event : std::span(events_).subspan(first_event)) {
      if (event.parent == kNoNode) event.parent = event.node;
    }
  }

  const StateQuery& query_;
  StateGraph& graph_;
  AddedStates added_;
  const Map& map_;
  std::vector<Event>& events_;
  WorkspacePool::Lease workspace_;
  StateSpace space_;
  StateTarget target_;
  BestFirst<StateSpace, StateTarget, tracing> loop_;
  bool has_left_origin_ = false;
  bool has_arrived_ = false;  // at some awaited states, and there is no way to the others
  mutable std::vector<StateId> states_;
};

}  // namespace

std::unique_ptr<StateEngine> StateEngine::make(const Parts& parts, const StateQuery& query) {
  if (parts.tracing == Tracing::on) return std::make_unique<StateEngineFor<Tracing::on>>(parts, query);
  return std::make_unique<StateEngineFor<Tracing::off>>(parts, query);
}

}  // namespace astar
