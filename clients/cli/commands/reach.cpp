#include <fmt/format.h>

#include "clients/cli/commands/commands.h"
#include "clients/cli/draw/picture.h"
#include "clients/cli/draw/terminal_map.h"
#include "clients/cli/output/notation.h"
#include "clients/cli/text/numbers.h"
#include "clients/cli/text/quote.h"
#include "clients/cli/text/table.h"
#include "json/answers.h"

namespace astar::cli {
namespace {

Scene scene_of(const DistanceField& field) {
  Scene scene = {.expanded = field.nodes};
  if (!field.nodes.empty()) scene.starts = {field.nodes.front()};
  return scene;
}

void write_csv(LongText& out, const Notation& notation, const DistanceField& field) {
  out.text += notation.has_names() ? "node,cost\n" : "x,y,cost\n";
  for (std::size_t at = 0; at < field.nodes.size(); ++at) {
    const std::string node = notation.text(field.nodes[at]);
    out.text += notation.has_names() ? csv_field(node) : node;
    append_number(out.text += ',', field.costs[at]);
    out.text += '\n';
    out.send_if_full();
  }
}

void print_field_text(const DistanceField& field, const Arguments& arguments, const Notation& notation) {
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
  DistanceField field;
  field.revision = map.service().reach(map.info().name, arguments.starts.front(), arguments.options,
                                       [&](NodeId node, double cost) {
                                         field.nodes.push_back(map.checked(node));
                                         field.costs.push_back(cost);
                                       });
  if (!arguments.picture.empty()) write_picture(arguments.picture, map.content(), scene_of(field));

  const Notation notation(map, arguments.options.world);
  LongText out = {print};
  if (arguments.format == Format::json) {
    write_json(out, notation, field);
  } else if (arguments.format == Format::csv) {
    write_csv(out, notation, field);
  } else if (arguments.format == Format::geojson) {
    write_geojson(out, notation, field);
  } else {
    print_field_text(field, arguments, notation);
  }
  out.flush();
  return field.nodes.empty() ? kExitNo : kExitYes;
}

}  // namespace astar::cli
