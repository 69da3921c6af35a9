// Changing a map, and preparing it.
#include "capi/boundary.h"
#include "capi/convert.h"
#include "capi/handles.h"
#include "capi/reporter.h"

using namespace astar;
using namespace astar::capi;

astar_status astar_map_edit(astar_map* map, const astar_edit* edit, uint64_t* revision, astar_error* error) {
  return guarded(error, [&] {
    const auto given = sized(&required(edit, "edit"), astar_default_edit(), "edit");
    Edit changes;
    for (const astar_cell_change& change : array(given.cells, given.cell_count, "edit.cells")) {
      changes.cells.push_back({{change.x, change.y, change.width, change.height}, change.cost});
    }
    for (const astar_arc_change& change : array(given.arcs, given.arc_count, "edit.arcs")) {
      ArcChange& converted = changes.arcs.emplace_back();
      converted.which = change.arc;
      converted.weight = change.weight;
      if (change.arc == ASTAR_NONE) converted.which = ArcEnds{to_place(change.tail), to_place(change.head)};
    }
    if (given.expected_revision != 0) changes.expected_revision = given.expected_revision;
    const std::uint64_t number = required(map, "map").live.edit(changes);
    if (revision != nullptr) *revision = number;
  });
}

astar_status astar_map_prepare(astar_map* map, const astar_prepare_options* options, astar_error* error) {
  return guarded(error, [&] {
    LiveMap& live = required(map, "map").live;
    const auto given = sized(options, astar_default_prepare_options(), "options");
    Reporter(given.progress, given.progress_user).follow([&](const auto& progress) {
      live.prepare({to_moves(given.moves), given.threads, given.max_bytes, progress});
    });
  });
}
