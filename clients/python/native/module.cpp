// The extension astard._native. Options come as dicts, and nodes go back as packed ids.
#include "arguments.h"

namespace astard {
namespace {

nb::tuple new_solver(nb::handle plugins, const nb::dict& given) {
  Arguments in;
  const std::vector<const char*> paths = in.texts(plugins);
  astar_solver_options it = astar_default_solver_options();
  it.plugins = paths.data();
  it.plugin_count = paths.size();
  in.fill(given, [&](auto field) { field("max_bytes", it.max_bytes); });
  Solver solver{make<astar_solver>(astar_solver_new, &it)};
  const astar_solver_info& info = *astar_solver_describe(solver.handle.get());
  return nb::make_tuple(
      std::move(solver),
      list_of(info.heuristic_count, [&](std::size_t i) { return decoded(info.heuristics[i]); }),
      list_of(info.warning_count, [&](std::size_t i) { return decoded(info.warnings[i]); }));
}

}  // namespace
}  // namespace astard

NB_MODULE(_native, module) {
  using namespace astard;
  nb::set_leak_warnings(false);  // a program may exit with maps alive
  const auto imported = [](const char* name) { return nb::module_::import_(name).release(); };
  package = {imported("astard.errors"), imported("astard.options"), imported("astard.results")};
  module.attr("version") = astar_version();
  nb::class_<Solver>(module, "Solver");  // NOLINT(bugprone-unused-raii): making it registers the class
  module.def("new_solver", new_solver);
  bind_fleet(module);
  bind_maps(module);
  bind_queries(module);
}
