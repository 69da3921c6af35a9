// Making maps, reading them back and preparing them.
#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <string>

#include "arguments.h"

namespace astard {
namespace {

template <class Cell, int Dimensions, auto Make>
Map new_grid(const Array<const Cell, Dimensions>& cells, const nb::dict& given) {
  Arguments in;
  astar_grid_options it = astar_default_grid_options();
  in.fill(given, [&](auto field) {
    field("moves", it.moves);
    field("resolution", it.resolution);
    field("origin", it.origin);
    field("yaw", it.yaw);
    field("overlay", it.overlay);
  });
  if constexpr (Dimensions == 2) {
    return {make<astar_map>(Make, cells.shape(1), cells.shape(0), cells.data(), &it)};
  } else {
    return {make<astar_map>(Make, cells.shape(2), cells.shape(1), cells.shape(0), cells.data(), &it)};
  }
}

Map new_graph(std::size_t node_count, const Array<const astar_node>& tails,
              const Array<const astar_node>& heads, const Array<const double>& weights,
              const nb::dict& given) {
  if (tails.size() != weights.size() || heads.size() != weights.size()) throw nb::value_error("uneven arcs");
  std::vector<astar_arc> arcs(weights.size());
  for (std::size_t i = 0; i < arcs.size(); ++i)
    arcs[i] = {tails.data()[i], heads.data()[i], weights.data()[i]};
  Arguments in;
  std::vector<const char*> names;
  Array<const double, 2> points;
  astar_graph_options it = astar_default_graph_options();
  in.fill(given, [&](auto field) {
    field("names", [&](nb::handle value) {
      names = in.texts(value);
      if (names.size() != node_count) misfit("names", value, "there must be one for each node");
      it.names = names.data();
    });
    field("xy", [&](nb::handle value) {
      points = nb::cast<Array<const double, 2>>(value);
      if (points.size() != 2 * node_count) misfit("positions", value, "each node needs an x and a y");
      it.points = reinterpret_cast<const astar_point*>(points.data());
    });
    field("first_number", it.first_number);
    field("geographic", it.geographic);
    field("street_plan", [&](nb::handle value) {
      const auto plan = nb::cast<nb::bytes>(value);
      it.street_plan = plan.data();
      it.street_plan_bytes = plan.size();
    });
  });
  return {make<astar_map>(astar_map_from_arcs, node_count, arcs.data(), arcs.size(), &it)};
}

// `source` is a path, or a file's content as bytes.
Map load(nb::handle source, const nb::dict& given) {
  Arguments in;
  astar_load_options it = astar_default_load_options();
  in.fill(given, [&](auto field) {
    field("moves", it.moves);
    field("nodes", it.nodes);
    field("coordinates", it.coordinates);
    field("cost_column", it.cost_column);
    field("wall", it.wall);
    field("terrain", it.terrain);
    field("undirected", it.undirected);
    field("format", it.format);
    field("columns", it.columns);
    field("unknown", it.unknown);
    field("letters", it.letters);
    field("links", it.links);
    field("layer", it.layer);
    field("profile", it.profile);
    field("metric", it.metric);
  });
  if (nb::bytes content; nb::try_cast(source, content)) {
    return {make<astar_map>(astar_map_parse, content.data(), content.size(), &it)};
  }
  return {make<astar_map>(astar_map_load, in.text(source), &it)};
}

// Numbers nodes by their text, in a dict. Edges mostly name again what those near them did, so the latest
// objects are remembered by address, which saves the dict's cache misses.
class Numbering {
 public:
  Numbering(nb::dict numbers, std::size_t edges)
      : numbers_(std::move(numbers)), recent_(std::bit_ceil(std::min<std::size_t>(edges, 4096))) {}

  astar_node of(nb::handle node) {
    auto& [object, number] =
        recent_[(reinterpret_cast<std::uintptr_t>(node.ptr()) / 32) & (recent_.size() - 1)];
    if (object.is(node)) return number;
    const nb::str name(node);
    const nb::object known = numbers_.get(name, nb::handle());
    number = known ? nb::cast<astar_node>(known) : numbers_.size();
    if (!known) numbers_[name] = number;
    object = nb::borrow(node);
    return number;
  }

