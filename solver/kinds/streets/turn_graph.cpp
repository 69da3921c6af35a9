#include "solver/kinds/streets/turn_graph.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solver/fail.h"
#include "solver/index/network.h"
#include "solver/kinds/streets/ban_matcher.h"

namespace astar::streets {

class TurnGraph::Builder {
 public:
  Builder(TurnGraph& built, const Graph& graph, const StreetPlan& plan, const Segments& segments)
      : built_(built),
        graph_(graph),
        plan_(plan),
        segments_(segments),
        bans_(plan.bans),
        nodes_(graph.node_count()) {}

  void build() {
    survey_nodes();
    number_states();
    built_.turns_.reserve(most_turns());
    built_.first_turns_.reserve(built_.size() + 1);
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      for (const StateId state : built_.states_at(node)) {
        built_.first_turns_.push_back(static_cast<std::uint32_t>(built_.turns_.size()));
        built_.arc_of(state) == kNoArc ? add_first_turns(node) : add_turns(state);
      }
      if (plan_.has_ways() && !is_junction(node)) share_turns(built_.standing_at(node));
    }
    built_.first_turns_.push_back(static_cast<std::uint32_t>(built_.turns_.size()));
    built_.turns_.shrink_to_fit();
  }

 private:
  using History = BanMatcher::History;

  struct Survey {
    std::uint8_t streets = 0;  // that meet there, up to 3
    bool has_public_entry = false;
    bool has_public_exit = false;
    bool has_rules = false;  // a ban or a local street touches it
  };

  bool is_local(ArcId arc) const {
    return plan_.has_ways() && (plan_.ways[segments_[arc].way].traits & Way::kLocal) != 0;
  }
  bool is_junction(NodeId node) const { return nodes_[node].streets > 2; }
  bool has(NodeId node, Fixture fixture) const { return (plan_.fixtures[node] & fixture) != 0; }

  void survey_nodes() {
    for (ArcId arc = 0; arc < segments_.size(); ++arc) {
      Survey& tail = nodes_[segments_[arc].tail];
      Survey& head = nodes_[segments_[arc].head];
      for (Survey* end : {&tail, &head}) {
        if (segments_.main_of(arc) == arc && end->streets < 3) ++end->streets;
        end->has_rules |= is_local(arc);
      }
      tail.has_public_exit |= !is_local(arc);
      head.has_public_entry |= !is_local(arc);
    }
    for (const ArcId arc : plan_.bans.items) nodes_[segments_[arc].head].has_rules = true;
  }

  // Between junctions a state keeps its direction whatever the rules, so that an index can skip it.
  bool has_one_state(NodeId node) const {
    const TurnRules& rules = plan_.rules;
    return !plan_.has_ways() ||
           (is_junction(node) && !nodes_[node].has_rules && plan_.fixtures[node] == 0 &&
            rules.turns_round_at_junctions != 0 && rules.left + rules.right + rules.u_turn == 0);
  }

  // Calls visit(arc, history, state) for each past that has states of its own. `state` is where to keep the
  // first.
  void for_each_past(const auto& visit) {
    for (ArcId arc = 0; arc < segments_.size(); ++arc) {
      if (!has_one_state(segments_[arc].head))
        visit(arc, history_after(BanMatcher::kNoHistory, arc), built_.first_after_[arc]);
    }
    for (History history = 1; history < bans_.size(); ++history) {
      if (!bans_.is_banned(history) && !bans_.is_one_arc(history))
        visit(bans_.latest_arc(history), history, state_of_history_[history]);
    }
  }

  History history_after(History history, ArcId arc) const {
    return nodes_[segments_[arc].head].has_rules ? bans_.after(history, arc) : BanMatcher::kNoHistory;
  }

  void number_states() {
    built_.first_after_.resize(segments_.size());
    state_of_history_.resize(bans_.size());
    std::vector<StateId> next(graph_.node_count(), 1);
    for_each_past([&](ArcId arc, History, StateId&) { next[segments_[arc].head] += is_local(arc) ? 2 : 1; });
    std::vector<StateId>& firsts = built_.first_states_;
    firsts.resize(next.size() + 1);
    std::partial_sum(next.begin(), next.end(), firsts.begin() + 1);
    built_.states_.resize(firsts.back());
    built_.traits_.resize(firsts.back());
    histories_.resize(firsts.back());
    for (NodeId node = 0; node < next.size(); ++node) {
      built_.states_[firsts[node]] = {node, kNoArc};
      next[node] = firsts[node] + 1;
    }
    for (ArcId arc = 0; arc < segments_.size(); ++arc) built_.first_after_[arc] = firsts[segments_[arc].head];
    for_each_past([&](ArcId arc, History history, StateId& first) {
      const NodeId node = segments_[arc].head;
      const auto add = [&](int traits) {
        built_.states_[next[node]] = {node, arc};
        built_.traits_[next[node]] = static_cast<std::uint8_t>(traits);
        histories_[next[node]++] = history;
      };
      state_of_history_[history] = first = next[node];
      add(0);
      if (is_local(arc)) add(kArriving | (nodes_[node].has_public_entry ? kShortCut : 0));
    });
  }

