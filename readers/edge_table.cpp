#include <algorithm>
#include <array>

#include "readers/graph_limits.h"
#include "readers/name_list.h"
#include "readers/readers.h"
#include "readers/table.h"
#include "readers/table_numbers.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

bool names_a_weight(std::string_view key) {
  static constexpr std::array<std::string_view, 7> kMeasures = {"weight", "cost",       "length",  "distance",
                                                                "dist",   "traveltime", "duration"};
  static constexpr std::array<std::string_view, 17> kUnits = {
      "",    "m",       "km",  "mi",      "ft", "miles", "meters", "metres", "s",
      "sec", "seconds", "min", "minutes", "h",  "hours", "ms",     "cm"};
  const auto is_unit = [](std::string_view text) { return std::ranges::count(kUnits, text) > 0; };
  if (key.starts_with("time")) return is_unit(key.substr(4));
  if (key == "w" || key == "km" || (key.size() > 4 && is_unit(key))) return true;
  return std::ranges::any_of(kMeasures, [&](std::string_view measure) {
    return key.starts_with(measure) && is_unit(key.substr(measure.size()));
  });
}

// Columns that hold numbers, but never a weight.
bool is_bookkeeping(std::string_view key) {
  static constexpr std::array<std::string_view, 12> kKeys = {"",      "id",   "gid", "edgeid", "osmid", "key",
                                                             "label", "name", "x1",  "y1",     "x2",    "y2"};
  return std::ranges::count(kKeys, key) > 0;
}

// "4", but also "1,000.5", "$4" and "4 km".
bool looks_like_amount(std::string_view text) {
  const auto* first = std::ranges::find_if(text, [](char c) { return is_digit(c) || is_letter(c); });
  return first != text.end() && is_digit(*first);
}

std::size_t find_named_column(const Columns& columns, const std::string& name) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns.name(i) == name) return i;
  }
  if (const auto column = columns.find({Columns::key_of(name)})) return *column;
  reject("--cost-column is {}, but the columns are {}", excerpt(name), columns.list_all());
}

std::optional<std::size_t> find_weight_column(const Columns& columns) {
  std::vector<std::size_t> candidates;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (names_a_weight(columns.key(i))) candidates.push_back(i);
  }
  const auto count = [&](std::string_view key) {
    return std::ranges::count_if(candidates, [&](std::size_t i) { return columns.key(i) == key; });
  };
  if (count("cost") == 1 && columns.find({"reversecost"})) return columns.find({"cost"});
  if (count("weight") == 1 && count("cost") == 0) return columns.find({"weight"});
  if (candidates.size() > 1) {
    reject("the weight could be any of {}; choose one with --cost-column", columns.list(candidates));
  }
  return candidates.empty() ? std::nullopt : std::optional(candidates[0]);
}

class EdgeTableReader {
 public:
  EdgeTableReader(Input& input, const Header& header, const LoadOptions& options, bool wants_points)
      : header_(header),
        columns_(header.columns),
        row_(header.separator),
        numbers_(input, header.separator),
        ends_(columns_.find_ends().value_or(ColumnPair{})),
        type_(columns_.find({"type"})),
        undirected_(options.undirected) {
    choose_weight(options.cost_column);
    if (wants_points) find_points(parse_coordinates(options.coordinates));
    while (row_.read_row(input)) read_edge();
    if (names_.size() == 0) reject("the table is empty: it has no rows below its header");
    numbers_.finish();
    input.blame(0);
  }

  Graph build(const std::optional<NodeFile>& nodes) {
    for (std::size_t i = 0; nodes && i < nodes->points.size(); ++i) names_.number_of(nodes->name(i));
    if (const std::vector<NodeId> merged = names_.merge_equal_numbers(); !merged.empty()) {
      for (Arc& arc : arcs_) arc = {merged[arc.tail], merged[arc.head], arc.weight};
      // Backwards, so that the earliest spelling's point stays.
      std::vector<Point> kept(points_.empty() ? 0 : names_.size());
      for (std::size_t node = points_.size(); node-- > 0;) kept[merged[node]] = points_[node];
      points_ = std::move(kept);
    }
    NodeNames names = NodeNames::listed(names_.take());
    if (nodes) points_ = nodes->points_for(names);
    return {std::move(names), arcs_, nodes ? nodes->coordinates : coordinates_, std::move(points_)};
  }

