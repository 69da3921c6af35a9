#include <algorithm>

#include "solver/index/index.h"
#include "solver/index/many_to_many.h"
#include "solver/kinds/grid/grid_path.h"
#include "solver/kinds/grid/index/visible_subgoals.h"

namespace astar::indexing {
namespace {

constexpr std::size_t kScansAtOnce = 16'384;

// The subgoals and the legs between them.
Network network_of(const Subgoals& subgoals, const Budget& budget, ThreadTeam& team) {
  const auto cells = subgoals.cells();
  Network network{.vertex_count = static_cast<Vertex>(cells.size()), .symmetric = true};
  std::vector<std::vector<Vertex>> found(std::min(kScansAtOnce, cells.size()));
  for (std::size_t begin = 0; begin < cells.size(); begin += kScansAtOnce) {
    const std::size_t count = std::min(kScansAtOnce, cells.size() - begin);
    team.for_each(count, 64, [&](std::size_t i, unsigned) {
      found[i].clear();
      subgoals.scan(cells[begin + i], found[i]);
      // A leg that is needed is found from both its ends.
      std::erase_if(found[i], [&](Vertex head) {
        return head < begin + i || !subgoals.is_tangent(cells[begin + i], cells[head]);
      });
      std::ranges::sort(found[i]);
      found[i].erase(std::ranges::unique(found[i]).begin(), found[i].end());
    });
    for (std::size_t i = 0; i < count; ++i) {
      const auto tail = static_cast<Vertex>(begin + i);
      for (const Vertex head : found[i]) {
        const double cost = subgoals.leg_cost(cells[tail], cells[head]);
        const NodeId bend = subgoals.bend(cells[tail], cells[head]);
        network.links.push_back({tail, head, cost, {cells[head], bend}});
        network.links.push_back({head, tail, cost, {cells[tail], bend}});
      }
    }
    check_network_size(cells.size(), network.links.size());
    budget.require(network.links.size() * sizeof(UnpackedShortcuts::Entry));
    team.report(0.5 + (0.5 * static_cast<double>(begin) / static_cast<double>(cells.size())));
  }
  return network;
}

TransitNodeRouting routing_of(const Grid& grid, const Subgoals& subgoals, const Budget& whole,
                              ThreadTeam& team) {
  const Budget budget = whole.for_map(static_cast<std::size_t>(grid.width()) * grid.height(),
                                      subgoals.bytes() + subgoals.cells().size_bytes());
  budget.require(0);
  return {network_of(subgoals, budget, team), budget, team};
}

// Writes cells to a route that has room for them, leaving out repeats.
class RouteWriter {
 public:
  RouteWriter(Path& route, NodeId start, std::size_t most) : route_(route), last_(start) {
    route.arcs.clear();
    route.nodes.resize(most + 1);
    route.nodes[0] = start;
  }

  void add(Step step) {
    for (const NodeId cell : {step.by, step.to}) {
      route_.nodes[size_] = cell;
      size_ += static_cast<std::size_t>(cell != last_);
      last_ = cell;
    }
  }
  void finish() { route_.nodes.resize(size_); }

 private:
  Path& route_;
  NodeId last_;
  std::size_t size_ = 1;
};

class GridIndex final : public Index {
 public:
  GridIndex(const Grid& grid, Moves moves, const Budget& budget, ThreadTeam& team)
      : subgoals_(grid, moves, team),
        routing_(routing_of(grid, subgoals_, budget, team)),
        cells_(subgoals_.cells().size()) {
    for (Vertex subgoal = 0; subgoal < cells_.size(); ++subgoal)
      cells_[routing_.rank_of(subgoal)] = subgoals_.cells()[subgoal];
    detour_ = usual_detour();
    const std::size_t room = budget.room_for({});
    team.begin_stage(1);
    visible_ = VisibleSubgoals(grid, subgoals_, room - std::min(room, bytes()), team);
  }

  std::unique_ptr<Cursor> cursor() const override { return std::make_unique<GridCursor>(*this); }
  std::size_t bytes() const override {
    return subgoals_.bytes() + routing_.bytes() + bytes_of(cells_) + visible_.bytes();
  }

 private:
  struct End {
    NodeId cell = kNoNode;
    std::vector<Vertex> subgoals;
    std::vector<Terminal> terminals;
  };

  // A row of a cost matrix connects its start only once.
  std::span<const Terminal> connect(NodeId cell, End& end) const {
    if (cell == end.cell) return end.terminals;
    end.cell = kNoNode;
    end.subgoals.clear();
    if (const Vertex own = subgoals_.number_at(x_of(cell), y_of(cell)); own != kNone)
      end.subgoals.push_back(own);
    if (!visible_.empty()) {
      visible_.append(cell, end.subgoals);
    } else if (!subgoals_.is_linked_all_round(cell)) {
      subgoals_.scan(cell, end.subgoals);
    }
    end.terminals.clear();
    for (const Vertex subgoal : end.subgoals) {
      end.terminals.push_back(
          {routing_.rank_of(subgoal), subgoals_.leg_cost(cell, subgoals_.cells()[subgoal])});
    }
    end.cell = cell;
    return end.terminals;
  }