  // A junction has the square of its streets in turns, so a small file could ask for any amount of memory.
  std::size_t most_turns() const {
    const std::size_t limit = std::min<std::size_t>((16 * segments_.size()) + 100'000, UINT32_MAX);
    std::size_t count = 0;
    for (NodeId node = 0; node < nodes_.size(); ++node)
      count += built_.states_at(node).size() * graph_.arcs_from(node).size();
    if (count > limit)
      fail(Fault::over_limit, "the junctions have {} turns, past the limit of {}", count, limit);
    return count;
  }

  void add_turn(ArcId arc, History history, bool is_past_public, double seconds) {
    const StateId first =
        history == BanMatcher::kNoHistory ? built_.first_after_[arc] : state_of_history_[history];
    built_.turns_.push_back(
        {arc, first + (is_past_public && is_local(arc) ? 1 : 0), static_cast<float>(seconds)});
  }

  void add_first_turns(NodeId node) {
    for (const OutArc& out : graph_.arcs_from(node))
      add_turn(out.id, BanMatcher::kNoHistory, nodes_[node].has_public_exit, 0);
  }

  // For the node whose turns were added last.
  void share_turns(StateId standing) {
    const std::span firsts = std::span(built_.first_turns_).subspan(standing);
    if (firsts.size() < 2) return;
    const auto own = built_.turns_.begin() + firsts[0];
    const auto others = built_.turns_.begin() + firsts[1];
    if (!std::is_permutation(own, others, others, built_.turns_.end())) return;
    for (std::uint32_t& first : firsts.subspan(1)) first -= static_cast<std::uint32_t>(others - own);
    built_.turns_.erase(own, others);
    built_.traits_[standing] |= kSharesTurns;
  }

  // Whether nothing that stands at the node bars the way from one arc to another.
  bool may_pass(NodeId node, ArcId in, ArcId out) const {
    return !has(node, kBarrier) && (!has(node, kPrivateGate) || is_local(in) || is_local(out));
  }

  bool may_turn_round(NodeId node, ArcId in) const {
    if (has(node, kTurningPlace) || (plan_.rules.turns_round_at_junctions != 0 && is_junction(node)))
      return true;
    return std::ranges::none_of(graph_.arcs_from(node), [&](const OutArc& out) {
      return out.head != segments_[in].tail && may_pass(node, in, out.id) &&
             (is_local(in) || !is_local(out.id));
    });
  }

  void add_turns(StateId state) {
    const auto [node, in] = built_.states_[state];
    const bool is_arriving = (built_.traits_[state] & kArriving) != 0;
    for (const OutArc& out : graph_.arcs_from(node)) {
      const bool turns_round = out.head == segments_[in].tail;
      if (turns_round ? !may_turn_round(node, in) : !may_pass(node, in, out.id)) continue;
      const History history = history_after(histories_[state], out.id);
      if (bans_.is_banned(history) || (is_arriving && !is_local(out.id))) continue;
      const double turning =
          turns_round ? plan_.rules.u_turn : seconds_to_turn(segments_[in].tail, node, out.head);
      add_turn(out.id, history, is_arriving || !is_local(in),
               turning + (has(node, kTrafficSignals) ? plan_.rules.traffic_signals : 0));
    }
  }

  // In proportion to 1 - cos(angle), which leaves a slight bend nearly free.
  double seconds_to_turn(NodeId from, NodeId node, NodeId to) const {
    if (!is_junction(node)) return 0;
    const UnitVector& here = graph_.unit_vectors()[node];
    UnitVector in{};
    UnitVector out{};
    for (int axis = 0; axis < 3; ++axis) {
      in[axis] = here[axis] - graph_.unit_vectors()[from][axis];
      out[axis] = graph_.unit_vectors()[to][axis] - here[axis];
    }
    const auto dot = [](const UnitVector& a, const UnitVector& b) {
      return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    const double lengths = std::sqrt(dot(in, in) * dot(out, out));
    if (lengths == 0) return 0;
    const UnitVector normal = {(in[1] * out[2]) - (in[2] * out[1]), (in[2] * out[0]) - (in[0] * out[2]),
                               (in[0] * out[1]) - (in[1] * out[0])};
    const double seconds =
        (dot(normal, here) > 0 ? plan_.rules.left : plan_.rules.right) * (1 - (dot(in, out) / lengths));
    return std::max(std::round(seconds * 64) / 64,
                    0.0);  // so that straight on is free, whatever the rounding
  }

  TurnGraph& built_;
  const Graph& graph_;
  const StreetPlan& plan_;
  const Segments& segments_;
  const BanMatcher bans_;
  std::vector<Survey> nodes_;
  std::vector<History> histories_;  // by state
  std::vector<StateId> state_of_history_;
};

TurnGraph::TurnGraph(const Graph& graph, const StreetPlan& plan, const Segments& segments)
    : cost_per_second_(plan.metric == Metric::time ? 1 : 0) {
  Builder(*this, graph, plan, segments).build();
}

// No state on an arc has a turn that the first lacks.
double TurnGraph::seconds_between(ArcId in, ArcId out) const {
  const std::span<const Turn> turns = from(first_after(in));
  const auto turn = std::ranges::find(turns, out, &Turn::arc);
  return turn == turns.end() ? 0 : turn->seconds;
}

std::size_t TurnGraph::bytes() const {
  using indexing::bytes_of;
  return bytes_of(first_states_) + bytes_of(first_after_) + bytes_of(states_) + bytes_of(traits_) +
         bytes_of(first_turns_) + bytes_of(turns_);
}

}  // namespace astar::streets
