// The index of a street map. Most states have one turn, to a state that no other leads to, so they form
// *lanes* that run from junction to junction. The last state of each lane is a vertex of the hierarchy, and a
// link is a turn from there and the whole of the next lane.

#include <algorithm>
#include <numeric>

#include "solver/index/index.h"
#include "solver/index/index_builder.h"
#include "solver/kinds/streets/streets.h"

namespace astar::streets {
namespace {

using indexing::kNone;
using indexing::LinkId;
using indexing::Terminal;
using indexing::Vertex;

class Lanes {
 public:
  // A turn and its arc.
  struct Stride {
    ArcId arc;
    float turn_cost;
  };
  struct Entry {
    Vertex from;
    Stride stride;
  };
  // A state's lane, and its slot among those of all the lanes, which are laid end to end.
  struct Seat {
    Vertex lane = kNone;
    std::uint32_t slot = 0;
  };

  explicit Lanes(const TurnGraph& turns) : seats(turns.size()) {
    std::vector<std::uint8_t> ways_in(turns.size());  // up to 2
    for (StateId state = 0; state < turns.size(); ++state) {
      if (turns.is_only_a_start(state)) continue;
      for (const Turn& turn : turns.from(state)) ways_in[turn.next] = ways_in[turn.next] == 0 ? 1 : 2;
    }
    const auto runs_on = [&](StateId state) {
      return !turns.is_only_a_start(state) && turns.from(state).size() == 1 &&
             ways_in[turns.from(state)[0].next] == 1;
    };
    std::vector<bool> follows(turns.size());
    for (StateId state = 0; state < turns.size(); ++state) {
      if (runs_on(state)) follows[turns.from(state)[0].next] = true;
    }
    // The second round finds the rings that nothing leads into.
    std::vector<StateId> last_states;
    strides.reserve(turns.size());
    for (const bool takes_any : {false, true}) {
      for (StateId first = 0; first < turns.size(); ++first) {
        if (seats[first].lane != kNone || turns.is_only_a_start(first) || (follows[first] && !takes_any))
          continue;
        StateId state = first;
        seat(state, {kNoArc, 0});
        while (runs_on(state) && turns.from(state)[0].next != first) {
          const Turn& turn = turns.from(state)[0];
          seat(state = turn.next, stride_of(turns, turn));
        }
        first_slots.push_back(static_cast<std::uint32_t>(strides.size()));
        last_states.push_back(state);
      }
    }
    list_entries(turns, last_states);
  }

  Vertex size() const { return static_cast<Vertex>(first_slots.size() - 1); }
  Seat first_of(Vertex lane) const { return {lane, first_slots[lane]}; }
  Seat last_of(Vertex lane) const { return {lane, first_slots[lane + 1] - 1}; }
  std::span<const Stride> between(Seat from, Seat to) const {
    return std::span(strides).subspan(from.slot + 1, to.slot - from.slot);
  }
  auto links_into(Vertex lane) const {
    return std::views::iota(first_entries[lane], first_entries[lane + 1]);
  }
  std::size_t bytes() const {
    using indexing::bytes_of;
    return bytes_of(seats) + bytes_of(strides) + bytes_of(entries) + (2 * bytes_of(first_slots));
  }

  std::vector<Seat> seats;      // by state
  std::vector<Stride> strides;  // by slot: the way there from the slot before
  std::vector<Entry> entries;   // by link, in order of the lanes that they lead into

 private:
  static Stride stride_of(const TurnGraph& turns, const Turn& turn) {
    return {turn.arc, static_cast<float>(turns.cost_of(turn))};
  }

  void seat(StateId state, Stride stride) {
    seats[state] = {size(), static_cast<std::uint32_t>(strides.size())};
    strides.push_back(stride);
  }

  void list_entries(const TurnGraph& turns, std::span<const StateId> last_states) {
    first_entries.resize(size() + 1);
    for (const StateId state : last_states) {
      for (const Turn& turn : turns.from(state)) ++first_entries[seats[turn.next].lane];
    }
    std::partial_sum(first_entries.begin(), first_entries.end(), first_entries.begin());
    entries.resize(first_entries.back());
    for (Vertex lane = 0; lane < size(); ++lane) {
      for (const Turn& turn : turns.from(last_states[lane]))
        entries[--first_entries[seats[turn.next].lane]] = {lane, stride_of(turns, turn)};
    }
  }

