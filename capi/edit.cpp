// Changing a map, and preparing it.
#include "capi/boundary.h"
#include "capi/convert.h"
#include "capi/handles.h"
#include "capi/reporter.h"
#include "solver/kinds/grid/grid.h"
#include "solver/kinds/voxel/voxel.h"

using namespace astar;
using namespace astar::capi;

namespace {

template <class Choice>
ArcChoice to_choice(const Choice& choice) {
  if (choice.arc != ASTAR_NONE) return choice.arc;
  return ArcEnds{to_place(choice.tail), to_place(choice.head)};
}

CellChange to_cells(const astar_patch& patch) {
  CellChange change{{patch.x, patch.y, patch.width, patch.height}};
  if (patch.width < 1 || patch.height < 1) return change;  // which the map refuses
  check_grid_size(patch.width, patch.height);
  const auto costs =
      array(patch.costs, static_cast<std::size_t>(patch.width) * patch.height, "a patch's costs");
  change.costs.assign(costs.begin(), costs.end());
  return change;
}

CellChange to_cells(const astar_voxel_change& box) {
  CellChange change{{box.corner.x, box.corner.y, box.width, box.height}, box.cost};
  change.layers = {box.corner.z, box.depth};
  if (box.costs != nullptr)
    change.costs.assign(box.costs, box.costs + Extent(box.width, box.height, box.depth).count());
  return change;
}

NewNode to_node(const astar_new_node& node) {
  if (node.name.kind != ASTAR_PLACE_NAME) reject("a new node needs a name");
  return {std::get<std::string>(to_place(node.name)),
          node.has_point ? std::optional(Point{node.point.x, node.point.y}) : std::nullopt};
}

Edit to_edit(const astar_edit& given) {
  Edit edit;
  for (const auto& [x, y, width, height, name] : array(given.classes, given.class_count, "edit.classes")) {
    if (text(name).empty()) reject("an entry of edit.classes has no name");
    edit.cells.push_back({.area = {x, y, width, height}, .class_name = name});
  }
  for (const astar_patch& patch : array(given.patches, given.patch_count, "edit.patches"))
    edit.cells.push_back(to_cells(patch));
  for (const astar_cell_change& change : array(given.cells, given.cell_count, "edit.cells"))
    edit.cells.push_back({{change.x, change.y, change.width, change.height}, change.cost});
  for (const astar_voxel_change& box : array(given.voxels, given.voxel_count, "edit.voxels"))
    edit.cells.push_back(to_cells(box));

  const auto all = array(given.all_weights, given.all_weight_count, "edit.all_weights");
  if (given.all_weights != nullptr)
    edit.all_weights = std::make_shared<std::vector<double>>(all.begin(), all.end());
  const auto changes = array(given.arcs, given.arc_count, "edit.arcs");
  edit.arcs.reserve(changes.size());
  for (const astar_arc_change& change : changes) edit.arcs.push_back({to_choice(change), change.weight});
  const auto ids = array(given.arc_ids, given.arc_id_count, "edit.arc_ids");
  const auto weights = array(given.arc_weights, given.arc_id_count, "edit.arc_weights");
  edit.weights.resize(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) edit.weights[i] = {ids[i], weights[i]};

  for (const astar_arc_choice& choice : array(given.remove_arcs, given.remove_arc_count, "edit.remove_arcs"))
    edit.remove_arcs.push_back(to_choice(choice));
  edit.remove_nodes = to_places(given.remove_nodes, given.remove_node_count, "edit.remove_nodes");
  for (const astar_new_node& node : array(given.add_nodes, given.add_node_count, "edit.add_nodes"))
    edit.add_nodes.push_back(to_node(node));
  for (const astar_new_arc& arc : array(given.add_arcs, given.add_arc_count, "edit.add_arcs"))
    edit.add_arcs.push_back({{to_place(arc.tail), to_place(arc.head)}, arc.weight});
  for (const auto& [x, y, width, height, name] : array(given.one_way, given.one_way_count, "edit.one_way"))
    edit.one_way.push_back({{x, y, width, height}, parse_arrow(text(name))});
  for (const astar_new_arc& link : array(given.links, given.link_count, "edit.links"))
    edit.links.push_back({{to_place(link.tail), to_place(link.head)}, link.weight});
  for (const astar_speed_change& speed : array(given.speeds, given.speed_count, "edit.speeds"))
    edit.speeds.push_back({speed.way, speed.from, speed.to, speed.kmh});
  edit.skip_unknown_streets = given.skip_unknown_streets;
  if (given.expected_revision != 0) edit.expected_revision = given.expected_revision;
  return edit;
}

}  // namespace

astar_status astar_map_edit(astar_map* map, const astar_edit* edit, uint64_t* revision, astar_error* error) {
  return guarded(error, [&] {
    const auto given = sized(&required(edit, "edit"), astar_default_edit(), "edit");
    const std::uint64_t number = required(map, "map").live.edit(to_edit(given), given.first_added_arc);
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
