#include <fmt/format.h>

#include <algorithm>

#include "clients/cli/commands/commands.h"
#include "clients/cli/draw/picture.h"
#include "clients/cli/draw/terminal_map.h"
#include "clients/cli/output/array_file.h"
#include "clients/cli/output/notation.h"
#include "clients/cli/text/numbers.h"
#include "clients/cli/text/quote.h"
#include "clients/cli/text/table.h"
#include "json/answers.h"
#include "json/geojson.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

std::vector<NodeId> ends_of(const DistanceField& field) {
  std::vector<NodeId> ends;
  for (std::size_t at = 0; at < field.nodes.size() && field.costs[at] == 0; ++at) {
    if (field.steps.empty() ? at == 0 : !field.next(at)) ends.push_back(field.nodes[at]);
  }
  return ends;
}

Scene scene_of(const DistanceField& field) {
  Scene scene = {.expanded = field.nodes};
  (field.leads_to_goals() ? scene.goals : scene.starts) = ends_of(field);
  return scene;
}

void write_csv(LongText& out, const Notation& notation, const DistanceField& field) {
  const auto add_node = [&](NodeId node) {
    out.text += notation.has_names() ? csv_field(notation.text(node)) : notation.text(node);
  };
  std::vector<std::string_view> axes = {"x", "y"};
  if (notation.map().shape().has_depth()) axes.emplace_back("z");
  const std::string node_columns = notation.has_names() ? "node" : fmt::format("{}", fmt::join(axes, ","));
  out.text += node_columns + ",cost";
  if (!field.sources.empty()) out.text += fmt::format(",{}", field.name_of_source());
  if (field.leads_to_goals())
    out.text += notation.has_names() ? ",next" : fmt::format(",next_{}", fmt::join(axes, ",next_"));
  out.text += '\n';
  for (std::size_t at = 0; at < field.nodes.size(); ++at) {
    add_node(field.nodes[at]);
    append_number(out.text += ',', field.costs[at]);
    if (!field.sources.empty()) out.text += fmt::format(",{}", field.sources[at]);
    if (field.leads_to_goals()) {
      const std::optional<NodeId> next = field.next(at);
      out.text.append(next || notation.has_names() ? 1 : axes.size(), ',');
      if (next) add_node(*next);
    }
    out.text += '\n';
    out.send_if_full();
  }
}

void print_nothing_reached(const FieldCall& call) {
  const char* end = call.direction == Direction::to ? "goal" : "start";
  print(fmt::format("{}: {} {} is blocked\n", Terminal::of(stdout).paint(Tone::bad, "Nothing reached"),
                    call.ends.size() > 1 ? "every" : "the", end));
}

// `extent` follows the count of nodes.
void print_summary(std::size_t count, std::string_view extent, double farthest, std::uint64_t revision,
                   const Notation& notation) {
  const Terminal terminal = Terminal::of(stdout);
  print(fmt::format("{}: {}{} at cost {}{}{}\n", terminal.paint(Tone::good, "Reached"),
                    terminal.paint(Tone::strong, counted(count, notation.has_names() ? "node" : "cell")),
                    printable(extent), rounded(farthest), notation.cost_unit(),
                    notation.map().is_kept() ? fmt::format(" (revision {})", revision) : ""));
}

void print_table(const DistanceField& field, const Notation& notation) {
  const bool has_next = field.leads_to_goals();
  std::vector<Column> columns = {{"node"}, {"cost", Align::right}};
  if (!field.sources.empty()) columns.push_back({has_next ? "next" : "source"});
  Table table(columns);
  for (std::size_t at = 0; at < field.nodes.size(); ++at) {
    std::vector row = {notation.text(field.nodes[at]), rounded(field.costs[at])};
    if (const std::optional<NodeId> next = has_next ? field.next(at) : std::nullopt) {
      row.push_back(notation.text(*next));
    } else if (!field.sources.empty()) {
      row.push_back(has_next ? "-" : fmt::to_string(field.sources[at]));
    }
    table.add(row);
  }
  print(table.render(Terminal::of(stdout)) + '\n');
}