  std::vector<std::uint32_t> first_slots = {0};  // by lane, and one more
  std::vector<LinkId> first_entries;             // likewise
};

class StreetIndex final : public Index {
 public:
  explicit StreetIndex(const Streets& map)
      : layout_(map.shared_layout()),
        lanes_(std::make_shared<Lanes>(layout_->turns)),
        weights_(map.arc_count()) {
    copy_weights(map);
  }

  bool build(const indexing::IndexBuilder& builder) {
    if (!builder.may_fit(lanes_->size(), lanes_->entries.size())) return false;
    indexing::Network network{lanes_->size()};
    network.links.reserve(lanes_->entries.size());
    for (Vertex lane = 0; lane < lanes_->size(); ++lane)
      for_each_link_into(lane, [&](LinkId, const indexing::Link& link) { network.links.push_back(link); });
    hierarchy_ = builder.hierarchy_of(network, own_bytes());
    if (!hierarchy_) return false;
    labels_ = builder.labels_for(*hierarchy_, bytes());
    had_labels_ = labels_ != nullptr;
    return true;
  }

  std::unique_ptr<Index> clone() const override { return std::make_unique<StreetIndex>(*this); }

  void connect(NodeId start, std::vector<Terminal>& terminals) const override {
    terminals.clear();
    for_each_way_out(start, [&](const End&, Terminal terminal) { add_terminal(terminal, terminals); });
  }

  void connect_goal(NodeId goal, std::vector<Terminal>& terminals) const override {
    terminals.clear();
    for_each_way_in(goal, [&](const End&, LinkId, Terminal terminal) { add_terminal(terminal, terminals); });
  }

  double direct_cost(NodeId start, NodeId goal, double /*bound*/) const override {
    return go_direct(start, goal, nullptr);
  }
  bool is_direct_best() const override { return false; }

  // Only a goal on a lane that the start is on can be reached directly, and few are.
  void lower_to_direct_costs(NodeId start, std::span<const NodeId> goals,
                             std::span<double> costs) const override {
    std::vector<std::pair<NodeId, NodeId>> near;  // ranges that are equal or apart
    if (!is_spot(start)) near.emplace_back(start, start + 1);
    const auto add = [&](ArcId arc) {
      near.push_back(segments().spots_of(arc));
      near.emplace_back(segments()[arc].head, segments()[arc].head + 1);
    };
    for_each_departure(start, [&](const End& out) {
      if (out.arc != kNoArc) add(out.arc);
      for (const Lanes::Stride stride : lanes_->between(out.seat, lanes_->last_of(out.seat.lane)))
        add(stride.arc);
    });
    std::ranges::sort(near);
    const auto spots = std::ranges::lower_bound(near, std::pair(kFirstSpot, NodeId{0}));
    const NodeId lowest_spot = spots == near.end() ? kNoNode : spots->first;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const NodeId goal = goals[i];
      if (is_spot(goal) && (goal < lowest_spot || goal >= near.back().second)) continue;
      const auto after = std::ranges::upper_bound(near, std::pair(goal, kNoNode));
      if (after != near.begin() && goal < (after - 1)->second)
        costs[i] = std::min(costs[i], go_direct(start, goal, nullptr));
    }
  }

  void write_route(NodeId start, Vertex first, std::span<const indexing::Step> steps, NodeId goal,
                   double /*cost*/, Path& route) const override {
    route.nodes = {start, goal};
    route.arcs.clear();
    if (first == kNone) {
      go_direct(start, goal, &route.arcs);
      return;
    }
    End end{.cost = kInfinity};
    for_each_way_out(start, [&](const End& out, Terminal terminal) {
      if (terminal.vertex == first && terminal.cost < end.cost) end = {out.seat, out.arc, terminal.cost};
    });
    append(end.arc, end.seat, lanes_->last_of(first), route.arcs);
    Vertex lane = first;
    for (const indexing::Step step : steps) {
      lane = step.other_end(lane);
      append(lanes_->entries[step.link.link()].stride.arc, lanes_->first_of(lane), lanes_->last_of(lane),
             route.arcs);
    }
    end.cost = kInfinity;
    LinkId last_link = kNone;
    for_each_way_in(goal, [&](const End& in, LinkId link, Terminal terminal) {
      if (terminal.vertex != lane || terminal.cost >= end.cost) return;
      end = {in.seat, in.arc, terminal.cost};
      last_link = link;
    });
    if (last_link != kNone)
      append(lanes_->entries[last_link].stride.arc, lanes_->first_of(end.seat.lane), end.seat, route.arcs);
    if (end.arc != kNoArc) route.arcs.push_back(end.arc);
  }

