// Planning for fleets, and checking plans. See astard/fleet.py for the rows that describe agents.
#include "arguments.h"

namespace astard {
namespace {

std::vector<astar_agent> agents_of(const nb::tuple& rows, Arguments& in) {
  std::vector<astar_agent> agents;
  for (const nb::handle row : rows) {
    astar_agent& it =
        agents.emplace_back(astar_agent{.start = in.place(row[0]), .has_goal = !row[1].is_none()});
    if (it.has_goal) it.goal = in.place(row[1]);
    if (nb::bytes nodes; nb::try_cast(row[2], nodes)) {
      it.path = static_cast<const astar_node*>(nodes.data());
      it.path_length = nodes.size() / sizeof(astar_node);
    } else {
      const auto places = in.places(row[2]);
      it.path_places = places.data();
      it.path_length = places.size();
    }
  }
  return agents;
}

nb::object to_plan(const astar_fleet_plan& it, nb::handle reader) {
  std::vector<astar_node> nodes;
  for (const astar_fleet_path& path : std::span(it.paths, it.path_count))
    nodes.insert(nodes.end(), path.nodes, path.nodes + path.length);
  const std::span order(it.order, it.order_count);
  const auto passed = column<astar_node>(order, &astar_passage::node);
  return call(nb::module_::import_("astard.fleet").attr("FleetPlan"), astar_outcome_name(it.outcome), it.cost,
              it.optimal, it.lower_bound, it.makespan, decoded(it.reason),
              list_of(it.agent_count, [&](std::size_t i) { return it.agents[i]; }), it.iterations,
              it.revision, it.first_micros, it.micros,
              list_of(it.path_count, [&](std::size_t i) { return it.paths[i].length; }),
              packed(nodes.data(), nodes.size()), reader,
              nb::make_tuple(packed(passed.data(), passed.size()),
                             column<std::uint32_t>(order, &astar_passage::agent),
                             column<std::uint32_t>(order, &astar_passage::step)));
}

struct Listener {
  nb::handle function, reader;
};

int tell_of_plan(void* user, const astar_fleet_plan* plan) {
  const Listener& it = *static_cast<Listener*>(user);
  bool stops = false;
  const int failed =
      respond([&] { stops = static_cast<bool>(nb::bool_(call(it.function, to_plan(*plan, it.reader)))); });
  return failed != 0 || stops ? 1 : 0;
}

nb::object plan_fleet(const Solver& solver, const Map& map, nb::handle reader, const nb::tuple& rows,
                      const nb::dict& given, const nb::dict& settings) {
  Arguments in(reader);
  const std::vector<astar_agent> agents = agents_of(rows, in);
  const astar_options options = in.options(given);
  astar_fleet_options it = astar_default_fleet_options();
  Listener listener = {{}, reader};
  it.on_plan_user = &listener;
  in.fill(settings, [&](auto field) {
    field("seconds", it.seconds);
    field("iterations", it.iterations);
    field("seed", it.seed);
    field("elapsed", it.elapsed);
    field("order", it.order);
    field("on_plan", [&](nb::handle function) { listener.function = function, it.on_plan = tell_of_plan; });
  });
  return to_plan(*make<astar_fleet_plan>(astar_plan_fleet, solver.handle.get(), map.handle.get(),
                                         agents.data(), agents.size(), &options, &it),
                 reader);
}

nb::tuple check_fleet(const Map& map, nb::handle reader, const nb::tuple& rows, const nb::dict& given) {
  Arguments in(reader);
  const std::vector<astar_agent> agents = agents_of(rows, in);
  const astar_options options = in.options(given);
  astar_flaw flaw;
  run(astar_check_fleet, map.handle.get(), agents.data(), agents.size(), &options, &flaw);
  return nb::make_tuple(decoded(flaw.reason),
                        list_of(flaw.agent_count, [&](std::size_t i) { return flaw.agents[i]; }), flaw.step);
}

}  // namespace

void bind_fleet(nb::module_& module) { module.def("plan_fleet", plan_fleet).def("check_fleet", check_fleet); }

}  // namespace astard
