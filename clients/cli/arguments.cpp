#include "clients/cli/arguments.h"

#include <fmt/core.h>

#include <array>

#include "clients/cli/commands/commands.h"
#include "clients/cli/help.h"
#include "clients/cli/option_groups.h"
#include "clients/cli/output/array_file.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

using Command = int (*)(const Arguments&);

// Shows an option as its name and its operand, without CLI11's notes on counts and exclusions.
class PlainHelp : public CLI::Formatter {
 public:
  PlainHelp() {
    column_width(26);
    label("Positionals", "Operands");
    label("SUBCOMMAND", "COMMAND");
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_positional() || option->get_type_name().empty() ? "" : " " + option->get_type_name();
  }
};

CLI::App& add_command(CLI::App& parent, Arguments& arguments, const char* name, Command command,
                      const char* summary, const char* examples = "") {
  CLI::App& app = *parent.add_subcommand(name, summary)->group("Commands")->footer(examples);
  // The last command on the line wins, so `map` leaves it to `put`.
  app.preparse_callback([&arguments, command](std::size_t) { arguments.command = command; });
  return app;
}

void add_map_operand(CLI::App& app, Arguments& arguments) {
  app.add_option("MAP", arguments.map, "A map file, or @NAME for one that the daemon holds")->required();
  add_server(app, arguments);
}

void add_solve(CLI::App& program, Arguments& arguments) {
  CLI::App& app = add_command(program, arguments, "solve", solve, "Find a path", help::kSolve);
  add_places(app, "--from", arguments.starts,
             "The start: X,Y or a node's name; of several, the cheapest wins")
      ->required()
      ->take_all();
  add_places(app, "--to", arguments.goals, "The goal; of several, the cheapest wins")->required()->take_all();
  add_map_operand(app, arguments);
  add_plugin_folders(app, arguments);
  add_travel_options(app, arguments);
  add_search_options(app, arguments);
  add_output(app, arguments, {"arrows", "csv", "geojson"});
  app.add_flag("--paths", arguments.paths, "List every step")->group("Output");
  app.add_flag("-q,--quiet", arguments.quiet, "Draw no map")->group("Output");
  app.add_flag("--watch", arguments.watch, "Animate the search")->group("Output");
  add_picture(app, arguments);
  app.add_option("--trace", arguments.trace, "Save the search for the Posthoc viewer")
      ->type_name("FILE.trace.json")
      ->group("Output");
  add_loading_options(app, arguments);
}

void add_batch(CLI::App& program, Arguments& arguments) {
  CLI::App& app = add_command(program, arguments, "batch", batch, "Answer a file of queries", help::kBatch);
  add_map_operand(app, arguments);
  app.add_option("QUERIES", arguments.file,
                 "A .scen, .p2p or from,to table; none if MAP is a maze-cases file");
  add_plugin_folders(app, arguments);
  add_threads(app, arguments);
  add_travel_options(app, arguments);
  add_search_options(app, arguments);
  add_output(app, arguments, {"arrows", "csv", "geojson"});
  app.add_flag("--paths", arguments.paths, "Include the paths")->group("Output");
  app.add_flag("-q,--quiet", arguments.quiet, "Print the summary alone")
      ->excludes("--json", "--output")
      ->group("Output");
  add_loading_options(app, arguments);
}

void add_reach(CLI::App& program, Arguments& arguments) {
  CLI::App& app = add_command(program, arguments, "reach", reach, "Find all that can be reached, with costs",
                              help::kReach);
  add_places(app, "--from", arguments.starts, "The start: X,Y or a node's name; may be repeated")->take_all();
  add_places(app, "--to", arguments.goals, "Instead, a goal to find the way to; may be repeated")
      ->take_all()
      ->excludes("--from");
  add_map_operand(app, arguments);
  add_travel_options(app, arguments);
  add_output(app, arguments, {"csv", "geojson"});
  app.add_flag("-q,--quiet", arguments.quiet, "Print the summary alone")->group("Output");
  add_picture(app, arguments);
  const auto add_array = [&](const char* flag, std::string& file, const char* meaning) {
    app.add_option(flag, file, meaning)
        ->type_name("FILE.npy|FILE.tif")
        ->each(check_array_file)
        ->group("Output");
  };
  add_array("--save-costs", arguments.costs_file, "Save every node's cost, as an array");
  add_array("--save-sources", arguments.sources_file, "Save every node's cheapest start or goal");
  add_array("--save-steps", arguments.steps_file, "Save the index of every node's next step");
  add_loading_options(app, arguments);
}