  bool follow(const Map& map, const Changes& changes, const Outlook& /*outlook*/) override {
    const auto& streets = dynamic_cast<const Streets&>(map);
    if (&streets.layout() != layout_.get()) return false;
    labels_.reset();
    if (changes.everything) {
      copy_weights(streets);
      std::vector<double> costs(lanes_->entries.size());
      for (Vertex lane = 0; lane < lanes_->size(); ++lane)
        for_each_link_into(lane, [&](LinkId id, const indexing::Link& link) { costs[id] = link.cost; });
      hierarchy_->set_costs(costs);
    }
    std::vector<Vertex> changed;
    for (const ArcId arc : changes.arcs) {
      weights_[arc] = streets.weight(arc);
      turns().for_each_onto(arc, segments()[arc].tail, [&](StateId, const Turn& turn) {
        changed.push_back(lanes_->seats[turn.next].lane);
      });
    }
    indexing::drop_repeats(changed);
    for (const Vertex lane : changed)
      for_each_link_into(lane,
                         [&](LinkId id, const indexing::Link& link) { hierarchy_->set_cost(id, link); });
    hierarchy_->customize();
    return true;
  }

  std::uint64_t effort_to_follow(const Changes& changes) const override {
    return hierarchy_->effort_to_customize(changes.everything ? hierarchy_->link_count()
                                                              : changes.arcs.size());
  }
  double effort_to_search(const Map& /*map*/) const override { return turns().size(); }
  bool is_worn_by(const Map& map) const override {
    return had_labels_ || &dynamic_cast<const Streets&>(map).layout() != layout_.get();
  }

 private:
  // How a start leads to a state, or a state to a goal: along all or part of an arc, or by being there.
  struct End {
    Lanes::Seat seat;
    ArcId arc = kNoArc;
    double cost = 0;
  };

  const TurnGraph& turns() const { return layout_->turns; }
  const Segments& segments() const { return layout_->segments; }
  std::size_t own_bytes() const override { return lanes_->bytes() + indexing::bytes_of(weights_); }

  void copy_weights(const Streets& map) {
    for (ArcId arc = 0; arc < weights_.size(); ++arc) weights_[arc] = map.weight(arc);
  }

  double cost_of(Lanes::Stride stride) const { return stride.turn_cost + weights_[stride.arc]; }
  double cost_between(Lanes::Seat from, Lanes::Seat to) const {
    double cost = 0;
    for (const Lanes::Stride stride : lanes_->between(from, to)) cost += cost_of(stride);
    return cost;
  }

  void append(ArcId first, Lanes::Seat from, Lanes::Seat to, std::vector<ArcId>& arcs) const {
    if (first != kNoArc) arcs.push_back(first);
    for (const Lanes::Stride stride : lanes_->between(from, to)) arcs.push_back(stride.arc);
  }

  static void add_terminal(Terminal terminal, std::vector<Terminal>& terminals) {
    if (terminal.cost == kInfinity) return;
    const auto same = std::ranges::find(terminals, terminal.vertex, &Terminal::vertex);
    if (same == terminals.end()) return terminals.push_back(terminal);
    same->cost = std::min(same->cost, terminal.cost);
  }

  template <class Visit>
  void for_each_link_into(Vertex lane, const Visit& visit) const {
    const double along = cost_between(lanes_->first_of(lane), lanes_->last_of(lane));
    for (const LinkId id : lanes_->links_into(lane)) {
      const Lanes::Entry& entry = lanes_->entries[id];
      visit(id, indexing::Link{entry.from, lane, cost_of(entry.stride) + along});
    }
  }