 private:
  nb::dict numbers_;
  std::vector<std::pair<nb::object, astar_node>> recent_;
};

nb::tuple columns_of(std::span<const astar_arc> arcs) {
  return nb::make_tuple(column<astar_node>(arcs, &astar_arc::tail),
                        column<astar_node>(arcs, &astar_arc::head), column<double>(arcs, &astar_arc::weight));
}

nb::tuple number_edges(const nb::tuple& edges, const nb::dict& numbers) {
  Numbering numbering(numbers, edges.size());
  std::vector<astar_arc> arcs;
  arcs.reserve(edges.size());
  for (const nb::handle edge : edges) {
    const bool is_sequence = PySequence_Check(edge.ptr()) != 0 || nb::isinstance<nb::iterable>(edge);
    const nb::tuple parts = is_sequence ? nb::tuple(edge) : nb::tuple();
    if (parts.size() != 3) misfit("an edge", edge, "it must be (tail, head, weight)");
    arcs.push_back({numbering.of(parts[0]), numbering.of(parts[1]),
                    static_cast<double>(nb::float_(nb::handle(parts[2])))});
  }
  return columns_of(arcs);
}

astar_map_info describe(const Map& map) {
  astar_map_info info{sizeof info};
  run(astar_map_describe, map.handle.get(), &info);
  return info;
}

nb::object info(const Map& map) {
  const astar_map_info it = describe(map);
  return call(package.results.attr("MapInfo"), it.revision, it.width, it.height, it.node_count, it.arc_count,
              it.moves, it.index_bytes, it.resolution, nb::make_tuple(it.origin.x, it.origin.y), it.yaw,
              it.removed_node_count, it.removed_arc_count, it.depth, it.way_count, it.restriction_count,
              it.restrictions_left_out, it.credit);
}

nb::tuple node_traits(const Map& map) {
  const astar_map_info it = describe(map);
  const nb::object first_number = it.first_number == ASTAR_NONE ? nb::none() : nb::cast(it.first_number);
  return nb::make_tuple(it.width != 0, first_number, it.has_positions, it.geographic);
}

nb::tuple arcs(const Map& map) {
  std::vector<astar_arc> all(describe(map).arc_count);
  run(astar_map_arcs, map.handle.get(), all.data(), all.size());
  return columns_of(all);
}

std::span<const astar_node> unpacked(const nb::bytes& nodes) {
  return {static_cast<const astar_node*>(nodes.data()), nodes.size() / sizeof(astar_node)};
}

nb::bytearray positions(const Map& map, const nb::bytes& packed_nodes) {
  const auto nodes = unpacked(packed_nodes);
  nb::bytearray points(nullptr, nodes.size() * sizeof(astar_point));
  run(astar_map_positions, map.handle.get(), nodes.data(), nodes.size(),
      static_cast<astar_point*>(points.data()));
  return points;
}

nb::list names(const Map& map, const nb::bytes& packed_nodes) {
  const auto nodes = unpacked(packed_nodes);
  std::string name(64, '\0');
  return list_of(nodes.size(), [&](std::size_t i) {
    std::size_t length = 0;
    for (astar_error error;; name.resize(length + 1)) {
      check(astar_map_node_name(map.handle.get(), nodes[i], name.data(), name.size(), &length, &error),
            error);
      if (length < name.size()) return decoded({name.data(), length}, "surrogateescape");
    }
  });
}

// Calls a function that writes text as snprintf would.
template <class Function, class... Values>
nb::bytes written_by(Function function, Values... values) {
  std::string text;
  for (std::size_t length = 0;; text.resize(length)) {
    run(function, values..., text.data(), text.size() + 1, &length);
    if (length <= text.size()) return nb::bytes(text.data(), length);
  }
}

nb::bytes overlay(const Map& map) { return written_by(astar_map_overlay, map.handle.get()); }

nb::bytes geojson(const nb::bytes& line) {
  return written_by(astar_line_geojson, static_cast<const astar_point*>(line.data()),
                    line.size() / sizeof(astar_point));
}

nb::bytearray street_plan(const Map& map) {
  nb::bytearray plan(nullptr, describe(map).street_plan_bytes);
  run(astar_map_street_plan, map.handle.get(), plan.data(), plan.size());
  return plan;
}

nb::list numbers_as_text(std::uint64_t first_number, const nb::bytes& packed_nodes) {
  const auto nodes = unpacked(packed_nodes);
  return list_of(nodes.size(), [&](std::size_t i) {
    std::array<char, 20> text{};
    return decoded(
        {text.data(), std::to_chars(text.data(), text.data() + text.size(), first_number + nodes[i]).ptr});
  });
}

void prepare(Map& map, const nb::dict& given) {
  Arguments in;
  astar_prepare_options it = astar_default_prepare_options();
  it.progress = report_progress;
  in.fill(given, [&](auto field) {
    field("moves", it.moves);
    field("threads", it.threads);
    field("max_bytes", it.max_bytes);
    field("progress", [&](nb::handle function) { it.progress_user = function.ptr(); });
  });
  run(astar_map_prepare, map.handle.get(), &it);
}

}  // namespace

void bind_maps(nb::module_& module) {
  nb::class_<Map> maps(module, "Map");
  bind_edits(maps);
  maps.def("info", info)
      .def("node_traits", node_traits)
      .def("copy_costs",
           [](const Map& map, const Array<double, 2>& costs) {
             run(astar_map_costs, map.handle.get(), costs.data(), costs.size());
           })
      .def("copy_removed",
           [](const Map& map, const Array<astar_node>& nodes, const Array<std::uint32_t>& arcs) {
             run(astar_map_removed, map.handle.get(), nodes.data(), nodes.size(), arcs.data(), arcs.size());
           })
      .def("overlay", overlay)
      .def("street_plan", street_plan)
      .def("arcs", arcs)
      .def("positions", positions)
      .def("names", names)
      .def("save", [](const Map& map,
                      nb::handle path) { run(astar_map_save, map.handle.get(), Arguments().text(path)); })
      .def("prepare", prepare);
  module.def("from_walls", new_grid<std::uint8_t, 2, astar_map_from_walls>)
      .def("from_walls", new_grid<std::uint8_t, 3, astar_map_from_voxel_walls>)
      .def("from_costs", new_grid<double, 2, astar_map_from_costs>)
      .def("from_costs", new_grid<double, 3, astar_map_from_voxel_costs>)
      .def("from_arcs", new_graph)
      .def("load", load)
      .def("geojson", geojson)
      .def("number_edges", number_edges)
      .def("numbers_as_text", numbers_as_text);
}

}  // namespace astard