 private:
  void choose_weight(const std::string& chosen) {
    if (lower_case(chosen) == "none" && !columns_.find({"none"})) return;
    weight_ = chosen.empty() ? find_weight_column(columns_) : find_named_column(columns_, chosen);
    if (weight_) {
      reverse_weight_ = columns_.find({"reverse" + columns_.key(*weight_)});
      return;
    }
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (i != ends_.first && i != ends_.second && !is_bookkeeping(columns_.key(i)))
        unexplained_.push_back(i);
    }
  }

  // pgRouting tables give the ends' positions with each edge.
  void find_points(std::optional<Coordinates> coordinates) {
    if (const auto found = columns_.find_two_points()) {
      end_points_ = *found;
      coordinates_ = coordinates.value_or(Coordinates::planar);
    } else if (coordinates) {
      reject("--coordinates needs --nodes, or the columns x1, y1, x2 and y2");
    }
  }

  double read_number(std::size_t column) {
    const auto number = numbers_.try_read(row_[column]);
    return number ? *number : numbers_.read(row_[column], excerpt(columns_.name(column)));
  }

  NodeId read_node(std::size_t column, ColumnPair position) {
    if (row_[column].empty()) reject("{} is empty; it needs a node", excerpt(columns_.name(column)));
    const NodeId node = names_.number_of(row_[column]);
    if (coordinates_ != Coordinates::none && node == points_.size()) {
      points_.push_back({read_number(position.first), read_number(position.second)});
      check_point(points_.back(), coordinates_);
    }
    return node;
  }

  void read_edge() {
    if (row_.size() == 1 && row_[0].starts_with('#')) return;
    header_.check_width(row_);
    // Counting edges is right only if no column looks like a weight under a name that we do not know.
    for (const std::size_t column : unexplained_) {
      if (column >= row_.size()) break;
      if (!looks_like_amount(row_[column])) continue;
      reject(
          "{} holds numbers, so it may be the weight; name the weight with --cost-column, or give "
          "--cost-column none for a weight of 1",
          excerpt(columns_.name(column)));
    }
    const NodeId source = read_node(ends_.first, end_points_[0]);
    const NodeId target = read_node(ends_.second, end_points_[1]);
    const std::string type = type_ ? lower_case(row_[*type_]) : "";
    const bool both_ways = undirected_ || type == "undirected" || type == "mutual";
    add_arc({source, target, weight_ ? read_number(*weight_) : 1}, both_ways);
    if (reverse_weight_) add_arc({target, source, read_number(*reverse_weight_)}, both_ways);
  }

  void add_arc(const Arc& arc, bool both_ways) {
    if (reverse_weight_ && arc.weight < 0) return;  // pgRouting's "no arc this way"
    check_weight(arc.weight);
    arcs_.push_back(arc);
    if (both_ways) arcs_.push_back({arc.head, arc.tail, arc.weight});
    check_arc_count(std::ssize(arcs_));
  }

  const Header& header_;
  const Columns& columns_;
  Fields row_;
  TableNumbers numbers_;

  ColumnPair ends_;
  std::optional<std::size_t> type_;
  std::optional<std::size_t> weight_;
  std::optional<std::size_t> reverse_weight_;
  std::vector<std::size_t> unexplained_;
  std::array<ColumnPair, 2> end_points_;
  bool undirected_;

  NameList names_;
  std::vector<Arc> arcs_;
  Coordinates coordinates_ = Coordinates::none;
  std::vector<Point> points_;
};

}  // namespace

Graph read_edge_table(Input& input, const LoadOptions& options, const std::optional<NodeFile>& nodes) {
  const auto header = find_edge_header(input);
  if (!header) reject("no header names the columns source and target");
  header->pass(input);
  return EdgeTableReader(input, *header, options, !nodes).build(nodes);
}

}  // namespace astar::formats
