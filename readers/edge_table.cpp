// Graphs with a row for each edge.

#include "readers/edge_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "readers/directions.h"
#include "readers/edge_rows.h"
#include "readers/graph_limits.h"
#include "readers/name_list.h"
#include "readers/node_file.h"
#include "readers/table_numbers.h"
#include "readers/text.h"
#include "readers/wkt.h"
#include "solver/fail.h"
#include "solver/kinds/streets/streets.h"

namespace astar::formats {
namespace {

// Columns that hold numbers, but never a weight.
bool is_bookkeeping(std::string_view key) {
  return key.empty() || is_among(key, "id gid edgeid osmid key label name x1 y1 x2 y2");
}

// "4", but also "1,000.5", "$4" and "4 km".
bool looks_like_amount(std::string_view text) {
  const auto first = std::ranges::find_if(text, [](char c) { return is_digit(c) || is_letter(c); });
  return first != text.end() && is_digit(*first);
}

bool is_same_node(std::string_view one, std::string_view other) {
  return NodeNames::as_number(one).value_or(one) == NodeNames::as_number(other).value_or(other);
}

}  // namespace

class EdgeTable::Reader {
 public:
  Reader(const MapFile& file, const Layout& layout)
      : file_(file),
        input_(file.input),
        layout_(layout),
        columns_(layout.columns),
        ends_(layout.ends),
        numbers_(input_, layout.separator),
        directions_(input_, columns_, ends_),
        undirected_(file.options.undirected || layout.is_undirected) {
    choose_weight(file.options.cost_column);
    find_other_columns();
    if (file.options.nodes.empty() && !layout.lists_nodes)
      find_points(parse_coordinates(file.options.coordinates));
  }

  void add_node(std::string_view name) { names_.number_of(name); }
  void add(const Fields& row, const Edge& edge) {
    row_ = &row;
    read_edge(edge);
    if (geometry_) read_geometry();
  }

  AnyMap finish(std::optional<NodeFile> nodes) {
    if (names_.size() == 0) reject("the table is empty: it has no rows below its header");
    numbers_.finish();
    directions_.finish();
    input_.blame(0);

    if (!file_.options.nodes.empty()) nodes = read_nodes(file_);
    if (nodes) add_nodes(*nodes);
    if (const std::vector<NodeId> merged = names_.merge_equal_numbers(); !merged.empty()) {
      for (Arc& arc : arcs_) arc = {merged[arc.tail], merged[arc.head], arc.weight};
      // Backwards, so that the earliest spelling's point stays.
      std::vector<Point> kept(points_.empty() ? 0 : names_.size());
      for (std::size_t node = points_.size(); node-- > 0;) kept[merged[node]] = points_[node];
      points_ = std::move(kept);
    }
    const std::vector<std::size_t> originals = streets_.add_ways_back(arcs_);
    NodeNames names = NodeNames::listed(names_.take());
    if (nodes) points_ = nodes->points_for(names);
    Graph graph(std::move(names), arcs_, nodes ? nodes->coordinates : kind_of_points(), std::move(points_));
    if (lines_.items.empty()) return graph;
    ArcShapes lines;
    for (const std::size_t arc : originals) lines.add(lines_[arc]);
    return with_shapes(std::move(graph), originals.empty() ? lines_ : lines);
  }

 private:
  bool is_end(std::size_t column) const { return column == ends_.first || column == ends_.second; }
  std::string_view field(std::size_t column) const { return (*row_)[column]; }

  std::optional<std::size_t> find_weight_column() const {
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (!is_end(i) && (layout_.is_bare || names_a_weight(columns_.key(i)))) candidates.push_back(i);
    }
    const auto count = [&](std::string_view key) {
      return std::ranges::count_if(candidates, [&](std::size_t i) { return columns_.key(i) == key; });
    };
    if (count("cost") == 1 && find_reverse_of("cost")) return columns_.find({"cost"});
    if (count("weight") == 1 && count("cost") == 0) return columns_.find({"weight"});
    if (candidates.size() > 1) {
      reject("the weight could be any of the columns {}; choose one with --cost-column",
             columns_.list(candidates));
    }
    return candidates.empty() ? std::nullopt : std::optional(candidates[0]);
  }

