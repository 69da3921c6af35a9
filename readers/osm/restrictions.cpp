#include "readers/osm/restrictions.h"

#include <algorithm>
#include <ranges>
#include <string>

#include "solver/fail.h"

namespace astar::formats::osm {
namespace {

class BanWriter {
 public:
  BanWriter(std::span<const std::int64_t> streets, const Graph& graph, StreetPlan& plan)
      : streets_(streets), graph_(graph), plan_(plan), work_left_((256 * graph.arc_count()) + 1'000'000) {}

  void add(const Restriction& restriction) {
    const auto are_in_file = [&](const std::vector<std::int64_t>& ways) {
      return std::ranges::all_of(ways,
                                 [&](std::int64_t way) { return std::ranges::binary_search(streets_, way); });
    };
    const auto are_usable = [&](const std::vector<std::int64_t>& ways) {
      return std::ranges::none_of(ways, [&](std::int64_t way) { return arcs_of(way).empty(); });
    };
    const bool is_whole = !restriction.from.empty() && !restriction.to.empty() &&
                          !restriction.kinds.is_unknown &&
                          restriction.via_nodes.size() == (restriction.via_ways.empty() ? 1U : 0U);
    restriction_ = &restriction;
    has_met_ = false;
    if (is_whole && (!restriction.kinds.obliges || are_in_file(restriction.to))) {
      for (const std::int64_t way : restriction.from) {
        for (const ArcId arc : arcs_of(way)) follow_from(arc);
      }
    }
    // One about streets that the profile may not use has nothing to forbid, and is not counted.
    const bool is_moot =
        is_whole && are_in_file(restriction.from) && are_in_file(restriction.via_ways) &&
        are_in_file(restriction.to) &&
        !(are_usable(restriction.from) && are_usable(restriction.via_ways) && are_usable(restriction.to));
    if (has_met_) {
      ++plan_.restrictions;
    } else if (!is_moot) {
      ++plan_.restrictions_left_out;
    }
  }

 private:
  std::ranges::iota_view<ArcId, ArcId> arcs_of(std::int64_t id) const {
    const auto way = std::ranges::lower_bound(plan_.ways, id, {}, &Way::id);
    if (way == plan_.ways.end() || way->id != id) return {};
    return {way == plan_.ways.begin() ? 0 : (way - 1)->end, way->end};
  }
  std::int64_t way_of(ArcId arc) const {
    return std::ranges::upper_bound(plan_.ways, arc, {}, &Way::end)->id;
  }
  NodeId head_of(ArcId arc) const { return graph_.arc(arc).head; }
  bool turns_round(ArcId in, ArcId out) const { return head_of(out) == graph_.tail(in); }

  // A small file can hold many restrictions by way of one long street.
  void spend(std::size_t work) {
    if (work > work_left_)
      fail(Fault::over_limit, "the turn restrictions are past the limit for so few streets");
    work_left_ -= work;
  }

  void follow_from(ArcId first) {
    spend(1);
    std::vector<ArcId> run = {first};
    if (restriction_->via_ways.empty()) {
      if (via_node_ != restriction_->via_nodes[0])
        node_ = graph_.names().find(std::to_string(via_node_ = restriction_->via_nodes[0]));
      if (head_of(first) == node_) finish(run);
      return;
    }
    std::vector<std::int64_t> ahead = restriction_->via_ways;
    follow(run, ahead);
  }

  // Tries each via way that is still ahead, in each direction, since their order in a relation is often
  // wrong.
  void follow(std::vector<ArcId>& run, std::vector<std::int64_t>& ahead) {
    constexpr std::size_t kMaxViaWays = 100;
    if (ahead.size() > kMaxViaWays)
      fail(Fault::over_limit, "a turn restriction is past the limit of {} via ways", kMaxViaWays);
    const std::size_t length = run.size();
    for (const OutArc& out : graph_.arcs_from(head_of(run.back()))) {
      spend(ahead.size());
      const std::int64_t way = way_of(out.id);
      const auto position = std::ranges::find(ahead, way);
      if (position == ahead.end()) continue;
      ahead.erase(position);
      for (ArcId arc = out.id; arc != kNoArc && run.size() - length < arcs_of(way).size();
           arc = next_on_way(arc)) {
        run.push_back(arc);
        ahead.empty() ? finish(run) : follow(run, ahead);
      }
      run.resize(length);
      ahead.push_back(way);
    }
  }