  template <class Visit>
  void for_each_departure(NodeId start, const Visit& visit) const {
    if (is_spot(start)) {
      return segments().for_each_side(start, [&](ArcId arc, double share) {
        visit(End{lanes_->seats[turns().first_after(arc)], arc, (1 - share) * weights_[arc]});
      });
    }
    const StateId standing = turns().standing_at(start);
    if (!turns().is_only_a_start(standing)) return visit(End{lanes_->seats[standing]});
    for (const Turn& turn : turns().from(standing))
      visit(End{lanes_->seats[turn.next], turn.arc, weights_[turn.arc]});
  }

  template <class Visit>
  void for_each_approach(NodeId goal, const Visit& visit) const {
    if (!is_spot(goal)) {
      for (const StateId state : turns().states_at(goal)) {
        if (!turns().is_only_a_start(state) && turns().may_end_in(state)) visit(End{lanes_->seats[state]});
      }
      return;
    }
    segments().for_each_side(goal, [&](ArcId arc, double share) {
      turns().for_each_onto(arc, segments()[arc].tail, [&](StateId state, const Turn& turn) {
        if (!turns().is_only_a_start(state))
          visit(End{lanes_->seats[state], arc, turns().cost_of(turn) + (share * weights_[arc])});
      });
    });
  }

  // Calls visit(departure, terminal) for each way from a start to the first vertex on it.
  template <class Visit>
  void for_each_way_out(NodeId start, const Visit& visit) const {
    for_each_departure(start, [&](const End& out) {
      visit(out, Terminal{out.seat.lane, out.cost + cost_between(out.seat, lanes_->last_of(out.seat.lane))});
    });
  }

  // Calls visit(approach, link, terminal) for each way to a goal from the last vertex on it. It follows the
  // link part of the way, unless that is kNone.
  template <class Visit>
  void for_each_way_in(NodeId goal, const Visit& visit) const {
    for_each_approach(goal, [&](const End& in) {
      const Vertex lane = in.seat.lane;
      if (in.seat.slot == lanes_->last_of(lane).slot) return visit(in, kNone, Terminal{lane, in.cost});
      const double along = cost_between(lanes_->first_of(lane), in.seat) + in.cost;
      for (const LinkId id : lanes_->links_into(lane))
        visit(in, id, Terminal{lanes_->entries[id].from, cost_of(lanes_->entries[id].stride) + along});
    });
  }

  // The cheapest way that leaves no lane. It replaces `arcs`, unless that is null.
  double go_direct(NodeId start, NodeId goal, std::vector<ArcId>* arcs) const {
    if (start == goal) return 0;
    double least = kInfinity;
    const auto offer = [&](double cost, const End& out, const End& in) {
      if (cost >= least) return;
      least = cost;
      if (arcs == nullptr) return;
      arcs->clear();
      append(out.arc, out.seat, in.seat, *arcs);
      if (in.arc != kNoArc) arcs->push_back(in.arc);
    };
    for_each_departure(start, [&](const End& out) {
      if (out.arc != kNoArc) {
        const auto [first, end] = segments().spots_of(out.arc);
        const double from = is_spot(start) ? segments().share_of(out.arc, start) : 0;
        const double ahead = goal > first && goal < end ? segments().share_of(out.arc, goal) - from : 0;
        if (ahead > 0) offer(ahead * weights_[out.arc], out, End{out.seat});
      }
      for_each_approach(goal, [&](const End& in) {
        if (in.seat.lane == out.seat.lane && in.seat.slot >= out.seat.slot)
          offer(out.cost + cost_between(out.seat, in.seat) + in.cost, out, in);
      });
    });
    return least;
  }

  std::shared_ptr<const Layout> layout_;
  std::shared_ptr<const Lanes> lanes_;
  std::vector<double> weights_;  // by arc
  bool had_labels_ = false;
};

}  // namespace
}  // namespace astar::streets

namespace astar {

std::unique_ptr<Index> Streets::build_index(Moves /*moves*/, const indexing::IndexBuilder& builder) const {
  build_tables();  // so that the first query on a prepared map does not wait for them
  auto index = std::make_unique<streets::StreetIndex>(*this);
  return index->build(builder) ? std::move(index) : nullptr;
}

}  // namespace astar