  std::optional<std::size_t> find_reverse_of(const std::string& key) const {
    return columns_.find({"reverse" + key, "rev" + key, "backward" + key, key + "reverse", key + "rev",
                          key + "back", key + "backward", key == "cost" ? "rcost" : "reverse" + key});
  }

  void choose_weight(const std::string& chosen) {
    if (lower_case(chosen) == "none" && !columns_.find({"none"})) return;
    weight_ = chosen.empty() ? find_weight_column() : columns_.find_named(chosen);
    if (!weight_ && !chosen.empty())
      reject("--cost-column is {}, but the columns are {}", excerpt(chosen), columns_.list_all());
    if (weight_) {
      reverse_weight_ = find_reverse_of(columns_.key(*weight_));
      return;
    }
    for (std::size_t i = 0; i < columns_.size() && !layout_.has_lengths; ++i) {
      if (!is_end(i) && !is_bookkeeping(columns_.key(i)) && !directions_.has(i)) unexplained_.push_back(i);
    }
  }

  void find_other_columns() {
    const auto first_called = [&](std::string_view keys) -> std::optional<std::size_t> {
      for (std::size_t i = 0; i < columns_.size(); ++i) {
        if (is_among(columns_.key(i), keys)) return i;
      }
      return std::nullopt;
    };
    if (const auto cost = first_called("cost"), back = find_reverse_of("cost");
        cost && back && cost != weight_) {
      signs_ = {*cost, *back};
    }
    const auto from = first_called("from");
    const auto to = first_called("to");
    if (from && to && columns_.key(ends_.first) == "u" && columns_.key(ends_.second) == "v") {
      travelled_ = {*from, *to};
      std::erase_if(unexplained_, [&](std::size_t column) { return column == from || column == to; });
    }
    geometry_ = first_called("geometry geom thegeom wkt");
    osm_id_ = first_called("osmid");
    unit_ = weight_ ? first_called("unit units") : std::nullopt;
    metres_ = first_called("lengthm");
    is_from_osm_ = first_called("osmid sourceosm osmsourceid").has_value();
  }

  // pgRouting tables give the ends' positions with each edge.
  void find_points(std::optional<Coordinates> coordinates) {
    end_points_ = columns_.find_two_points();
    given_coordinates_ = coordinates;
    if (coordinates && !end_points_) reject("--coordinates needs --nodes, or the columns x1, y1, x2 and y2");
  }

  Coordinates kind_of_points() const {
    if (!end_points_) return Coordinates::none;
    const bool fit_degrees = std::ranges::all_of(
        points_, [](Point point) { return std::abs(point.x) <= 180 && std::abs(point.y) <= 90; });
    // A degree is about 100 km, and no planar unit comes near that.
    const bool span_degrees = total_span_ > 0 && total_metres_ > 10'000 * total_span_;
    return given_coordinates_.value_or(fit_degrees && (is_from_osm_ || span_degrees) ? Coordinates::geographic
                                                                                     : Coordinates::planar);
  }

  // Where the nodes have two ids, the edges show which of them they use.
  void add_nodes(NodeFile& nodes) {
    const auto count_known = [&](const std::vector<std::string>& ids) {
      return std::ranges::count_if(ids, [&](const std::string& id) { return names_.contains(id); });
    };
    if (!nodes.osm_ids.empty()) {
      const bool prefers_osm =
          columns_.key(ends_.first).find("osm") != std::string::npos || columns_.key(ends_.first) == "u";
      if (count_known(nodes.osm_ids) + (prefers_osm ? 1 : 0) > count_known(nodes.names))
        nodes.names.swap(nodes.osm_ids);
    }
    for (std::size_t i = 0; i < nodes.points.size(); ++i) names_.number_of(nodes.name(i));
  }

