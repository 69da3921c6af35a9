// Changing maps.
#include <array>

#include "arguments.h"

namespace astard {
namespace {

// Reads a corner, and perhaps as many sides.
template <std::size_t Count>
bool read_area(const nb::tuple& numbers, const std::array<std::int32_t*, Count>& fields) {
  if (numbers.size() != Count && numbers.size() != Count / 2) return false;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (!read_number(numbers[i], *fields.at(i))) return false;
  }
  return true;
}

// An edit's changes of cells and of voxels, which Python gives alike.
struct Areas {
  void add_cells(const nb::dict& changes) {
    for (const auto [area, cost] : changes) {
      if (PySequence_Check(area.ptr()) == 0 || !add(nb::tuple(area), cost))
        raise(call(package.options.attr("cell_misfit"), area, cost));
    }
  }

  bool add(const nb::tuple& area, nb::handle cost) {
    if (area.size() % 3 != 0) {
      auto& it = cells.emplace_back(astar_cell_change{.width = 1, .height = 1});
      return read_area(area, std::array{&it.x, &it.y, &it.width, &it.height}) && read_number(cost, it.cost);
    }
    auto& it = voxels.emplace_back(astar_voxel_change{.width = 1, .height = 1, .depth = 1});
    return read_area(area, std::array{&it.corner.x, &it.corner.y, &it.corner.z, &it.width, &it.height,
                                      &it.depth}) &&
           read_number(cost, it.cost);
  }

  void add_patches(nb::handle given);

  std::vector<astar_patch> patches;
  std::vector<astar_cell_change> cells;
  std::vector<astar_voxel_change> voxels;
};

std::vector<astar_arc_change> arc_changes(Arguments& in, const nb::dict& arcs) {
  std::vector<astar_arc_change> read;
  read.reserve(arcs.size());
  for (const auto [arc, weight] : arcs) {
    astar_arc_change& change = read.emplace_back(astar_arc_change{.arc = ASTAR_NONE});
    const bool by_ends = PySequence_Check(arc.ptr()) != 0 && in.ends_of(arc).size() == 2;
    if (by_ends) {
      change.tail = in.place(arc[0]);
      change.head = in.place(arc[1]);
    }
    if (!(by_ends || read_number(arc, change.arc)) || !read_number(weight, change.weight)) {
      misfit("a change of arcs", nb::make_tuple(arc, weight), "give an arc's number or ends, and a weight");
    }
  }
  return read;
}

// One of an edit's lists, which sets its two fields of the struct.
template <class Item>
class List {
 public:
  List(const Item*& first, std::size_t& count) : first_(first), count_(count) {}

  void set(std::vector<Item> items) {
    items_ = std::move(items);
    first_ = items_.data();
    count_ = items_.size();
  }
  // A function that sets it from a Python list, each of whose items `read` converts.
  template <class Read>
  auto each(Read read) {
    return [this, read](nb::handle values) {
      std::vector<Item> items;
      for (const nb::handle value : values) items.push_back(read(value));
      set(std::move(items));
    };
  }

