#include <filesystem>

#include "clients/cli/commands/commands.h"
#include "clients/cli/output/reports.h"
#include "clients/cli/service/choose.h"
#include "clients/cli/text/progress_bar.h"
#include "clients/cli/text/table.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

// A heuristic's name has neither a dot nor a slash.
std::shared_ptr<const Plugin> plugin_to_check(const std::string& operand, const PluginSet& loaded) {
  if (operand.find_first_of("./") == std::string::npos) return loaded.find(operand);
  return std::make_shared<const Plugin>(std::filesystem::absolute(operand).lexically_normal());
}

CheckReport run_check(const Arguments& arguments, const Map& map) {
  const PluginSet rivals = local_plugins(arguments);
  ProgressBar bar("checking");
  CheckOptions options = arguments.check;
  options.moves = arguments.options.moves;
  options.progress = [&](double fraction) { bar.show(fraction); };
  return check_plugin(plugin_to_check(arguments.file, rivals), rivals, map, options);
}

}  // namespace

int list_plugins(const Arguments& arguments) {
  Table table({{"heuristic"}, {"description"}});
  std::string json;
  for (const HeuristicInfo& heuristic : service_for(arguments).heuristics()) {
    table.add({heuristic.name, heuristic.description});
    json += heuristic.json;
  }
  print(arguments.format == Format::json ? json : table.render(Terminal::of(stdout)));
  // `plugin reload` goes to a daemon unasked, so people expect to find its work in this list.
  if (arguments.server.empty() && arguments.format != Format::json) {
    flush_output();
    complain("these are the command's own heuristics; --server ADDRESS lists a daemon's");
  }
  return kExitYes;
}

int reload_plugins(const Arguments& arguments) {
  const std::vector<PluginChange> changes = daemon_for(arguments).reload_plugins();
  if (changes.empty() && arguments.format != Format::json) print("no plugin has changed\n");
  int status = kExitYes;
  for (const auto& [failed, message, json] : changes) {
    if (failed) status = kExitNo;
    if (arguments.format == Format::json) {
      print(json);
    } else if (failed) {
      complain(message);
    } else {
      print(printable(message) + "\n");
    }
  }
  return status;
}

int check_plugin_file(const Arguments& arguments) {
  if (!arguments.server.empty() || arguments.map.starts_with('@')) {
    reject("`plugin check` uses no daemon, and needs a map file; `astar map export` saves one");
  }
  const AnyMap map = read_map(arguments.map, arguments.loading);
  const CheckReport report = run_check(arguments, map);
  print(arguments.format == Format::json ? check_json(report, map)
                                         : check_text(report, map, Terminal::of(stdout)));
  return report.passed() ? kExitYes : kExitNo;
}

}  // namespace astar::cli
