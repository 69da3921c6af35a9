#include "daemon/wire/map_chunks.h"

#include <span>
#include <utility>

#include "daemon/wire/enums.h"
#include "daemon/wire/query.h"
#include "daemon/wire/sizes.h"
#include "solver/fail.h"

namespace astar::wire {
namespace {

constexpr std::array<Coordinates, v1::Coordinates_ARRAYSIZE> kCoordinates = {
    Coordinates::none, Coordinates::planar, Coordinates::geographic};

void write_shape(const Grid& grid, v1::GridShape& shape) {
  shape.set_width(grid.width());
  shape.set_height(grid.height());
  shape.set_moves(to_wire(grid.moves()));
  shape.set_weighted(!grid.is_uniform());
  if (const std::optional<WorldFrame>& frame = grid.frame()) {
    shape.mutable_frame()->set_resolution(frame->resolution);
    shape.mutable_frame()->set_origin_x(frame->origin.x);
    shape.mutable_frame()->set_origin_y(frame->origin.y);
    shape.mutable_frame()->set_yaw(frame->yaw);
  }
}

void write_shape(const Graph& graph, v1::GraphShape& shape) {
  shape.set_node_count(graph.node_count());
  shape.set_arc_count(graph.arc_count());
  shape.set_coordinates(number_of<v1::Coordinates>(kCoordinates, graph.coordinates()));
  if (const auto first = graph.names().first_number()) shape.set_first_number(*first);
}

// These append one item to a chunk, and return its size. A grid's items are rows; a graph's are nodes, then
// arcs.
std::size_t append_item(const Grid& grid, std::size_t row, v1::MapChunk& chunk) {
  const int y = static_cast<int>(row);
  if (!grid.is_uniform()) {
    chunk.mutable_costs()->Reserve(chunk.costs_size() + grid.width());
    double* costs = chunk.mutable_costs()->AddNAlreadyReserved(grid.width());
    for (int x = 0; x < grid.width(); ++x) costs[x] = grid.cost(cell_at(x, y));
    return grid.width() * sizeof(double);
  }
  std::string& walls = *chunk.mutable_walls();
  const std::span<char> cells = std::span(walls.append(grid.width(), '\0')).last(grid.width());
  const std::uint8_t* open = grid.rows().row(y);
  for (int x = 0; char& cell : cells) cell = static_cast<char>(!BitRows::test(open, x++));
  return grid.width();
}

std::size_t append_item(const Graph& graph, std::size_t item, v1::MapChunk& chunk) {
  if (item >= graph.node_count()) {
    const Arc arc = graph.arc(item - graph.node_count());
    chunk.add_tails(arc.tail);
    chunk.add_heads(arc.head);
    chunk.add_weights(arc.weight);
    return sizeof arc;
  }
  std::size_t bytes = 0;
  if (!graph.points().empty()) {
    chunk.add_xs(graph.points()[item].x);
    chunk.add_ys(graph.points()[item].y);
    bytes += sizeof(Point);
  }
  if (!graph.names().first_number()) {
    constexpr std::size_t kTagAndLength = 3;
    bytes += kTagAndLength + chunk.add_names()->assign(graph.names().name(item)).size();
  }
  return bytes;
}

std::size_t item_count(const Grid& grid) { return grid.height(); }
std::size_t item_count(const Graph& graph) { return graph.node_count() + graph.arc_count(); }

void check_shape(const v1::MapShape& shape) {
  if (shape.has_grid()) {
    check_grid_size(shape.grid().width(), shape.grid().height());
  } else if (!shape.has_graph()) {
    reject("the first chunk of a map must have a shape, with a grid or a graph");
  } else if (shape.graph().node_count() > kMaxGraphNodes || shape.graph().arc_count() > kMaxGraphArcs) {
    fail(Fault::over_limit, "a graph of {} nodes and {} arcs is past the limit of {} nodes and {} arcs",
         shape.graph().node_count(), shape.graph().arc_count(), kMaxGraphNodes, kMaxGraphArcs);
  }
}

template <class Value, class Range>
void extend(std::vector<Value>& values, const Range& more) {
  values.insert(values.end(), more.begin(), more.end());
}

}  // namespace

v1::MapShape shape_of(const Map& map) {
  v1::MapShape shape;
  if (const auto* grid = std::get_if<Grid>(&map)) {
    write_shape(*grid, *shape.mutable_grid());
  } else {
    write_shape(std::get<Graph>(map), *shape.mutable_graph());
  }
  return shape;
}

void write_chunks(const Map& map, const std::function<bool(v1::MapChunk&)>& send) {
  v1::MapChunk chunk;
  *chunk.mutable_shape() = shape_of(map);
  std::visit(
      [&](const auto& kind) {
        for (std::size_t item = 0, count = item_count(kind); item < count; chunk.Clear()) {
          for (std::size_t bytes = 0; item < count && bytes < kFullMessageBytes; ++item) {
            bytes += append_item(kind, item, chunk);
          }
          if (!send(chunk)) return;
        }
      },
      map);
}

void MapAssembler::add(const v1::MapChunk& chunk) {
  if (shape_.kind_case() == v1::MapShape::KIND_NOT_SET) {
    check_shape(chunk.shape());
    shape_ = chunk.shape();
  } else if (chunk.has_shape()) {
    reject("only the first chunk of a map may have a shape");
  }
  for (const std::string& name : chunk.names()) check_node_name(name);
  extend(walls_,
         std::span(reinterpret_cast<const std::uint8_t*>(chunk.walls().data()), chunk.walls().size()));
  extend(costs_, chunk.costs());
  extend(names_, chunk.names());
  extend(xs_, chunk.xs());
  extend(ys_, chunk.ys());
  extend(tails_, chunk.tails());
  extend(heads_, chunk.heads());
  extend(weights_, chunk.weights());
  check_lengths(false);
}

void MapAssembler::check_lengths(bool complete) const {
  const auto check = [complete](std::string_view list, std::size_t received, std::size_t declared) {
    if (received > declared || (complete && received < declared)) {
      reject("the map's shape declares {} {}, but {} arrived", declared, list, received);
    }
  };
  const std::size_t cells = std::size_t{shape_.grid().width()} * shape_.grid().height();
  check("walls", walls_.size(), shape_.grid().weighted() ? 0 : cells);
  check("costs", costs_.size(), shape_.grid().weighted() ? cells : 0);

  const v1::GraphShape& graph = shape_.graph();
  const std::size_t points = graph.coordinates() == v1::COORDINATES_UNSPECIFIED ? 0 : graph.node_count();
  check("names", names_.size(), graph.has_first_number() ? 0 : graph.node_count());
  check("xs", xs_.size(), points);
  check("ys", ys_.size(), points);
  check("tails", tails_.size(), graph.arc_count());
  check("heads", heads_.size(), graph.arc_count());
  check("weights", weights_.size(), graph.arc_count());
}

Map MapAssembler::finish() && {
  check_shape(shape_);
  check_lengths(true);
  return shape_.has_grid() ? Map(finish_grid()) : Map(finish_graph());
}

Grid MapAssembler::finish_grid() {
  const v1::GridShape& shape = shape_.grid();
  const Moves moves = from_wire(shape.moves()).value_or(Moves::four);
  Grid grid = shape.weighted() ? Grid::from_costs(shape.width(), shape.height(), costs_, moves)
                               : Grid::from_walls(shape.width(), shape.height(), walls_, moves);
  if (shape.has_frame()) grid.set_frame(from_wire(shape.frame()));
  return grid;
}

Graph MapAssembler::finish_graph() {
  const v1::GraphShape& shape = shape_.graph();
  std::vector<Point> points(xs_.size());
  for (std::size_t node = 0; node < points.size(); ++node) points[node] = {xs_[node], ys_[node]};
  std::vector<Arc> arcs(tails_.size());
  for (std::size_t arc = 0; arc < arcs.size(); ++arc) arcs[arc] = {tails_[arc], heads_[arc], weights_[arc]};
  NodeNames names = shape.has_first_number() ? NodeNames::numbered(shape.node_count(), shape.first_number())
                                             : NodeNames::listed(std::move(names_));
  const Coordinates coordinates = from_wire(shape.coordinates());
  *this = {};  // so that the columns and the graph are not in memory together
  return {std::move(names), arcs, coordinates, std::move(points)};
}

WorldFrame from_wire(const v1::WorldFrame& frame) {
  return {frame.resolution(), {frame.origin_x(), frame.origin_y()}, frame.yaw()};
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