void print_field_text(const DistanceField& field, const Arguments& arguments, const Notation& notation) {
  OpenMap& map = notation.map();
  if (!arguments.quiet && map.is_quick_to_draw()) {
    print_scene(map.content(), scene_of(field));
  } else if (!arguments.quiet && !map.has_positions() && notation.has_names()) {
    print_table(field, notation);
  }
  const std::vector<NodeId> ends = ends_of(field);
  const std::string named = ends.size() > 1 ? counted(ends.size(), field.leads_to_goals() ? "goal" : "start")
                                            : notation.text(field.nodes.front());
  print_summary(field.nodes.size(),
                fmt::format(" {} {}; the farthest is {},", field.leads_to_goals() ? "with a way to" : "from",
                            named, notation.text(field.nodes.back())),
                field.costs.back(), field.revision, notation);
}

// An end between two nodes has no name, and may have no node within the limit.
void print_area(const DistanceField& field, const Notation& notation) {
  const Terminal terminal = Terminal::of(stdout);
  std::string text = fmt::format("{}: {} and {} of street", terminal.paint(Tone::good, "Reached"),
                                 terminal.paint(Tone::strong, counted(field.nodes.size(), "node")),
                                 counted(field.stretches.size(), "length"));
  if (!field.nodes.empty()) {
    text += fmt::format("; the farthest node is {}, at cost {}", printable(notation.text(field.nodes.back())),
                        rounded(field.costs.back()));
  }
  if (notation.map().is_kept()) text += fmt::format(" (revision {})", field.revision);
  if (!notation.credit().empty()) text += '\n' + terminal.paint(Tone::faint, printable(notation.credit()));
  print(text + '\n');
}

// Returns whether anything was reached.
bool list_field(const Arguments& arguments, FieldCall call, const Notation& notation) {
  OpenMap& map = notation.map();
  call.steps = call.ends.size() > 1 || call.direction == Direction::to;
  const DistanceField field = map.service().reach(map.info().name, call);
  for (const NodeId node : field.nodes) map.checked(node);
  if (!arguments.picture.empty()) write_picture(arguments.picture, map.content(), scene_of(field));

  LongText out = {print};
  if (arguments.format == Format::json) {
    write_json(out, notation, field);
  } else if (arguments.format == Format::csv) {
    write_csv(out, notation, field);
  } else if (arguments.format == Format::geojson) {
    write_geojson(out, notation, field);
  } else if (!field.stretches.empty()) {
    if (!arguments.quiet && map.is_quick_to_draw()) print_scene(map.content(), scene_of(field));
    print_area(field, notation);
  } else if (field.nodes.empty()) {
    print_nothing_reached(call);
  } else {
    print_field_text(field, arguments, notation);
  }
  out.flush();
  return !field.nodes.empty() || !field.stretches.empty();
}

DistanceField save_field(const Arguments& arguments, FieldCall call, OpenMap& map) {
  call.dense = true;
  call.steps = !arguments.sources_file.empty() || !arguments.steps_file.empty();
  DistanceField field = map.service().reach(map.info().name, call);
  const auto save = [&](const std::string& path, const auto& items) {
    if (!path.empty()) save_array(path, {field.shape, std::span(items)}, map);
  };
  save(arguments.costs_file, field.costs);
  save(arguments.sources_file, field.sources);
  save(arguments.steps_file, field.steps);
  return field;
}

// Returns whether anything was reached.
bool sum_up_arrays(DistanceField field, const FieldCall& call, const Notation& notation) {
  std::erase(field.costs, kInfinity);
  if (field.costs.empty()) {
    print_nothing_reached(call);
    return false;
  }
  print_summary(field.costs.size(), "; the farthest is", std::ranges::max(field.costs), field.revision,
                notation);
  return true;
}

}  // namespace

int reach(const Arguments& given) {
  Arguments arguments = given;
  if (arguments.starts.empty() && arguments.goals.empty())
    reject("--from or --to is required; see `astar reach --help`");
  OpenMap map = OpenMap::from(arguments);
  if (arguments.format == Format::geojson) check_geojson_fits(map.content());
  const Notation notation(map, arguments.options.world);
  const FieldCall call = arguments.goals.empty()
                             ? FieldCall{arguments.starts, Direction::from, arguments.options}
                             : FieldCall{arguments.goals, Direction::to, arguments.options};
  if (!arguments.costs_file.empty() || !arguments.sources_file.empty() || !arguments.steps_file.empty()) {
    DistanceField field = save_field(arguments, call, map);
    // A list takes far longer than the arrays, so it is made only when asked for.
    if (arguments.format == Format::text && arguments.picture.empty())
      return sum_up_arrays(std::move(field), call, notation) ? kExitYes : kExitNo;
  }
  return list_field(arguments, call, notation) ? kExitYes : kExitNo;
}

}  // namespace astar::cli
