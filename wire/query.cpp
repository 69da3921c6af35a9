#include "wire/query.h"

#include <array>
#include <utility>

#include "solver/fail.h"
#include "wire/enums.h"
#include "wire/map_chunks.h"

namespace astar::wire {
namespace {

// The protocol lists them in the solver's order, after "unspecified".
constexpr auto kMoves = [] {
  std::array<std::optional<Moves>, v1::Moves_ARRAYSIZE> moves;
  static_assert(moves.size() == 1 + kMoveRules);
  for (int rule = 0; rule < kMoveRules; ++rule) moves[1 + rule] = static_cast<Moves>(rule);
  return moves;
}();
constexpr std::array<Algorithm, v1::Algorithm_ARRAYSIZE> kAlgorithms = {
    Algorithm::automatic, Algorithm::astar, Algorithm::greedy, Algorithm::jps, Algorithm::index};
constexpr std::array<PathForm, v1::PathForm_ARRAYSIZE> kPathForms = {PathForm::full, PathForm::waypoints,
                                                                     PathForm::none};

template <class Message>
Rectangle area_from_wire(const Message& change) {
  return {change.x(), change.y(), change.has_width() ? change.width() : 1,
          change.has_height() ? change.height() : 1};
}

template <class Message>
void write_area(const Rectangle& area, Message& change) {
  change.set_x(area.x);
  change.set_y(area.y);
  if (area.width != 1) change.set_width(area.width);
  if (area.height != 1) change.set_height(area.height);
}

ArrowChange from_wire(const v1::OneWayChange& change, std::size_t position) {
  if (change.direction() == v1::ARROW_UNSPECIFIED || !v1::Arrow_IsValid(change.direction()))
    reject("edit.one_way[{}] needs a direction: left, right, up, down or none", position);
  return {area_from_wire(change), static_cast<Arrow>(change.direction() - v1::ARROW_NONE)};
}

CellChange from_wire(const v1::CellChange& change, std::size_t position) {
  if ((change.value_case() == v1::CellChange::VALUE_NOT_SET) == change.costs().empty()) {
    reject("edit.cells[{}] needs a cost or a wall, or else a list of costs", position);
  }
  if (change.has_depth() && !change.has_z()) reject("edit.cells[{}] has a depth, but no z", position);
  const Layers layers{change.z(), change.has_depth() ? change.depth() : 1};
  const double wall_or_floor = change.wall() ? kInfinity : 1;
  if (change.has_class_name() && change.class_name().empty())
    reject("edit.cells[{}] has an empty class_name", position);
  return {.area = area_from_wire(change),
          .cost = change.has_cost() ? change.cost() : wall_or_floor,
          .costs = {change.costs().begin(), change.costs().end()},
          .class_name = change.class_name(),
          .layers = change.has_z() ? std::optional(layers) : std::nullopt};
}

template <class Message>
ArcEnds ends_from_wire(const Message& arc, const std::string& list) {
  return {wire::from_wire(arc.from(), list + ".from"), wire::from_wire(arc.to(), list + ".to")};
}

template <class Message>
ArcChoice choice_from_wire(const Message& arc, const char* list, std::size_t position) {
  if (arc.has_id() == (arc.has_from() || arc.has_to()))
    reject("{}[{}] needs either an id, or from and to", list, position);
  return arc.has_id() ? ArcChoice(arc.id()) : ends_from_wire(arc, list);
}

ArcChange from_wire(const v1::ArcChange& change, std::size_t position) {
  if (!change.has_weight() && !change.closed()) {
    reject("edit.arcs[{}] needs a weight, or closed: true", position);
  }
  return {choice_from_wire(change, "edit.arcs", position), change.has_weight() ? change.weight() : kInfinity};
}

NewNode new_node_from_wire(const v1::Place& node, std::size_t position) {
  if (!node.has_name() || node.has_id() || node.has_x() != node.has_y() || node.has_z())
    reject("edit.add_nodes[{}] needs a name, both x and y or neither, and no id or z", position);
  check_node_name(node.name());
  return {node.name(), node.has_x() ? std::optional(Point{node.x(), node.y()}) : std::nullopt};
}

NewArc from_wire(const v1::NewArc& arc, std::size_t position) {
  if (!arc.has_weight()) reject("edit.add_arcs[{}] needs a weight", position);
  return {ends_from_wire(arc, "edit.add_arcs"), arc.weight()};
}

template <class Message>
void write_ends(const ArcEnds& ends, Message& arc) {
  *arc.mutable_from() = to_wire(ends.tail);
  *arc.mutable_to() = to_wire(ends.head);
}

template <class Message>
void write_choice(const ArcChoice& choice, Message& arc) {
  if (const auto* ends = std::get_if<ArcEnds>(&choice)) {
    write_ends(*ends, arc);
  } else {
    arc.set_id(std::get<ArcId>(choice));
  }
}

void write_cells(const CellChange& cells, v1::CellChange& change) {
  write_area(cells.area, change);
  if (cells.layers) change.set_z(cells.layers->z);
  if (cells.layers && cells.layers->depth != 1) change.set_depth(cells.layers->depth);
  if (!cells.costs.empty()) {
    change.mutable_costs()->Assign(cells.costs.begin(), cells.costs.end());
  } else if (!cells.class_name.empty()) {
    change.set_class_name(cells.class_name);
  } else if (cells.cost == 1 || cells.cost == kInfinity) {
    change.set_wall(cells.cost == kInfinity);
  } else {
    change.set_cost(cells.cost);
  }
}

}  // namespace

v1::Moves to_wire(std::optional<Moves> moves) { return number_of<v1::Moves>(kMoves, moves); }
std::optional<Moves> from_wire(v1::Moves moves) { return value_of(kMoves, moves, "moves"); }

v1::Algorithm to_wire(Algorithm algorithm) { return number_of<v1::Algorithm>(kAlgorithms, algorithm); }
Algorithm from_wire(v1::Algorithm algorithm) { return value_of(kAlgorithms, algorithm, "algorithm"); }

v1::Place to_wire(const Place& place) {
  v1::Place message;
  if (const auto* point = std::get_if<Point>(&place)) {
    message.set_x(point->x);
    message.set_y(point->y);
  } else if (const auto* voxel = std::get_if<Point3>(&place)) {
    message = to_wire(Point{voxel->x, voxel->y});
    message.set_z(voxel->z);
  } else if (const auto* name = std::get_if<std::string>(&place)) {
    message.set_name(*name);
  } else {
    message.set_id(std::get<NodeId>(place));
  }
  return message;
}

Place from_wire(const v1::Place& place, std::string_view field) {
  if (place.has_id()) return place.id();
  if (place.has_x() && place.has_y() && place.has_z()) return Point3{place.x(), place.y(), place.z()};
  if (place.has_x() && place.has_y()) return Point{place.x(), place.y()};
  if (place.has_x() || place.has_y() || place.has_z()) {
    reject("'{}' needs both x and y, but has no {}", field, place.has_x() ? 'y' : 'x');
  }
  if (!place.has_name()) reject("'{}' is missing: give x and y, a name or an id", field);
  return place.name();
}

std::vector<Place> from_wire(const Places& places, std::string_view field) {
  std::vector<Place> converted;
  converted.reserve(places.size());
  for (const v1::Place& place : places) converted.push_back(from_wire(place, field));
  return converted;
}

std::vector<NewArc> from_wire(const google::protobuf::RepeatedPtrField<v1::Link>& links) {
  std::vector<NewArc> converted;
  for (const v1::Link& link : links) {
    if (!link.has_cost()) reject("links[{}] needs a cost", converted.size());
    converted.push_back({ends_from_wire(link, "links"), link.cost()});
  }
  return converted;
}

v1::Options to_wire(const Options& options) {
  v1::Options message;
  message.set_moves(to_wire(options.moves));
  message.set_world(options.world);
  for (const Place& place : options.avoid) *message.add_avoid() = to_wire(place);
  if (options.agent_size != 1) message.set_agent_size(options.agent_size);
  message.set_radius(options.radius);
  message.set_snap(options.snap);
  if (options.max_cost) message.set_max_cost(*options.max_cost);
  message.set_terrain(options.terrain);
  message.set_turn_cost(options.turn_cost);
  if (options.clearance.radius != 0 || options.clearance.cost != 0) {
    message.add_clearance(options.clearance.radius);
    message.add_clearance(options.clearance.cost);
  }
  message.set_algorithm(to_wire(options.algorithm));
  message.set_heuristic(options.heuristic);
  if (options.weight != 1) message.set_weight(options.weight);
  message.set_within(options.within);
  message.set_partial(options.partial);
  message.set_smooth(options.smooth);
  if (options.max_expansions) message.set_max_expansions(*options.max_expansions);
  for (const Place& place : options.via) *message.add_via() = to_wire(place);
  for (const Place& place : options.more_starts) *message.add_more_starts() = to_wire(place);
  message.set_path_form(number_of<v1::PathForm>(kPathForms, options.path));
  return message;
}

Options from_wire(const v1::Options& options) {
  Options converted;
  converted.moves = from_wire(options.moves());
  converted.world = options.world();
  converted.avoid = from_wire(options.avoid(), "options.avoid");
  if (options.has_agent_size()) converted.agent_size = options.agent_size();
  converted.radius = options.radius();
  converted.snap = options.snap();
  if (options.has_max_cost()) converted.max_cost = options.max_cost();
  converted.terrain = options.terrain();
  converted.turn_cost = options.turn_cost();
  if (const auto& numbers = options.clearance(); !numbers.empty()) {
    if (numbers.size() != 2)
      reject("clearance takes two numbers, a radius and a cost, not {}", numbers.size());
    converted.clearance = {numbers[0], numbers[1]};
  }
  converted.algorithm = from_wire(options.algorithm());
  converted.heuristic = options.heuristic();
  if (options.has_weight()) converted.weight = options.weight();
  converted.within = options.within();
  converted.partial = options.partial();
  converted.smooth = options.smooth();
  if (options.has_max_expansions()) converted.max_expansions = options.max_expansions();
  converted.via = from_wire(options.via(), "options.via");
  converted.more_starts = from_wire(options.more_starts(), "options.more_starts");
  converted.path = value_of(kPathForms, options.path_form(), "path_form");
  return converted;
}

Travel travel_from_wire(const v1::Options& options) {
  Options rest = from_wire(options);
  Travel travel = std::exchange(static_cast<Travel&>(rest), {});
  // Only options that differ from their defaults are written.
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  v1::Options::GetReflection()->ListFields(to_wire(rest), &fields);
  if (!fields.empty()) {
    reject("the option '{}' is for searches, not for distance fields, cost matrices or fleets",
           fields.front()->name());
  }
  return travel;
}

void write(const Edit& edit, v1::Edit& message) {
  message.mutable_cells()->Reserve(static_cast<int>(edit.cells.size()));
  for (const CellChange& cells : edit.cells) write_cells(cells, *message.add_cells());
  if (edit.all_weights)
    message.mutable_all_weights()->Assign(edit.all_weights->begin(), edit.all_weights->end());
  for (const auto& [which, weight] : edit.arcs) {
    v1::ArcChange& change = *message.add_arcs();
    write_choice(which, change);
    change.set_weight(weight);
  }
  for (const auto& [arc, weight] : edit.weights) {
    message.add_arc_ids(arc);
    message.add_arc_weights(weight);
  }
  for (const ArcChoice& choice : edit.remove_arcs) write_choice(choice, *message.add_remove_arcs());
  for (const Place& place : edit.remove_nodes) *message.add_remove_nodes() = to_wire(place);
  for (const auto& [name, point] : edit.add_nodes) {
    v1::Place& node = *message.add_add_nodes();
    if (point) node = to_wire(*point);
    node.set_name(name);
  }
  for (const auto& [ends, weight] : edit.add_arcs) {
    v1::NewArc& arc = *message.add_add_arcs();
    write_ends(ends, arc);
    arc.set_weight(weight);
  }
  for (const auto& [area, arrow] : edit.one_way) {
    v1::OneWayChange& change = *message.add_one_way();
    write_area(area, change);
    change.set_direction(static_cast<v1::Arrow>(v1::ARROW_NONE + static_cast<int>(arrow)));
  }
  for (const auto& [ends, cost] : edit.links) {
    v1::Link& link = *message.add_links();
    write_ends(ends, link);
    link.set_cost(cost);
  }
  for (const SpeedChange& speed : edit.speeds) {
    v1::SpeedChange& change = *message.add_speeds();
    change.set_way(speed.way);
    change.set_from(speed.from);
    change.set_to(speed.to);
    change.set_kmh(speed.kmh);
  }
  message.set_skip_unknown_streets(edit.skip_unknown_streets);
  if (edit.expected_revision) message.set_expected_revision(*edit.expected_revision);
}

v1::Edit to_wire(const Edit& edit) {
  v1::Edit message;
  write(edit, message);
  return message;
}

Edit from_wire(const v1::Edit& edit) {
  if (edit.cell_xs_size() != edit.cell_costs_size() || edit.cell_ys_size() != edit.cell_costs_size()) {
    reject("the edit has {} cell_xs, {} cell_ys and {} cell_costs; give one of each for every cell",
           edit.cell_xs_size(), edit.cell_ys_size(), edit.cell_costs_size());
  }
  if (!edit.cell_zs().empty() && edit.cell_zs_size() != edit.cell_costs_size())
    reject("the edit has {} cell_zs and {} cell_costs; give one of each for every voxel", edit.cell_zs_size(),
           edit.cell_costs_size());
  if (edit.arc_ids_size() != edit.arc_weights_size()) {
    reject("the edit has {} arc_ids and {} arc_weights; give one of each for every arc", edit.arc_ids_size(),
           edit.arc_weights_size());
  }
  Edit converted;
  converted.cells.reserve(edit.cells_size() + edit.cell_costs_size());
  for (const auto& change : edit.cells())
    converted.cells.push_back(from_wire(change, converted.cells.size()));
  for (int i = 0; i < edit.cell_costs_size(); ++i) {
    converted.cells.push_back({{edit.cell_xs(i), edit.cell_ys(i)}, edit.cell_costs(i)});
    if (!edit.cell_zs().empty()) converted.cells.back().layers = {edit.cell_zs(i), 1};
  }
  if (const auto& all = edit.all_weights(); !all.empty())
    converted.all_weights = std::make_shared<std::vector<double>>(all.begin(), all.end());
  converted.arcs.reserve(edit.arcs_size());
  for (const auto& change : edit.arcs()) converted.arcs.push_back(from_wire(change, converted.arcs.size()));
  converted.weights.reserve(edit.arc_ids_size());
  for (int i = 0; i < edit.arc_ids_size(); ++i)
    converted.weights.emplace_back(edit.arc_ids(i), edit.arc_weights(i));
  for (const auto& arc : edit.remove_arcs())
    converted.remove_arcs.push_back(choice_from_wire(arc, "edit.remove_arcs", converted.remove_arcs.size()));
  converted.remove_nodes = from_wire(edit.remove_nodes(), "edit.remove_nodes");
  for (const auto& node : edit.add_nodes())
    converted.add_nodes.push_back(new_node_from_wire(node, converted.add_nodes.size()));
  for (const auto& arc : edit.add_arcs())
    converted.add_arcs.push_back(from_wire(arc, converted.add_arcs.size()));
  for (const auto& change : edit.one_way())
    converted.one_way.push_back(from_wire(change, converted.one_way.size()));
  converted.links = from_wire(edit.links());
  for (const v1::SpeedChange& speed : edit.speeds()) {
    if (!speed.has_kmh()) reject("edit.speeds[{}] needs kmh", converted.speeds.size());
    converted.speeds.push_back({speed.way(), speed.from(), speed.to(), speed.kmh()});
  }
  converted.skip_unknown_streets = edit.skip_unknown_streets();
  if (edit.has_expected_revision()) converted.expected_revision = edit.expected_revision();
  return converted;
}

}  // namespace astar::wire