void add_matrix(CLI::App& program, Arguments& arguments) {
  CLI::App& app =
      add_command(program, arguments, "matrix", matrix, "Find the costs between all pairs", help::kMatrix);
  const auto many = [](CLI::Option* option) {
    // With no limit at all, CLI11 would take a place in brackets for a list.
    constexpr int kMostPlaces = 10'000'000;
    return option->expected(1, kMostPlaces)->type_name("PLACE...");
  };
  many(add_places(app, "--from", arguments.starts, "The starts: X,Y or names of nodes"))->required();
  many(add_places(app, "--to", arguments.goals, "The goals; by default, the starts"));
  add_map_operand(app, arguments);
  add_threads(app, arguments);
  app.add_flag("--prepare", arguments.prepare, "Build an index first");
  add_travel_options(app, arguments);
  add_output(app, arguments, {"csv"});
  add_loading_options(app, arguments);
}

void add_fleet(CLI::App& program, Arguments& arguments) {
  CLI::App& app = add_command(program, arguments, "fleet", plan_fleet,
                              "Plan for many agents, so that none collide", help::kFleet);
  FleetArguments& fleet = arguments.fleet;
  const auto add_count = [&](const char* name, auto& count, const char* meaning) {
    return app.add_option(name, count, meaning)->type_name("N")->transform(whole_number());
  };
  add_map_operand(app, arguments);
  app.add_option("QUERIES", arguments.file,
                 "A .scen or from,to table with a row for each agent; `to` may be empty")
      ->required();
  add_count("--agents", fleet.agents, "Only the first N rows");
  CLI::Option* check =
      app.add_option("--check", fleet.check, "Check this plan, and make none")->type_name("FILE.json");
  CLI::Option* previous = app.add_option("--previous", fleet.previous, "Keep what still fits of this plan")
                              ->type_name("FILE.json");
  const std::array planning = {
      app.add_option("--seconds", fleet.options.seconds, "How long to plan for; 1 by default")
          ->type_name("T"),
      add_count("--iterations", fleet.options.iterations,
                "Try N improvements, for the same plan on every run"),
      add_count("--seed", fleet.options.seed, "Choose otherwise among equally good moves"),
      add_threads(app, arguments),
      previous,
      add_count("--elapsed", fleet.options.elapsed, "The steps since that plan began")->needs(previous),
  };
  for (CLI::Option* option : planning) option->group("Planning")->excludes(check);
  add_travel_options(app, arguments);
  add_json(app, arguments);
  const std::array showing = {
      app.add_flag("--paths", arguments.paths, "Include each agent's place at each step"),
      app.add_flag("--order", fleet.options.order, "Include the order in which agents pass each place"),
      app.add_flag("--watch", arguments.watch, "Animate the plan"),
  };
  for (CLI::Option* option : showing) option->group("Output")->excludes(check);
  add_loading_options(app, arguments);
}

void add_map_commands(CLI::App& program, Arguments& arguments) {
  CLI::App& group =
      add_command(program, arguments, "map", nullptr, "Keep, edit and prepare maps in a daemon", help::kMap);
  add_server(group, arguments);
  const auto add = [&](const char* name, Command command, const char* summary) -> CLI::App& {
    CLI::App& app =
        add_command(group, arguments, name, command, summary, command == edit_map ? help::kEdit : help::kMap);
    if (command != list_maps)
      app.add_option("NAME", arguments.map, "The map's name in the daemon")->required()->check(utf8());
    add_server(app, arguments);
    add_json(app, arguments);
    return app;
  };

  CLI::App& put = add("put", put_map, "Upload a map file under a name");
  put.add_option("FILE", arguments.file, "A map file")->required();
  put.add_flag("--replace", arguments.replace, "Put it over a map of the same name");
  add_moves(put, arguments);
  add_loading_options(put, arguments);

  add("list", list_maps, "List the maps");

  CLI::App& show = add("show", show_map, "Describe and draw a map");
  show.add_flag("-q,--quiet", arguments.quiet, "Draw no map")->group("Output");
  add_picture(show, arguments);

  add_edit_options(add("edit", edit_map, "Change cells, nodes or arcs"), arguments);

  CLI::App& prepare = add("prepare", prepare_map, "Build an index, for answers in microseconds");
  add_moves(prepare, arguments);
  add_threads(prepare, arguments);
  prepare.add_option("--max-memory", arguments.index_megabytes, "The index's memory budget")
      ->type_name("MB")
      ->transform(whole_number());

  CLI::App& save = add("export", export_map, "Save a map as a file that `put` accepts");
  save.add_option("FILE", arguments.file, "Such as NAME.astar; by default, standard output");
  save.add_flag("--prepare", arguments.prepare, "Build an index here, and save it with the map");
  add("remove", remove_map, "Forget a map");
}

