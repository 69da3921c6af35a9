// How a JumpGraph works out its fans.

#include <algorithm>
#include <bit>

#include "solver/kinds/grid/jumps/jump_graph.h"
#include "solver/kinds/grid/jumps/jumper.h"

namespace astar {
namespace {

// A fan's runs are cut off beyond this many cells. Its sweeps go on, a scan at a time, while it has few
// jumps.
constexpr int kFanReach = 512;
constexpr int kMostScans = 8;
constexpr std::size_t kFewJumps = 24;
static_assert(kMostScans * kMostSweptCells <= UINT8_MAX &&
              kFewJumps + (3 * (2 * kMostSweptCells + 1)) <= Fan::kMostJumps);

// A longer chain saves little more, and makes a fan depend on more of the map.
constexpr int kMostCornersPassed = 8;

}  // namespace

Fan JumpGraph::make_fan(Corner corner, int heading, Fan::Kind kind, Fan::Draft& draft) const {
  std::uint32_t twin = kNothing;
  if (kind == Fan::plain) {
    with_rule(moves_, [&]<Moves rule> { draft_plain<rule>(cells_[corner], heading, draft); });
  } else {
    if (!draft_pruned(corner, heading, draft))
      twin = shelves()[shelf_of(corner, heading, Fan::plain)].first.load(std::memory_order_acquire);
  }
  store(shelf_of(corner, heading, kind), draft, twin);
  return {&draft.outline, draft.room.data()};
}

template <Moves moves>
void JumpGraph::draft_plain(NodeId cell, int heading, Fan::Draft& draft) const {
  using Jumper = astar::Jumper<moves>;
  const Jumper jumper(rows_);
  Fan::Outline& fan = draft.outline = {.box = Box::around(cell)};
  const auto add = [&](NodeId to, double cost) {
    draft.add({cost, to, corner_at(grid_.slot(to)), static_cast<unsigned>(Jumper::heading(cell, to))});
  };
  const auto cover = [&](NodeId from, int direction, int steps) {
    fan.box.add(x_of(from) + (steps * kStepX[direction]), y_of(from) + (steps * kStepY[direction]));
  };

  const Onward onward = Jumper::onward(heading, grid_.open_neighbours(cell));
  if (onward.runs != 0) {
    const JumpRows::Stop stop = jumper.run(cell, heading, kFanReach);
    if (stop.is_open) add(cell + (stop.length * step_offset(heading)), stop.length);
    cover(cell, heading, stop.length);
  }
  unsigned made = 0;
  for (unsigned sweeps = onward.sweeps, number = 0; sweeps != 0; sweeps &= sweeps - 1, ++number) {
    const int direction = std::countr_zero(sweeps);
    int steps = Jumper::kFirstStep;
    SweepEnd end =
        Jumper::can_sweep(direction, grid_.open_neighbours(cell)) ? SweepEnd::limit : SweepEnd::wall;
    for (int scans = 0; end == SweepEnd::limit && scans < kMostScans; ++scans) {
      if (scans > 0 && fan.count >= kFewJumps) break;
      const NodeId first = cell + (steps * step_offset(direction));
      const auto swept =
          jumper.sweep(first, direction, kFanReach, scans == 0 ? made : 0,
                       [&](NodeId to, double cost) { add(to, (steps * Jumper::kSweepStep) + cost); });
      for (const int lane : {0, 1}) cover(first, Jumper::ways(direction)[lane], swept.furthest[lane]);
      steps += swept.cells;
      end = swept.end;
    }
    cover(cell, direction, steps);
    const int cells = steps - Jumper::kFirstStep;
    if (end != SweepEnd::wall) add(cell + (cells * step_offset(direction)), cells * Jumper::kSweepStep);
    fan.swept[number] = cells;
    made |= Jumper::runs_of(direction);
  }
  draft.sources = fan.box;
}

bool JumpGraph::draft_pruned(Corner corner, int heading, Fan::Draft& draft) const {
  Fan::Draft own_draft;
  Fan::Draft next_draft;
  const Fan own = fan(corner, heading, Fan::plain, own_draft);
  draft.outline = {.box = own.outline->box};
  draft.sources = own.outline->box;
  // Returns false at a dead end.
  const auto go_on = [&](Jump& jump, unsigned way) {
    for (int passed = 0; passed < kMostCornersPassed; ++passed) {
      if (!has_fans(jump.corner, Jump::heading_in(jump.arrival))) break;
      const Shelf& shelf = shelves()[shelf_of(jump.corner, Jump::heading_in(jump.arrival), Fan::plain)];
      if (shelf.first.load(std::memory_order_acquire) != kNothing && shelf.outline.count > 1) {
        draft.sources.add(shelf.outline.box);
        break;
      }
      const Fan next = fan(jump.corner, Jump::heading_in(jump.arrival), Fan::plain, next_draft);
      draft.sources.add(next.outline->box);
      // Only a corner's label has room for the way.
      if (next.jumps().size() > 1 || (!next.jumps().empty() && next.first->corner == 0)) break;
      draft.outline.box.add(next.outline->box);
      if (next.jumps().empty()) return false;
      jump = {jump.cost + next.first->cost, next.first->cell, next.first->corner,
              next.first->arrival | (way << Jump::kHeadingBits)};
    }
    return true;
  };
  for (unsigned way = 1; Jump jump : own.jumps()) {
    if (!go_on(jump, way++)) continue;
    const auto twin = std::ranges::find(draft.jumps(), jump.cell, &Jump::cell);
    if (twin == draft.jumps().end()) {
      draft.add(jump);
    } else if (jump.cost < twin->cost) {
      *twin = jump;
    }
  }
  return !std::ranges::equal(draft.jumps(), own.jumps());
}

}  // namespace astar
