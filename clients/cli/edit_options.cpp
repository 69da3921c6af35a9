#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <sstream>
#include <utility>

#include "clients/cli/option_groups.h"
#include "readers/read_map.h"
#include "readers/speeds_file.h"
#include "readers/text.h"
#include "readers/weights_file.h"
#include "solver/fail.h"
#include "solver/kinds/grid/grid.h"
#include "solver/kinds/voxel/voxel_grid.h"

namespace astar::cli {
namespace {

using Words = std::span<const std::string>;

template <class Whole>
Whole whole_from(const std::string& text, const char* wanted) {
  const std::optional<std::int64_t> number = formats::to_integer(formats::trim(text));
  if (!number || !std::in_range<Whole>(*number)) reject("'{}' is not {}", text, wanted);
  return static_cast<Whole>(*number);
}

CellChange area_from(const std::string& text, double cost) {
  std::vector<std::string> parts;
  std::istringstream in(text);
  for (std::string part; std::getline(in, part, ',');) parts.push_back(part);
  const bool is_box = parts.size() == 3 || parts.size() == 6;
  if (parts.size() != 2 && parts.size() != 4 && !is_box)
    reject(
        "'{}' is not an area: write X,Y or X,Y,WIDTH,HEIGHT, or for voxels X,Y,Z or X,Y,Z,WIDTH,HEIGHT,DEPTH",
        text);
  std::array numbers = {0, 0, 1, 1, 1, 1};
  for (std::size_t at = 0; at < parts.size(); ++at)
    numbers[at] = whole_from<int>(parts[at], "a whole number of cells");
  if (is_box)
    return {.area = {numbers[0], numbers[1], numbers[3], numbers[4]},
            .cost = cost,
            .layers = Layers{numbers[2], numbers[5]}};
  return {{numbers[0], numbers[1], numbers[2], numbers[3]}, cost};
}

double cost_from(const std::string& text) {
  const std::optional<double> cost = formats::to_number(text);
  if (!cost) reject("'{}' is not a number", text);
  return *cost;
}

ArcId arc_from(const std::string& text) { return whole_from<ArcId>(text, "the number of an arc"); }

std::int64_t id_from(const std::string& text) {
  return whole_from<std::int64_t>(text, "an id of OpenStreetMap");
}

double speed_from(const std::string& text) { return text == "usual" ? SpeedChange::kUsual : cost_from(text); }

CellChange costs_from(const std::string& corner, const std::string& file) {
  if (std::ranges::count(corner, ',') > 2)
    reject("'{}' is not a cell: write X,Y, or X,Y,Z for a voxel", corner);
  CellChange change = area_from(corner, kInfinity);
  const AnyMap map = read_map(file, {.wall = "none", .format = "matrix"});
  const auto take_costs = [&](const auto& table, int width, int height) {
    change.area.width = width;
    change.area.height = height;
    for (std::size_t index = 0; index < table.node_count(); ++index)
      change.costs.push_back(table.cost(table.node_at(index)));
  };
  if (const auto* grid = map->as<Grid>()) {
    take_costs(*grid, grid->width(), grid->height());
  } else if (const auto* voxels = map->as<VoxelGrid>(); voxels != nullptr && change.layers) {
    take_costs(*voxels, voxels->extent().width(), voxels->extent().height());
    change.layers->depth = voxels->extent().depth();
  } else {
    reject("{} is not a table of costs to lay at {}", file, corner);
  }
  return change;
}

struct Change {
  const char* option;
  const char* operands;
  int operand_count;
  const char* help;
  void (*add)(Words words, Edit& edit);
};

constexpr auto kChanges = std::to_array<Change>({
    {"--wall", "AREA", 1, "Make cells walls",
     [](Words words, Edit& edit) { edit.cells.push_back(area_from(words[0], kInfinity)); }},
    {"--clear", "AREA", 1, "Make cells floor of cost 1",
     [](Words words, Edit& edit) { edit.cells.push_back(area_from(words[0], 1)); }},
    {"--cost", "AREA COST", 2, "Make cells floor of this cost",
     [](Words words, Edit& edit) { edit.cells.push_back(area_from(words[0], cost_from(words[1]))); }},
    {"--costs", "X,Y FILE", 2, "Lay a table of costs, as text or .npy, from this cell on",
     [](Words words, Edit& edit) { edit.cells.push_back(costs_from(words[0], words[1])); }},
    {"--class", "AREA NAME", 2, "Give cells one of the map's classes, and its cost",
     [](Words words, Edit& edit) {
       if (words[1].empty()) reject("--class needs the name of a class");
       edit.cells.emplace_back(area_from(words[0], kInfinity)).class_name = words[1];
     }},
    {"--one-way", "AREA DIRECTION", 2, "Make cells one-way: left, right, up or down; none undoes it",
     [](Words words, Edit& edit) {
       const CellChange cells = area_from(words[0], kInfinity);
       if (cells.layers) reject("--one-way is for the cells of a square grid; write X,Y or X,Y,WIDTH,HEIGHT");
       edit.one_way.push_back({cells.area, parse_arrow(words[1])});
     }},
    {"--link", "FROM TO COST", 3, "Add a one-way link between two cells, or change its cost",
     [](Words words, Edit& edit) { edit.links.push_back({{words[0], words[1]}, cost_from(words[2])}); }},
    {"--unlink", "FROM TO", 2, "Remove that link",
     [](Words words, Edit& edit) { edit.links.push_back({{words[0], words[1]}, kInfinity}); }},
    {"--arc", "FROM TO WEIGHT", 3, "Reweigh every arc from one node to another",
     [](Words words, Edit& edit) {
       edit.arcs.push_back({ArcEnds{words[0], words[1]}, cost_from(words[2])});
     }},
    {"--close", "FROM TO", 2, "Close those arcs, until --arc opens them",
     [](Words words, Edit& edit) { edit.arcs.push_back({ArcEnds{words[0], words[1]}, kInfinity}); }},
    {"--arc-id", "ID WEIGHT", 2, "Reweigh one arc of a reply's `arcs`; inf closes it",
     [](Words words, Edit& edit) { edit.arcs.push_back({arc_from(words[0]), cost_from(words[1])}); }},
    {"--weights", "FILE", 1, "Reweigh from lines of ID WEIGHT, or from a weight for every arc",
     [](Words words, Edit& edit) { read_weights(words[0], edit); }},
    {"--way-speed", "WAY KMH", 2, "Set the speed of an OpenStreetMap way; 'usual' undoes it",
     [](Words words, Edit& edit) {
       edit.speeds.push_back({.way = id_from(words[0]), .kmh = speed_from(words[1])});
     }},
    {"--close-way", "WAY", 1, "Close that way, until a speed opens it",
     [](Words words, Edit& edit) { edit.speeds.push_back({.way = id_from(words[0])}); }},
    {"--speed", "FROM TO KMH", 3, "Set the speed from one of its nodes to the next; 0 closes",
     [](Words words, Edit& edit) {
       edit.speeds.push_back({0, id_from(words[0]), id_from(words[1]), speed_from(words[2])});
     }},
    {"--speeds", "FILE", 1, "Set speeds from lines of FROM,TO,KMH, skipping unknown streets",
     [](Words words, Edit& edit) { read_speeds(formats::Input(words[0]), edit); }},
    {"--remove-arc", "FROM TO", 2, "Remove every arc from one node to another, for good",
     [](Words words, Edit& edit) { edit.remove_arcs.emplace_back(ArcEnds{words[0], words[1]}); }},
    {"--remove-arc-id", "ID", 1, "Remove one arc",
     [](Words words, Edit& edit) { edit.remove_arcs.emplace_back(arc_from(words[0])); }},
    {"--remove-node", "NAME", 1, "Remove a node, with its arcs in both directions",
     [](Words words, Edit& edit) { edit.remove_nodes.emplace_back(words[0]); }},
    {"--add-node", "NAME", 1, "Add a node to a graph without coordinates",
     [](Words words, Edit& edit) { edit.add_nodes.push_back({words[0]}); }},
    {"--add-node-at", "NAME X,Y", 2, "Add a node to a graph with coordinates",
     [](Words words,
        Edit& edit) { edit.add_nodes.push_back({words[0], point_of(words[1], "the new node's position")}); }},
    {"--add-arc", "FROM TO WEIGHT", 3, "Add a one-way arc. Additions come last, after removals",
     [](Words words, Edit& edit) { edit.add_arcs.push_back({{words[0], words[1]}, cost_from(words[2])}); }},
});

// CLI11 keeps each option's words apart, and lists the option once per word in the order of the command line.
void collect_changes(const CLI::App& app, Edit& edit) {
  std::map<const CLI::Option*, std::size_t> words_seen;
  for (const CLI::Option* option : app.parse_order()) {
    const auto* change =
        std::ranges::find_if(kChanges, [&](const Change& known) { return option->check_name(known.option); });
    if (change == kChanges.end()) continue;
    const std::size_t seen = ++words_seen[option];
    if (seen % change->operand_count == 0)
      change->add(Words(option->results()).first(seen).last(change->operand_count), edit);
  }
  if (edit.change_count() == 0) reject("no change is given; see `astar map edit --help`");
}

}  // namespace

void add_edit_options(CLI::App& app, Arguments& arguments) {
  for (const Change& change : kChanges) {
    app.add_option(change.option)
        ->description(change.help)

        ->type_name(change.operands)
        ->type_size(change.operand_count)
        ->check(utf8())
        ->take_all()
        ->group("Changes");
  }
  app.add_option("--expect-revision", arguments.edit.expected_revision,
                 "Fail unless the map is at this revision")
      ->type_name("N")
      ->transform(whole_number());
  app.final_callback([&] { collect_changes(app, arguments.edit); });
}

}  // namespace astar::cli
