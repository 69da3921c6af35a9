#include "wire/map_chunks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "readers/text.h"
#include "solver/fail.h"
#include "solver/kinds/grid/overlay.h"
#include "solver/kinds/hex/hex_grid.h"
#include "solver/kinds/streets/streets.h"
#include "wire/enums.h"
#include "wire/query.h"
#include "wire/sizes.h"
#include "wire/voxel_chunks.h"

namespace astar::wire {
namespace {

constexpr std::array<Coordinates, v1::Coordinates_ARRAYSIZE> kCoordinates = {
    Coordinates::none, Coordinates::planar, Coordinates::geographic};

void write_shape(const Grid& grid, v1::GridShape& shape) {
  shape.set_width(grid.width());
  shape.set_height(grid.height());
  shape.set_moves(to_wire(grid.moves()));
  shape.set_weighted(!grid.is_uniform());
  shape.set_has_overlay(has_overlay(grid));
  shape.set_link_count(grid.links().all().size());
  shape.set_one_way_count(grid.arrows().count());
  if (const WorldFrame* frame = grid.frame()) {
    shape.mutable_frame()->set_resolution(frame->resolution);
    shape.mutable_frame()->set_origin_x(frame->origin.x);
    shape.mutable_frame()->set_origin_y(frame->origin.y);
    shape.mutable_frame()->set_yaw(frame->yaw);
    shape.mutable_frame()->set_crs(frame->crs);
  }
}

void write_shape(const Streets& streets, v1::StreetsShape& shape) {
  const StreetPlan& plan = streets.plan();
  shape.set_plan_bytes(streets.packed_plan_size());
  if (!plan.has_ways()) return;
  if (formats::is_utf8(plan.profile)) shape.set_profile(plan.profile);
  shape.set_metric(std::string(name_of(plan.metric)));
  shape.set_way_count(plan.ways.size());
  shape.set_restriction_count(plan.restrictions);
  shape.set_restrictions_left_out(plan.restrictions_left_out);
  shape.set_credit(std::string(streets.credit()));
}

void write_shape(const Graph& graph, v1::GraphShape& shape) {
  shape.set_node_count(graph.node_count());
  shape.set_arc_count(graph.arc_count());
  shape.set_coordinates(number_of<v1::Coordinates>(kCoordinates, graph.coordinates()));
  if (const auto first = graph.names().first_number()) shape.set_first_number(*first);
  shape.set_removed_node_count(graph.removed_node_count());
  shape.set_removed_arc_count(graph.removed_arc_count());
  if (const auto* streets = graph.as<Streets>()) write_shape(*streets, *shape.mutable_streets());
}

// The room for `count` more values of a column.
template <class Value>
Value* grow(google::protobuf::RepeatedField<Value>& column, std::size_t count) {
  column.Reserve(column.size() + static_cast<int>(count));
  return column.AddNAlreadyReserved(static_cast<int>(count));
}

// How many of the items that are left it takes to fill a message that holds `bytes`.
std::size_t items_to_fill(std::size_t bytes, std::size_t item_bytes, std::size_t left) {
  return bytes >= kFullMessageBytes ? 0 : std::min(left, ((kFullMessageBytes - bytes - 1) / item_bytes) + 1);
}

void write_costs(const Grid& grid, int y, std::span<double> costs) {
  const double* table = grid.cost_table() + grid.slot(cell_at(0, y));
  const std::uint8_t* open = grid.rows().row(y);
  std::ranges::transform(std::span(table, costs.size()), costs.begin(),
                         [](double it) { return std::abs(it); });
  for (int x = 0; (x = BitRows::next_clear(open, x, grid.width())) < grid.width();) {
    for (; x < grid.width() && !BitRows::test(open, x); ++x) costs[x] = kInfinity;
  }
}

// Eight cells at a time, so it writes up to seven bytes too many.
void write_walls(const Grid& grid, int y, char* walls) {
  static constexpr auto kWallsOf = [] {
    std::array<std::array<char, 8>, 256> table{};
    for (unsigned open = 0; open < table.size(); ++open) {
      for (unsigned bit = 0; bit < 8; ++bit) table[open][bit] = static_cast<char>(~(open >> bit) & 1U);
    }
    return table;
  }();
  for (const std::uint8_t open : std::span(grid.rows().row(y), (grid.width() + 7) / 8)) {
    walls = std::ranges::copy(kWallsOf[open], walls).out;
  }
}

// These fill an empty chunk from one item on, and return the next. A grid's items are rows; a graph's are
// nodes, then arcs.
std::size_t fill_chunk(const Grid& grid, std::size_t first, v1::MapChunk& chunk) {
  const std::size_t width = grid.width();
  const std::size_t rows =
      items_to_fill(0, grid.is_uniform() ? width : width * sizeof(double), grid.height() - first);
  const auto y_of_row = [first](std::size_t row) { return static_cast<int>(first + row); };
  if (grid.is_uniform()) {
    std::string& walls = *chunk.mutable_walls();
    walls.resize((rows * width) + 7);
    for (std::size_t row = 0; row < rows; ++row) write_walls(grid, y_of_row(row), &walls[row * width]);
    walls.resize(rows * width);
  } else {
    double* costs = grow(*chunk.mutable_costs(), rows * width);
    for (std::size_t row = 0; row < rows; ++row)
      write_costs(grid, y_of_row(row), {costs + (row * width), width});
  }
  return first + rows;
}

std::size_t fill_chunk(const Graph& graph, std::size_t item, v1::MapChunk& chunk) {
  const std::span<const Point> points = graph.points();
  const NodeNames& names = graph.names();
  std::size_t bytes = 0;
  for (; item < names.size() && bytes < kFullMessageBytes; ++item) {
    if (!points.empty()) {
      chunk.add_xs(points[item].x);
      chunk.add_ys(points[item].y);
      bytes += sizeof(Point);
    }
    if (!graph.is_open(item)) {
      chunk.add_removed_nodes(item);
      bytes += sizeof(NodeId);
    }
    constexpr std::size_t kTagAndLength = 3;
    if (!names.first_number()) bytes += kTagAndLength + chunk.add_names()->assign(names.name(item)).size();
  }
  if (item < names.size()) return item;

  const std::size_t first = item - names.size();
  const std::size_t arc_bytes = sizeof(Arc) + (graph.removed_arc_count() == 0 ? 0 : sizeof(ArcId));
  const std::size_t count = items_to_fill(bytes, arc_bytes, graph.arc_count() - first);
  if (count == 0) return item;
  NodeId* tails = grow(*chunk.mutable_tails(), count);
  NodeId* heads = grow(*chunk.mutable_heads(), count);
  double* weights = grow(*chunk.mutable_weights(), count);
  for (std::size_t i = 0; i < count; ++i) {
    const Arc arc = graph.arc(first + i);
    tails[i] = arc.tail;
    heads[i] = arc.head;
    weights[i] = arc.weight;
    if (graph.is_removed(first + i)) chunk.add_removed_arcs(first + i);
  }
  return item + count;
}

std::size_t item_count(const Grid& grid) { return grid.height(); }
std::size_t item_count(const VoxelGrid& voxels) { return voxels.node_count(); }
std::size_t item_count(const Graph& graph) { return graph.node_count() + graph.arc_count(); }

void check_shape(const v1::MapShape& shape) {
  if (shape.has_grid()) {
    check_grid_size(shape.grid().width(), shape.grid().height());
  } else if (shape.has_voxels()) {
    extent_of(shape.voxels());
  } else if (!shape.has_graph()) {
    reject("the first chunk of a map must have a shape, with a grid, voxels or a graph");
  }
  const v1::GraphShape& graph = shape.graph();
  check_graph_size(graph.node_count(), graph.arc_count());
  if (graph.removed_node_count() > graph.node_count() || graph.removed_arc_count() > graph.arc_count())
    reject("the map's shape declares more removed nodes or arcs than it has in all");
}

// Of either kind that has them.
std::size_t cell_count(const v1::MapShape& shape) {
  return shape.has_voxels() ? extent_of(shape.voxels()).count()
                            : std::size_t{shape.grid().width()} * shape.grid().height();
}

// Long strides save most of the copying, and room that is not yet written to takes no memory.
template <class Value>
void make_room(std::vector<Value>& values, std::size_t more, std::size_t declared) {
  constexpr std::size_t kStride = 8;
  const std::size_t needed = values.size() + more;
  if (needed > values.capacity()) values.reserve(std::max(needed, std::min(declared, kStride * needed)));
}

template <class Value, class Range>
void extend(std::vector<Value>& values, const Range& more, std::size_t declared) {
  make_room(values, more.size(), declared);
  values.insert(values.end(), more.begin(), more.end());
}

}  // namespace

v1::MapShape shape_of(const Map& map) {
  v1::MapShape shape;
  if (const Grid* grid = cells_of(map)) write_shape(*grid, *shape.mutable_grid());
  if (const auto* voxels = map.as<VoxelGrid>()) write_shape(*voxels, *shape.mutable_voxels());
  if (const auto* graph = map.as<Graph>()) write_shape(*graph, *shape.mutable_graph());
  return shape;
}

bool has_move_rules(const v1::MapShape& shape) { return shape.has_grid() || shape.has_voxels(); }

Moves own_moves(const v1::MapShape& shape) {
  if (shape.has_voxels()) return from_wire(shape.voxels().moves()).value_or(Moves::twenty_six);
  return from_wire(shape.grid().moves()).value_or(Moves::four);
}

void write_chunks(const Map& map, const std::function<bool(v1::MapChunk&)>& send) {
  v1::MapChunk chunk;
  *chunk.mutable_shape() = shape_of(map);
  bool is_wanted = true;
  const auto write = [&](const auto* kind) {
    for (std::size_t item = 0; is_wanted && kind != nullptr && item < item_count(*kind); chunk.Clear()) {
      item = fill_chunk(*kind, item, chunk);
      is_wanted = send(chunk);
    }
  };
  write(cells_of(map));
  write(map.as<VoxelGrid>());
  write(map.as<Graph>());
  const Grid* grid = cells_of(map);
  const std::string overlay = grid != nullptr && has_overlay(*grid) ? overlay_of(*grid) : "";
  for (std::size_t sent = 0; is_wanted && sent < overlay.size(); sent += kFullMessageBytes, chunk.Clear()) {
    chunk.set_overlay(overlay.substr(sent, kFullMessageBytes));
    is_wanted = send(chunk);
  }
  const std::string plan = map.as<Streets>() != nullptr && is_wanted ? map.as<Streets>()->packed_plan() : "";
  for (std::size_t sent = 0; sent < plan.size() && is_wanted; sent += kFullMessageBytes, chunk.Clear()) {
    chunk.set_street_plan(plan.substr(sent, kFullMessageBytes));
    is_wanted = send(chunk);
  }
}

void MapAssembler::add(const v1::MapChunk& chunk) {
  if (shape_.kind_case() == v1::MapShape::KIND_NOT_SET) {
    check_shape(chunk.shape());
    shape_ = chunk.shape();
  } else if (chunk.has_shape()) {
    reject("only the first chunk of a map may have a shape");
  }
  for (const std::string& name : chunk.names()) check_node_name(name);
  const std::size_t cells = cell_count(shape_);
  const std::size_t nodes = shape_.graph().node_count();
  const std::size_t arcs_left = shape_.graph().arc_count() - arcs_.size();
  extend(walls_, std::span(reinterpret_cast<const std::uint8_t*>(chunk.walls().data()), chunk.walls().size()),
         cells);
  extend(wall_bits_, chunk.wall_bits(), (cells + 7) / 8);
  extend(costs_, chunk.costs(), cells);
  overlay_ += chunk.overlay();
  if (overlay_.size() > (shape_.grid().has_overlay() ? most_overlay_bytes(cells) : 0))
    reject("{} bytes of overlay arrived, which is more than the map's shape allows", overlay_.size());
  extend(names_, chunk.names(), nodes);
  extend(xs_, chunk.xs(), nodes);
  extend(ys_, chunk.ys(), nodes);
  extend(tails_, chunk.tails(), arcs_left);
  extend(heads_, chunk.heads(), arcs_left);
  extend(weights_, chunk.weights(), arcs_left);
  extend(removed_nodes_, chunk.removed_nodes(), shape_.graph().removed_node_count());
  extend(removed_arcs_, chunk.removed_arcs(), shape_.graph().removed_arc_count());
  street_plan_ += chunk.street_plan();
  check_lengths(false);
  if (tails_.size() == weights_.size() && heads_.size() == weights_.size()) join_arc_columns();
}

// Most senders cut the three columns alike, so this happens while they are still in the cache.
void MapAssembler::join_arc_columns() {
  make_room(arcs_, weights_.size(), shape_.graph().arc_count());
  arcs_.resize(arcs_.size() + weights_.size());
  for (std::size_t i = 0; Arc& arc : std::span(arcs_).last(weights_.size())) {
    arc = {tails_[i], heads_[i], weights_[i]};
    ++i;
  }
  tails_.clear();
  heads_.clear();
  weights_.clear();
}

void MapAssembler::check_lengths(bool complete) const {
  const auto check = [complete](std::string_view list, std::size_t received, std::size_t declared) {
    if (received > declared || (complete && received < declared)) {
      reject("the map's shape declares {} {}, but {} arrived", declared, list, received);
    }
  };
  const std::size_t cells = cell_count(shape_);
  const bool weighted = shape_.grid().weighted() || shape_.voxels().weighted();
  check("walls", walls_.size(), shape_.has_grid() && !weighted ? cells : 0);
  check("bytes of wall_bits", wall_bits_.size(), shape_.has_voxels() && !weighted ? (cells + 7) / 8 : 0);
  check("costs", costs_.size(), weighted ? cells : 0);

  const v1::GraphShape& graph = shape_.graph();
  const std::size_t points = graph.coordinates() == v1::COORDINATES_UNSPECIFIED ? 0 : graph.node_count();
  check("names", names_.size(), graph.has_first_number() ? 0 : graph.node_count());
  check("xs", xs_.size(), points);
  check("ys", ys_.size(), points);
  check("tails", arcs_.size() + tails_.size(), graph.arc_count());
  check("heads", arcs_.size() + heads_.size(), graph.arc_count());
  check("weights", arcs_.size() + weights_.size(), graph.arc_count());
  check("bytes of street_plan", street_plan_.size(), graph.streets().plan_bytes());
  check("removed_nodes", removed_nodes_.size(), graph.removed_node_count());
  check("removed_arcs", removed_arcs_.size(), graph.removed_arc_count());
}

AnyMap MapAssembler::finish() && {
  check_shape(shape_);
  check_lengths(true);
  if (shape_.has_voxels())
    return voxels_from(extent_of(shape_.voxels()), own_moves(shape_), wall_bits_, costs_);
  return shape_.has_grid() ? map_of_cells(finish_grid()) : finish_graph();
}

Grid MapAssembler::finish_grid() {
  const v1::GridShape& shape = shape_.grid();
  const Moves moves = own_moves(shape_);
  Grid grid = shape.weighted() ? Grid::from_costs(shape.width(), shape.height(), costs_, moves)
                               : Grid::from_walls(shape.width(), shape.height(), walls_, moves);
  if (shape.has_frame()) grid.set_frame(from_wire(shape.frame()));
  if (shape.has_overlay()) add_overlay(grid, overlay_);
  return grid;
}

AnyMap MapAssembler::finish_graph() {
  const v1::GraphShape& shape = shape_.graph();
  std::vector<Point> points(xs_.size());
  for (std::size_t node = 0; node < points.size(); ++node) points[node] = {xs_[node], ys_[node]};
  const std::vector<Arc> arcs = std::move(arcs_);
  NodeNames names = shape.has_first_number() ? NodeNames::numbered(shape.node_count(), shape.first_number())
                                             : NodeNames::listed(std::move(names_));
  const Coordinates coordinates = from_wire(shape.coordinates());
  const std::vector<NodeId> removed_nodes = std::move(removed_nodes_);
  const std::vector<ArcId> removed_arcs = std::move(removed_arcs_);
  const std::optional<std::string> plan =
      shape.has_streets() ? std::optional(std::move(street_plan_)) : std::nullopt;
  *this = {};  // so that the columns and the graph are not in memory together
  Graph graph(std::move(names), arcs, coordinates, std::move(points));
  graph.remove(removed_nodes, removed_arcs);
  if (plan) return Streets(std::move(graph), *plan);
  return graph;
}

WorldFrame from_wire(const v1::WorldFrame& frame) {
  return {frame.resolution(), {frame.origin_x(), frame.origin_y()}, frame.yaw(), frame.crs()};
}

Coordinates from_wire(v1::Coordinates coordinates) {
  return value_of(kCoordinates, coordinates, "coordinates");
}

void check_node_name(std::string_view name) {
  if (name.size() > kMaxNodeNameBytes) {
    fail(Fault::over_limit, "the node name '{:.40}...' is past the limit of {} bytes", name,
         kMaxNodeNameBytes);
  }
}

}  // namespace astar::wire