void add_profile(CLI::App& program, Arguments& arguments) {
  add_command(program, arguments, "profile", print_profile, "Print a profile for streets, to copy and change",
              help::kProfile)
      .add_option("NAME", arguments.loading.profile, "car, bike or foot")
      ->required();
}

void add_plugin_commands(CLI::App& program, Arguments& arguments) {
  CLI::App& group =
      add_command(program, arguments, "plugin", nullptr, "List, check and reload heuristics", help::kPlugin);

  CLI::App& list = add_command(group, arguments, "list", list_plugins, "List the heuristics", help::kPlugin);
  add_server(list, arguments);
  add_plugin_folders(list, arguments);
  add_json(list, arguments);

  CLI::App& check = add_command(group, arguments, "check", check_plugin_file,
                                "Test a heuristic against true distances", help::kCheck);
  check.add_option("FILE", arguments.file, "A plugin's shared library, or the name of a loaded one")
      ->required();
  check.add_option("MAP", arguments.map, "A map file")->required();
  add_moves(check, arguments);
  check.add_option("--queries", arguments.check.queries, "How many random queries to try; 20 by default")
      ->type_name("N")
      ->transform(whole_number());
  check.add_option("--seed", arguments.check.seed, "Choose other queries")
      ->type_name("N")
      ->transform(whole_number());
  add_plugin_folders(check, arguments);
  add_json(check, arguments);
  add_loading_options(check, arguments);

  CLI::App& reload = add_command(group, arguments, "reload", reload_plugins,
                                 "Have the daemon pick up new and changed libraries", help::kReload);
  add_server(reload, arguments);
  add_json(reload, arguments);
}

// The commands that the line named, such as "astar map".
std::string command_path(const CLI::App& app) {
  const auto chosen = app.get_subcommands();
  return app.get_name() + (chosen.empty() ? "" : " " + command_path(*chosen.front()));
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, const char* const* words) {
  Arguments arguments;
  CLI::App program("Exact pathfinding on grids and graphs", "astar");
  program.formatter(std::make_shared<PlainHelp>())->require_subcommand(0, 1)->footer(help::kProgram);
  program.set_help_flag("-h,--help", "Show this help");
  program.set_version_flag("--version", "astar " ASTAR_VERSION, "Show the version");
  add_server(program, arguments);
  for (const auto add : {add_solve, add_batch, add_reach, add_matrix, add_fleet, add_map_commands,
                         add_profile, add_plugin_commands}) {
    add(program, arguments);
  }

  for (int at = 1; at < count; ++at) {
    // Most often a shell variable that is not set, which must not pass for "no limit" or "no daemon".
    if (*words[at] == '\0') reject("the argument after '{}' is empty", words[at - 1]);
  }
  try {
    program.parse(count, words);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return std::nullopt;
  } catch (const CLI::ExtrasError&) {
    reject("'{}' is not expected here; see `{} --help`", program.remaining(true).at(0),
           command_path(program));
  } catch (const CLI::ParseError& error) {
    reject("{}; see `{} --help`", error.what(), command_path(program));
  }
  if (arguments.command == nullptr) {
    fmt::print(stderr, "{}\n", program.help());
    reject("`{}` needs a command", command_path(program));
  }
  if (arguments.options.path == PathForm::none &&
      (arguments.format == Format::arrows || arguments.format == Format::geojson)) {
    reject("--cost-only builds no path for this --output to show");
  }
  return arguments;
}

}  // namespace astar::cli