  ArcId next_on_way(ArcId arc) const {
    for (const OutArc& out : graph_.arcs_from(head_of(arc))) {
      if (way_of(out.id) == way_of(arc) && !turns_round(arc, out.id)) return out.id;
    }
    return kNoArc;
  }

  bool leads_to_goal(ArcId in, ArcId out) const {
    const std::int64_t way = way_of(out);
    if (std::ranges::count(restriction_->to, way) == 0) return false;
    // A way that runs through the via node, against the rules of mapping, is both "from" and "to" in two
    // senses.
    if (way != way_of(in)) return true;
    return turns_round(in, out) ? restriction_->kinds.is_about_u_turn || next_on_way(in) == kNoArc
                                : !restriction_->kinds.is_about_u_turn;
  }

  void ban(std::span<const ArcId> run, ArcId last) {
    spend(16 * (run.size() + 1));
    plan_.bans.items.insert(plan_.bans.items.end(), run.begin(), run.end());
    plan_.bans.add({&last, 1});
  }

  // The run has come along "from" and "via".
  void finish(std::span<const ArcId> run) {
    const std::span<const OutArc> exits = graph_.arcs_from(head_of(run.back()));
    spend(exits.size() * restriction_->to.size());
    const auto is_goal = [&](const OutArc& out) { return leads_to_goal(run.back(), out.id); };
    // An obligation to take a street that is not for this profile leaves it no way on.
    const bool is_dead_end =
        restriction_->kinds.obliges && run.size() == 1 && arcs_of(restriction_->to[0]).empty();
    if (!is_dead_end && std::ranges::none_of(exits, is_goal)) return;
    has_met_ = true;
    for (const OutArc& out : exits) {
      if (is_goal(out) ? restriction_->kinds.bans : restriction_->kinds.obliges) ban(run, out.id);
    }
    for (std::size_t length = 1; restriction_->kinds.obliges && length < run.size(); ++length) {
      for (const OutArc& out : graph_.arcs_from(head_of(run[length - 1]))) {
        // Between junctions nobody turns round, so that needs no ban.
        const bool is_junction = graph_.arcs_from(head_of(run[length - 1])).size() > 2;
        if (out.id != run[length] && (is_junction || !turns_round(run[length - 1], out.id)))
          ban(run.first(length), out.id);
      }
    }
  }

  std::span<const std::int64_t> streets_;
  const Graph& graph_;
  StreetPlan& plan_;
  std::size_t work_left_;
  const Restriction* restriction_ = nullptr;
  bool has_met_ = false;
  std::int64_t via_node_ = 0;  // the id that was looked up last, and its node
  std::optional<NodeId> node_;
};

}  // namespace

Restriction::Restriction(RestrictionKinds kinds, std::span<const Member> members) : kinds(kinds) {
  for (const Member& member : members) {
    if (member.role == "via" && member.type != 'r')
      (member.type == 'n' ? via_nodes : via_ways).push_back(member.id);
    if (member.role == "from" && member.type == 'w') from.push_back(member.id);
    if (member.role == "to" && member.type == 'w') to.push_back(member.id);
  }
}

void add_bans(std::span<const Restriction> restrictions, std::span<const std::int64_t> streets,
              const Graph& graph, StreetPlan& plan) {
  BanWriter writer(streets, graph, plan);
  for (const Restriction& restriction : restrictions) writer.add(restriction);
}

}  // namespace astar::formats::osm