  // The median over some pairs of subgoals of their cost over the least that it could be.
  double usual_detour() const {
    constexpr std::size_t kPairs = 63;
    TransitNodeRouting::Query query(routing_);
    std::vector<double> detours;
    for (std::size_t i = 0; i < kPairs && !cells_.empty(); ++i) {
      const Terminal from{static_cast<Vertex>(i * cells_.size() / kPairs), 0};
      const Terminal to{static_cast<Vertex>(((i + 1) * 0x9E3779B1U) % cells_.size()), 0};
      const double cost = query.find({&from, 1}, {&to, 1}, kInfinity);
      if (cost > 0 && cost != kInfinity)
        detours.push_back(cost / subgoals_.least_cost(cells_[from.vertex], cells_[to.vertex]));
    }
    std::ranges::sort(detours);
    return detours.empty() ? kInfinity : detours[detours.size() / 2];
  }

  class GridManyToMany final : public ManyToMany {
   public:
    explicit GridManyToMany(const GridIndex& index) : index_(index), goals_(index.routing_) {}

    bool add(NodeId goal) override {
      if (goals_.is_full()) return false;
      goals_.add(index_.connect(goal, end_));
      cells_.push_back(goal);
      return true;
    }
    void set_start(NodeId start) override { goals_.set_start(index_.connect(start, end_)); }
    double cost_to(std::size_t goal) const override {
      const Subgoals& subgoals = index_.subgoals_;
      const double cost = goals_.cost_to(goal);
      const double direct = subgoals.leg_cost(end_.cell, cells_[goal]);
      return direct < cost && (end_.cell == cells_[goal] || subgoals.has_leg(end_.cell, cells_[goal]))
                 ? direct
                 : cost;
    }

   private:
    const GridIndex& index_;
    TransitNodeRouting::ManyToMany goals_;
    std::vector<NodeId> cells_;
    End end_;
  };

  class GridCursor final : public Cursor {
   public:
    explicit GridCursor(const GridIndex& index)
        : index_(index),
          subgoals_(index.subgoals_),
          query_(index.routing_, {std::bind_front(&GridCursor::estimate, this), index.detour_}) {}

    std::unique_ptr<ManyToMany> many_to_many() const override {
      return std::make_unique<GridManyToMany>(index_);
    }

    double find(NodeId start, NodeId goal, Path* route) override {
      const bool direct = start == goal || subgoals_.has_leg(start, goal);
      const double direct_cost = direct ? subgoals_.leg_cost(start, goal) : kInfinity;
      double cost = direct_cost;
      // Where costs differ, a detour can beat the straight way.
      if (!direct || !subgoals_.is_uniform()) {
        cost = query_.find(index_.connect(start, ends_[kForward]), index_.connect(goal, ends_[kBackward]),
                           direct_cost);
      }
      if (route == nullptr || cost == kInfinity) return cost;

      if (cost == direct_cost) {
        RouteWriter writer(*route, start, 2);
        writer.add({goal, subgoals_.bend(start, goal)});
        writer.finish();
        return cost;
      }
      const auto& path = query_.path();
      const NodeId first = subgoals_.cells()[ends_[kForward].subgoals[path.terminals[kForward]]];
      const NodeId last = subgoals_.cells()[ends_[kBackward].subgoals[path.terminals[kBackward]]];
      RouteWriter writer(*route, start, 2 * (path.steps + 2));
      writer.add({first, subgoals_.bend(start, first)});
      for (const auto& run : path.runs) {
        for (const Step step : run) writer.add(step);
      }
      writer.add({goal, subgoals_.bend(goal, last)});
      writer.finish();
      if (subgoals_.lowest_cost() <= cost * kNearlyFree) {
        list_cells(std::vector(route->nodes), route->nodes);
        cut_cycles(*route);
      }
      return cost;
    }

   private:
    double estimate(Side side, Vertex rank) const {
      return subgoals_.least_cost(index_.cells_[rank], ends_[facing(side)].cell);
    }

    const GridIndex& index_;
    const Subgoals& subgoals_;
    TransitNodeRouting::Query query_;
    std::array<End, 2> ends_;
  };

  Subgoals subgoals_;
  TransitNodeRouting routing_;
  std::vector<NodeId> cells_;  // of the subgoals, by rank
  VisibleSubgoals visible_;
  double detour_ = kInfinity;
};

}  // namespace

}  // namespace astar::indexing

std::shared_ptr<const astar::Index> astar::Grid::build_index(Moves moves, const indexing::Budget& budget,
                                                             ThreadTeam& team) const {
  return std::make_shared<indexing::GridIndex>(*this, moves, budget, team);
}