  double read_number(std::size_t column) {
    if (const auto number = numbers_.try_read(field(column))) return *number;
    if (!layout_.is_bare) return numbers_.read(field(column), excerpt(columns_.name(column)));
    if (arcs_.empty() && !field(column).empty()) {
      reject(
          "column {} is {}, which is not a number. If this row is a header, name the ends with --columns "
          "TAIL,HEAD; if the edges have no weights, give --cost-column none",
          column + 1, excerpt(field(column)));
    }
    return numbers_.read(field(column), fmt::format("column {}", column + 1));
  }

  NodeId read_node(std::size_t column, std::size_t end) {
    if (field(column).empty())
      reject("{}{} is empty; it needs a node", layout_.is_bare ? "column " : "",
             excerpt(columns_.name(column)));
    const NodeId node = names_.number_of(field(column));
    if (end_points_ && node == points_.size()) {
      points_.push_back({read_number(end_points_->at(end).first), read_number(end_points_->at(end).second)});
      check_point(points_.back(), given_coordinates_.value_or(Coordinates::planar));
    }
    return node;
  }

  void check_weight_is_known() {
    // Counting edges is right only if no column looks like a weight under a name that we do not know.
    for (const std::size_t column : unexplained_) {
      if (column >= row_->size()) break;
      if (!looks_like_amount(field(column))) continue;
      reject(
          "{} holds numbers, so it may be the weight; name the weight with --cost-column, or give "
          "--cost-column none for a weight of 1",
          excerpt(columns_.name(column)));
    }
    if (!unit_ || field(*unit_).empty()) return;
    if (first_unit_.empty()) first_unit_ = lower_case(field(*unit_));
    if (lower_case(field(*unit_)) != first_unit_)
      reject("the unit is {} here and {} above; give every weight in one", excerpt(field(*unit_)),
             excerpt(first_unit_));
  }

  // OSMnx lists the ids of joined streets in any order, so this does not depend on the order of the text.
  std::uint32_t street_of_row() const {
    const std::string_view ids = osm_id_ ? field(*osm_id_) : "";
    return std::accumulate(ids.begin(), ids.end(), 0U, [](std::uint32_t sum, char c) {
      return is_digit(c) ? sum + (1U << (3U * (c - '0'))) : sum;
    });
  }

  void read_edge(const Edge& edge) {
    check_weight_is_known();
    NodeId source = read_node(ends_.first, 0);
    NodeId target = read_node(ends_.second, 1);
    if (end_points_ && metres_) {
      total_span_ +=
          std::abs(points_[source].x - points_[target].x) + std::abs(points_[source].y - points_[target].y);
      total_metres_ += to_number(field(*metres_)).value_or(0);
    }
    // OSMnx's undirected export lists each street once, and it runs from `from`, whichever end that is.
    const bool is_undirected_export =
        travelled_ && (is_same_node(field(travelled_->first), field(ends_.first)) ||
                       is_same_node(field(travelled_->first), field(ends_.second)));
    if (is_undirected_export && !is_same_node(field(travelled_->first), field(ends_.first)))
      std::swap(source, target);

    const bool has_two_weights = reverse_weight_ || signs_;
    std::optional<Flow> way = edge.way ? edge.way : directions_.read(*row_, has_two_weights || undirected_);
    if (!way && !has_two_weights && edge.is_usually_two_way) way = Flow::both;
    const double weight = weight_ ? read_number(*weight_) * edge.share : edge.length;
    const bool both_ways = undirected_ || way == Flow::both;
    if (has_two_weights) return add_two_arcs({source, target, weight}, edge.share, way, both_ways);
    if (way == Flow::backwards && !both_ways) std::swap(source, target);
    if (way == Flow::reversible && !both_ways) return append_edge(arcs_, {source, target, kInfinity}, true);
    if (way == Flow::street && !both_ways && !is_undirected_export)
      streets_.add(arcs_.size(), street_of_row());
    append_edge(arcs_, {source, target, weight}, both_ways || (way == Flow::street && is_undirected_export));
  }

