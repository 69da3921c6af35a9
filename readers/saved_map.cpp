#include <fmt/core.h>

#include <charconv>
#include <limits>
#include <map>

#include "readers/format.h"
#include "readers/graph_limits.h"
#include "readers/legend.h"
#include "readers/name_list.h"
#include "readers/node_file.h"
#include "readers/text.h"
#include "solver/fail.h"
#include "solver/kinds/grid/overlay.h"
#include "solver/kinds/streets/streets.h"
#include "solver/kinds/voxel/voxel_grid.h"
#include "solver/names.h"

namespace astar::formats {
namespace {

// The rest of the next line, which must start with the keyword.
Words read_setting(Input& input, std::string_view keyword) {
  Words words(input.require_line(fmt::format("the line '{}'", keyword)));
  words.expect(keyword);
  return words;
}

// The next word, which must be one of the choices.
std::string_view read_choice(Words& words, std::initializer_list<std::string_view> choices) {
  const std::string_view word = words.next();
  for (const std::string_view choice : choices) {
    if (word == choice) return choice;
  }
  reject("expected a word such as '{}' and found {}", *choices.begin(), excerpt(word));
}

// The rest of a line that starts with "index". Nothing if it is damaged.
std::optional<SavedIndex> index_headed_by(Words words) try {
  const Moves moves = parse_moves(words.next());
  return SavedIndex{moves, static_cast<std::uint64_t>(words.integer("the budget"))};
} catch (const Error&) {
  return std::nullopt;
}

// They come after the line 'end', so that damage to them cannot cost the map. They have their own checksums.
void read_indexes(const MapFile& file) {
  Input& input = file.input;
  std::optional<std::string_view> line = input.next_filled_line();
  if (line && Words(*line).next() != "index") reject("the file goes on after the line 'end'");
  std::map<Moves, SavedIndex> indexes;
  for (SavedIndex* latest = nullptr; line; line = input.next_filled_line()) {
    if (file.indexes == nullptr) continue;
    if (Words words(*line); words.next() == "index") {
      const std::optional<SavedIndex> index = index_headed_by(words);
      latest = index ? &(indexes[index->moves] = *index) : nullptr;
    } else if (latest != nullptr) {
      append_hexadecimal(*line, latest->order);
    }
  }
  for (auto& [moves, index] : indexes) file.indexes->push_back(std::move(index));
}

// Without the line 'end', a file that was cut off inside its last number would pass.
void read_ending(const MapFile& file) {
  read_setting(file.input, "end").finish();
  read_indexes(file);
}

std::optional<WorldFrame> read_saved_frame(Input& input) {
  Words words = read_setting(input, "frame");
  if (words.rest() == "none") return std::nullopt;
  WorldFrame frame{
      words.number("the resolution"), {words.number("x"), words.number("y")}, words.number("the yaw")};
  words.finish();
  return frame;
}

std::vector<Arc> read_saved_arcs(Input& input, std::int64_t nodes) {
  const std::int64_t count = read_setting(input, "arcs").integer("the number of arcs");
  check_arc_count(count);
  std::vector<Arc> arcs;
  while (std::ssize(arcs) < count) {
    Words words(input.require_line("its last arc"));
    const auto read_node = [&] {
      const std::int64_t node = words.integer("a node");
      if (node < 0 || node >= nodes)
        reject("there is no node {}: arcs count them from 0 to {}", node, nodes - 1);
      return static_cast<NodeId>(node);
    };
    arcs.push_back({read_node(), read_node(), words.number("the weight")});
    words.finish();
    check_weight(arcs.back().weight);
  }
  return arcs;
}

// `what` is "nodes" or "arcs", of which there are `total`.
std::vector<std::uint32_t> read_removed(Input& input, std::string_view what, std::int64_t total) {
  Words heading = read_setting(input, "removed");
  heading.expect(what);
  const std::int64_t count = heading.integer("how many were removed");
  if (count < 0 || count > total) reject("{} of {} {} cannot have been removed", count, total, what);
  std::vector<std::uint32_t> numbers;
  while (std::ssize(numbers) < count) {
    Words words(input.require_line("the last of what was removed"));
    const std::int64_t number = words.integer("a number");
    words.finish();
    if (number < 0 || number >= total)
      reject("{} is not one of the {} {}, which count from 0", number, total, what);
    numbers.push_back(static_cast<std::uint32_t>(number));
  }
  return numbers;
}

bool declares_saved(std::string_view line, std::string_view kind) {
  Words words(line);
  return lower_case(words.next()) == "astar" && lower_case(words.rest()) == kind;
}

AnyMap read_saved_grid(const MapFile& file) {
  Input& input = file.input;
  read_setting(input, "astar").expect("grid");
  const Moves moves = parse_moves(read_setting(input, "moves").next());
  const std::optional<WorldFrame> frame = read_saved_frame(input);
  const std::size_t frame_line = input.line();
  Words size = read_setting(input, "cells");
  const std::int64_t width = size.integer("the width");
  const std::int64_t height = size.integer("the height");
  check_grid_size(width, height);
  const bool letters = read_choice(size, {"letters", "numbers"}) == "letters";

  CellRows rows(input, width);
  const LoadOptions digits_are_costs{.wall = "none"};
  Legend legend(input, rows, digits_are_costs);
  while (rows.height() < height) {
    const std::string_view line = input.require_line("its last row");
    if (letters) {
      legend.add_letters(line);
    } else {
      for (Words words(line); !words.rest().empty();) rows.add(words.number("a cost"));
    }
    rows.end_row();
  }
  Grid grid = rows.build(moves);
  const std::size_t last_row = input.line();
  input.blame(frame_line);
  if (frame) grid.set_frame(*frame);
  input.blame(last_row);
  for (OverlayReader overlay(grid); overlay.read(input.require_line("the line 'end'"));) input.count_cells(1);
  read_indexes(file);
  return grid;
}

AnyMap read_saved_voxels(const MapFile& file) {
  Input& input = file.input;
  read_setting(input, "astar").expect("voxels");
  const Moves moves = parse_moves(read_setting(input, "moves").next());
  Words size = read_setting(input, "runs");
  const Extent extent{size.integer("the width"), size.integer("the height"), size.integer("the depth")};
  VoxelGrid voxels = VoxelGrid::painted(extent, moves, [&](const auto& set) {
    for (std::size_t first = 0, count = 0; first < extent.count(); first += count) {
      Words run(input.require_line("its last run of voxels"));
      count = run.integer("the length of a run");
      const double cost = run.number("a cost");
      run.finish();
      if (count == 0 || count > extent.count() - first)
        reject("a run must have from 1 to the {} voxels that are left", extent.count() - first);
      input.count_cells(1);
      for (std::size_t i = 0; i < count && cost != 1; ++i) set(first + i, cost);
    }
  });
  read_ending(file);
  return voxels;
}

AnyMap with_saved_plan(Input& input, Graph graph) {
  if (!trim(input.peek(64).substr(0, 64)).starts_with("streets")) return graph;
  const std::int64_t size = read_setting(input, "streets").integer("the number of bytes");
  std::string plan;
  while (std::ssize(plan) < size) {
    const std::string_view digits = input.require_line("the last of its streets");
    if (digits.find_first_not_of("0123456789abcdef") != std::string_view::npos)
      reject("expected hexadecimal digits and found {}", excerpt(digits));
    append_hexadecimal(digits, plan);
    SizeWatch::note(plan.size());
  }
  return Streets(std::move(graph), plan);
}

AnyMap read_saved_graph(const MapFile& file) {
  Input& input = file.input;
  read_setting(input, "astar").expect("graph");
  Words kind = read_setting(input, "coordinates");
  const std::string_view kind_name = read_choice(kind, {"none", "planar", "geographic"});
  const Coordinates coordinates =
      parse_coordinates(kind_name == "none" ? "" : kind_name).value_or(Coordinates::none);
  Words nodes = read_setting(input, "nodes");
  const std::int64_t count = nodes.integer("the number of nodes");
  check_node_limit(count);
  const bool named = read_choice(nodes, {"named", "numbered"}) == "named";
  const std::int64_t first = named ? 0 : nodes.integer("the first number");
  if (first < 0 || first > std::numeric_limits<std::uint32_t>::max())
    reject("{} cannot be the first number", first);

  NameList names;
  std::vector<Point> points;
  for (std::int64_t node = 0; node < count && (named || coordinates != Coordinates::none); ++node) {
    Words words(input.require_line("its last node"));
    if (named) {
      const std::string name = unquote_name(words.next());
      if (names.number_of(name) != node) reject("two nodes are called {}", excerpt(name));
    }
    if (coordinates != Coordinates::none) {
      points.push_back({words.number("x"), words.number("y")});
      check_point(points.back(), coordinates);
    }
    words.finish();
  }
  NodeNames node_names =
      named ? NodeNames::listed(names.take()) : NodeNames::numbered(count, static_cast<std::uint32_t>(first));
  const std::vector<Arc> arcs = read_saved_arcs(input, count);
  Graph graph(std::move(node_names), arcs, coordinates, std::move(points));
  if (lower_case(trim(input.peek(64).substr(0, 64))).starts_with("removed")) {
    const std::vector<NodeId> removed_nodes = read_removed(input, "nodes", count);
    graph.remove(removed_nodes, read_removed(input, "arcs", std::ssize(arcs)));
  }
  AnyMap map = with_saved_plan(input, std::move(graph));
  read_ending(file);
  return map;
}

}  // namespace

const Format kSavedGrid = {
    .description = "an exported grid",
    .options = "moves",
    .is_declared_by = [](std::string_view line) { return declares_saved(line, "grid"); },
    .read = read_saved_grid};

const Format kSavedVoxels = {
    .description = "an exported voxel grid",
    .options = "moves",
    .is_declared_by = [](std::string_view line) { return declares_saved(line, "voxels"); },
    .read = read_saved_voxels};

const Format kSavedGraph = {
    .description = "an exported graph",
    .is_declared_by = [](std::string_view line) { return declares_saved(line, "graph"); },
    .read = read_saved_graph};

}  // namespace astar::formats