 private:
  const Item*& first_;
  std::size_t& count_;
  std::vector<Item> items_;
};

// It is never a converted copy, so it lasts as long as `array` does.
template <class Number, int Dimensions = 1>
Array<const Number, Dimensions> view(nb::handle array) {
  return nb::cast<Array<const Number, Dimensions>>(array, false);
}

void Areas::add_patches(nb::handle given) {
  for (const nb::handle patch : given) {
    const auto at = [&](int axis) { return nb::cast<std::int32_t>(patch[0][axis]); };
    const auto side = [](const auto& costs, int axis) {
      return static_cast<std::int32_t>(costs.shape(axis));
    };
    if (nb::len(nb::object(patch[0])) == 2) {
      const auto costs = view<double, 2>(patch[1]);
      patches.push_back({at(0), at(1), side(costs, 1), side(costs, 0), costs.data()});
    } else {
      const auto costs = view<double, 3>(patch[1]);
      voxels.push_back(
          {{at(0), at(1), at(2)}, side(costs, 2), side(costs, 1), side(costs, 0), 0, costs.data()});
    }
  }
}

// `given` is an Edit of astard/_edits.py, which has checked the types of all but its cells and arcs.
nb::tuple edit(Map& map, nb::handle reader, const nb::dict& given) {
  Arguments in(reader);
  std::uint32_t first_added_arc = 0;
  astar_edit it = {.size = sizeof it, .first_added_arc = &first_added_arc};
  List patches(it.patches, it.patch_count);
  List cells(it.cells, it.cell_count);
  List voxels(it.voxels, it.voxel_count);
  Areas areas;
  List arcs(it.arcs, it.arc_count);
  List remove_arcs(it.remove_arcs, it.remove_arc_count);
  List remove_nodes(it.remove_nodes, it.remove_node_count);
  List add_nodes(it.add_nodes, it.add_node_count);
  List add_arcs(it.add_arcs, it.add_arc_count);
  List classes(it.classes, it.class_count);
  List one_way(it.one_way, it.one_way_count);
  List links(it.links, it.link_count);
  List speeds(it.speeds, it.speed_count);
  const auto read_speed = [](nb::handle speed) {
    const auto id = [&](int at) { return nb::cast<std::int64_t>(speed[at]); };
    return astar_speed_change{id(0), id(1), id(2), nb::cast<double>(speed[3])};
  };
  const auto read_area = [&](nb::handle area) {
    const auto side = [&](int at) { return nb::cast<std::int32_t>(area[at]); };
    return astar_named_area{side(0), side(1), side(2), side(3), in.text(area[4])};
  };
  const auto read_choice = [&](nb::handle arc) {
    return nb::isinstance<nb::tuple>(arc) ? astar_arc_choice{ASTAR_NONE, in.place(arc[0]), in.place(arc[1])}
                                          : astar_arc_choice{nb::cast<std::uint32_t>(arc)};
  };
  const auto read_node = [&](nb::handle node) {
    const nb::object point = node[1];
    if (point.is_none()) return astar_new_node{in.place(node[0])};
    return astar_new_node{in.place(node[0]), {nb::cast<double>(point[0]), nb::cast<double>(point[1])}, true};
  };
  const auto read_arc = [&](nb::handle arc) {
    return astar_new_arc{in.place(arc[0]), in.place(arc[1]), nb::cast<double>(arc[2])};
  };
  in.fill(given, [&](auto field) {
    field("patches", [&](nb::handle given) { areas.add_patches(given); });
    field("cells", [&](nb::handle changes) { areas.add_cells(nb::cast<nb::dict>(changes)); });
    field("arcs", [&](nb::handle changes) { arcs.set(arc_changes(in, nb::cast<nb::dict>(changes))); });
    field("all_weights", [&](nb::handle array) {
      const auto weights = view<double>(array);
      it.all_weights = weights.data();
      it.all_weight_count = weights.size();
    });
    field("weights", [&](nb::handle columns) {
      const auto ids = view<std::uint32_t>(columns[0]);
      it.arc_ids = ids.data();
      it.arc_weights = view<double>(columns[1]).data();
      it.arc_id_count = ids.size();
    });
    field("remove_arcs", remove_arcs.each(read_choice));
    field("remove_nodes", remove_nodes.each([&](nb::handle node) { return in.place(node); }));
    field("add_nodes", add_nodes.each(read_node));
    field("add_arcs", add_arcs.each(read_arc));
    field("classes", classes.each(read_area));
    field("one_way", one_way.each(read_area));
    field("links", links.each(read_arc));
    field("speeds", speeds.each(read_speed));
    field("skip_unknown_streets", it.skip_unknown_streets);
    field("expected_revision", it.expected_revision);
  });
  patches.set(std::move(areas.patches));
  cells.set(std::move(areas.cells));
  voxels.set(std::move(areas.voxels));
  std::uint64_t revision = 0;
  run(astar_map_edit, map.handle.get(), &it, &revision);
  return nb::make_tuple(revision, first_added_arc);
}

// By number, as a downloaded graph lists them.
void remove(Map& map, const Array<const astar_node>& nodes, const Array<const std::uint32_t>& arcs) {
  std::vector<astar_place> places;
  for (const astar_node node : std::span(nodes.data(), nodes.size())) places.push_back(astar_at_node(node));
  std::vector<astar_arc_choice> choices;
  for (const std::uint32_t arc : std::span(arcs.data(), arcs.size())) choices.push_back({arc});
  const astar_edit it = {.size = sizeof it,
                         .remove_arcs = choices.data(),
                         .remove_arc_count = choices.size(),
                         .remove_nodes = places.data(),
                         .remove_node_count = places.size()};
  run(astar_map_edit, map.handle.get(), &it, nullptr);
}

}  // namespace

void bind_edits(nb::class_<Map>& map) { map.def("edit", edit).def("remove", remove); }

}  // namespace astard
