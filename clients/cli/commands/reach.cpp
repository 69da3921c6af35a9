#include <fmt/format.h>

#include "clients/cli/commands/commands.h"
#include "clients/cli/draw/picture.h"
#include "clients/cli/draw/terminal_map.h"
#include "clients/cli/output/geojson.h"
#include "clients/cli/output/notation.h"
#include "clients/cli/text/numbers.h"
#include "clients/cli/text/quote.h"
#include "clients/cli/text/table.h"

namespace astar::cli {
namespace {

// Cheapest first.
struct Field {
  std::vector<NodeId> nodes;
  std::vector<double> costs;
  std::uint64_t revision = 0;
};

Scene scene_of(const Field& field) {
  Scene scene = {.expanded = field.nodes};
  if (!field.nodes.empty()) scene.starts = {field.nodes.front()};
  return scene;
}

// A field can have millions of nodes, so its text is printed in pieces. `append` adds one entry.
template <class Append>
void print_entries(const Field& field, std::string_view separator, Append append) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  std::string piece;
  for (std::size_t at = 0; at < field.nodes.size(); ++at) {
    if (at > 0) piece += separator;
    append(piece, field.nodes[at], field.costs[at]);
    if (piece.size() < kPieceBytes) continue;
    print(piece);
    piece.clear();
  }
  print(piece);
}

void print_field_json(const Field& field, const Notation& notation) {
  print(fmt::format(R"({{"count": {}{}, "nodes": [)", field.nodes.size(),
                    revision_field(notation.map(), field.revision)));
  print_entries(field, ",", [&](std::string& out, NodeId node, double) { notation.append_json(out, node); });
  print(R"(], "costs": [)");
  print_entries(field, ",", [](std::string& out, NodeId, double cost) { append_number(out, cost); });
  print("]}\n");
}

void print_field_csv(const Field& field, const Notation& notation) {
  print(notation.has_names() ? "node,cost\n" : "x,y,cost\n");
  print_entries(field, "", [&](std::string& out, NodeId node, double cost) {
    out += notation.has_names() ? csv_field(notation.text(node)) : notation.text(node);
    out.append(1, ',').append(exact_number(cost)).append(1, '\n');
  });
}

void print_field_geojson(const Field& field, const Notation& notation) {
  print(R"({"type": "FeatureCollection", "features": [)");
  print_entries(field, ",", [&](std::string& out, NodeId node, double cost) {
    out += fmt::format(
        "\n"
        R"({{"type": "Feature", "properties": {{"node": {}, "cost": {}}}, )",
        json_string(notation.text(node)), cost);
    append_geojson(out += R"("geometry": )", notation.map().position_of(node));
    out += '}';
  });
  print("\n]}\n");
}

void print_field_text(const Field& field, const Arguments& arguments, const Notation& notation) {
  const Terminal terminal = Terminal::of(stdout);
  OpenMap& map = notation.map();
  if (field.nodes.empty()) {
    print(terminal.paint(Tone::bad, "Nothing reached") + ": the start is blocked\n");
    return;
  }
  if (!arguments.quiet && map.is_quick_to_draw()) {
    print_scene(map.content(), scene_of(field));
  } else if (!arguments.quiet && !map.has_positions()) {
    Table table({{"node"}, {"cost", Align::right}});
    for (std::size_t at = 0; at < field.nodes.size(); ++at)
      table.add({notation.text(field.nodes[at]), rounded(field.costs[at])});
    print(table.render(terminal) + '\n');
  }
  print(fmt::format(
      "{}: {} from {}; the farthest is {}, at cost {}{}{}\n", terminal.paint(Tone::good, "Reached"),
      terminal.paint(Tone::strong, counted(field.nodes.size(), notation.has_names() ? "node" : "cell")),
      printable(notation.text(field.nodes.front())), printable(notation.text(field.nodes.back())),
      rounded(field.costs.back()), notation.in_metres() ? " m" : "",
      map.is_kept() ? fmt::format(" (revision {})", field.revision) : ""));
}

}  // namespace

int reach(const Arguments& given) {
  Arguments arguments = given;
  OpenMap map = OpenMap::from(arguments);
  if (arguments.format == Format::geojson) check_geojson_fits(map.shape().coordinates());
  Field field;
  field.revision = map.service().reach(map.info().name, arguments.starts.front(), arguments.options,
                                       [&](NodeId node, double cost) {
                                         field.nodes.push_back(map.checked(node));
                                         field.costs.push_back(cost);
                                       });
  if (!arguments.picture.empty()) write_picture(arguments.picture, map.content(), scene_of(field));

  const Notation notation(map, arguments.options.world);
  if (arguments.format == Format::json) {
    print_field_json(field, notation);
  } else if (arguments.format == Format::csv) {
    print_field_csv(field, notation);
  } else if (arguments.format == Format::geojson) {
    print_field_geojson(field, notation);
  } else {
    print_field_text(field, arguments, notation);
  }
  return field.nodes.empty() ? kExitNo : kExitYes;
}

}  // namespace astar::cli