  // For each arc that the row has made.
  void read_geometry() {
    const std::vector<Point> line = parse_line_string(field(*geometry_));
    while (lines_.size() < arcs_.size()) lines_.add(line);
  }

  // pgRouting gives a negative cost to a way that does not exist, and osm2po a cost of a million.
  void add_two_arcs(const Arc& there, double share, std::optional<Flow> way, bool both_ways) {
    std::array arcs = {there, Arc{there.head, there.tail,
                                  reverse_weight_ ? read_number(*reverse_weight_) * share : there.weight}};
    std::array<bool, 2> exists{};
    for (std::size_t i = 0; i < 2; ++i) {
      const double cost = signs_ ? read_number(i == 0 ? signs_->first : signs_->second) : 0;
      exists.at(i) = cost >= 0 && cost != 1e6 && !(reverse_weight_ && arcs.at(i).weight < 0);
      if (cost == kInfinity) arcs.at(i).weight = kInfinity;
    }
    // The costs come first, since an importer may have turned a street round and kept its tag.
    if (exists[0] && exists[1]) exists = {way != Flow::backwards, way != Flow::forwards};
    if (exists[0]) append_edge(arcs_, arcs[0], both_ways);
    if (exists[1]) append_edge(arcs_, arcs[1], both_ways);
  }

  const MapFile& file_;
  Input& input_;
  Layout layout_;
  const Columns& columns_;
  ColumnPair ends_;
  TableNumbers numbers_;
  DirectionColumns directions_;
  bool undirected_;
  const Fields* row_ = nullptr;

  std::optional<std::size_t> weight_;
  std::optional<std::size_t> reverse_weight_;
  std::optional<ColumnPair> signs_;      // cost and reverse_cost, where another column is the weight
  std::optional<ColumnPair> travelled_;  // from and to, beside u and v
  std::optional<std::size_t> osm_id_;
  std::optional<std::size_t> geometry_;
  std::optional<std::size_t> unit_;
  std::string first_unit_;
  std::vector<std::size_t> unexplained_;

  std::optional<std::array<ColumnPair, 2>> end_points_;
  std::optional<Coordinates> given_coordinates_;
  bool is_from_osm_ = false;
  std::optional<std::size_t> metres_;
  double total_metres_ = 0;
  double total_span_ = 0;  // of the same edges, in the units of their ends

  NameList names_;
  std::vector<Arc> arcs_;
  TwoWayStreets streets_;
  ArcShapes lines_;
  std::vector<Point> points_;
};

EdgeTable::EdgeTable(const MapFile& file, const Layout& layout)
    : reader_(std::make_unique<Reader>(file, layout)) {}
EdgeTable::~EdgeTable() = default;
void EdgeTable::add_node(std::string_view name) { reader_->add_node(name); }
void EdgeTable::add(const Fields& row, const Edge& edge) { reader_->add(row, edge); }
AnyMap EdgeTable::finish(std::optional<NodeFile> positions) { return reader_->finish(std::move(positions)); }

const Format kEdgeTable = {.description = "an edge table",
                           .options = "format columns cost-column nodes coordinates undirected",
                           .extensions = ".edgelist .edges .el .wel .ncol .weighted_edgelist",
                           .read = [](const MapFile& file) -> AnyMap {
                             EdgeRows rows(file.input, file.options);
                             EdgeTable table(file, {rows.columns(), rows.ends(), rows.separator(),
                                                    rows.is_bare(), rows.is_undirected()});
                             while (const Fields* row = rows.next()) table.add(*row, {});
                             return table.finish();
                           }};

}  // namespace astar::formats
