#include "clients/cli/option_groups.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "readers/text.h"
#include "solver/names.h"

namespace astar::cli {
namespace {

constexpr unsigned kMaxThreads = 1024;
constexpr std::array<std::string_view, 5> kFormatNames = {"text", "json", "arrows", "csv", "geojson"};

}  // namespace

CLI::Validator whole_number() {
  const auto check = [](std::string& text) -> std::string {
    if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos) {
      return fmt::format("'{}' is not a whole number of zero or more", text);
    }
    text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
    return "";
  };
  return {check, ""};
}

CLI::Validator utf8() {
  return {[](const std::string& text) { return formats::is_utf8(text) ? "" : "the text is not UTF-8"; }, ""};
}

CLI::Option* add_places(CLI::App& app, const std::string& name, std::vector<Place>& places,
                        const std::string& help) {
  const auto take = [&places](const CLI::results_t& words) {
    places.assign(words.begin(), words.end());
    return true;
  };
  return app.add_option(name, CLI::callback_t(take), help)->type_name("PLACE")->check(utf8());
}

CLI::Option* add_moves(CLI::App& app, Arguments& arguments) {
  const auto take = [&](const std::string& name) {
    arguments.options.moves = parse_moves(name);
    // A layout belongs to the map, so a file is read with it.
    if (is_for_hexes(*arguments.options.moves)) arguments.loading.moves = name;
  };
  return app
      .add_option_function<std::string>(
          "--moves", take,
          "4, 8 (no corner cutting), 8-one-side, 8-any or any-angle; hex-odd-rows, hex-even-rows, "
          "hex-odd-columns or hex-even-columns; 6 or 26 for voxels")
      ->type_name("RULE");
}

CLI::Option* add_threads(CLI::App& app, Arguments& arguments) {
  return app.add_option("--threads", arguments.threads, "Threads to work on; by default, one per core")
      ->type_name("N")
      ->transform(whole_number())
      ->check(CLI::Range(0U, kMaxThreads).description(""));
}

CLI::Option* add_picture(CLI::App& app, Arguments& arguments) {
  return app.add_option("--picture", arguments.picture, "Save the drawing as an image")
      ->type_name("FILE.png")
      ->group("Output");
}

void add_json(CLI::App& app, Arguments& arguments) {
  app.add_flag_callback(
         "--json", [&] { arguments.format = Format::json; }, "Print one JSON object per line")
      ->group("Output");
}

void add_server(CLI::App& app, Arguments& arguments) {
  app.add_option("--server", arguments.server, "The daemon to use")->type_name("ADDRESS");
  Access& access = arguments.access;
  constexpr const char* kGroup = "For a daemon that asks";
  const auto add_file = [&](const char* flag, std::string& file, const char* meaning) {
    app.add_option(flag, file, meaning)->type_name("FILE")->group(kGroup);
  };
  add_file("--token-file", access.token_file, "Send the first token in it, instead of $ASTAR_TOKEN");
  app.add_flag("--tls", access.tls, "Use TLS, and trust the system's authorities")->group(kGroup);
  add_file("--tls-ca", access.authority_file, "Use TLS, and trust this authority");
  add_file("--tls-cert", access.certificate_file, "Use TLS, and show this certificate");
  add_file("--tls-key", access.key_file, "The certificate's private key");
  app.add_flag("--send-token-in-clear", access.token_in_clear, "Even to another machine")->group(kGroup);
}

void add_plugin_folders(CLI::App& app, Arguments& arguments) {
  app.add_option("--plugin-dir", arguments.plugin_folders, "Also load the heuristics in this folder")
      ->type_name("DIR")
      ->allow_extra_args(false);
}

void add_output(CLI::App& app, Arguments& arguments, const std::vector<std::string>& formats) {
  add_json(app, arguments);
  const auto take = [&arguments, formats](const std::string& name) {
    std::vector<std::string_view> known = {"text", "json"};
    known.insert(known.end(), formats.begin(), formats.end());
    const std::string_view chosen = known[find_name("output format", known, name)];
    arguments.format = static_cast<Format>(find_name("output format", kFormatNames, chosen));
  };
  app.add_option_function<std::string>("--output", take, fmt::format("Print as {}", fmt::join(formats, ", ")))
      ->type_name("FORMAT")
      ->excludes("--json")
      ->group("Output");
}

void add_loading_options(CLI::App& app, Arguments& arguments) {
  LoadOptions& loading = arguments.loading;
  for (const TextOption& option : kTextOptions) {
    app.add_option("--" + std::string(option.name), loading.*option.field, std::string(option.help))
        ->type_name(std::string(option.example))
        ->group("Reading the map");
  }
  const auto take_links = [&loading](const CLI::results_t& words) {
    for (std::size_t i = 0; i < words.size(); ++i) loading.links += words[i] + (i % 3 == 2 ? ';' : ' ');
    return true;
  };
  app.add_option("--link", CLI::callback_t(take_links), "A one-way link between two cells; may be repeated")
      ->type_name("FROM TO COST")
      ->type_size(3)
      ->take_all()
      ->group("Reading the map");
  app.add_flag("--undirected", loading.undirected, "Every edge goes both ways")->group("Reading the map");
}

void add_travel_options(CLI::App& app, Arguments& arguments) {
  Options& options = arguments.options;
  const std::array added = {
      add_moves(app, arguments),
      add_places(app, "--avoid", options.avoid, "Block a cell or node; may be repeated")->take_all(),
      app.add_option("--agent-size", options.agent_size, "An N by N agent, placed by its top-left cell")
          ->type_name("N")
          ->transform(whole_number()),
      app.add_option("--radius", options.radius, "A round body, placed by its centre")->type_name("R"),
      app.add_option("--snap", options.snap, "Move a blocked start or goal by up to R")->type_name("R"),
      app.add_option("--max-cost", options.max_cost, "Look at nothing dearer")->type_name("C"),
      app.add_option("--turn-cost", options.turn_cost, "The cost of turning by a right angle")
          ->type_name("C"),
      app.add_option_function<std::pair<double, double>>(
             "--clearance", [&](const auto& given) { options.clearance = {given.first, given.second}; },
             "Cells within R of a wall cost up to COST more")
          ->type_name("R COST"),
      app.add_flag("--world", options.world, "Places are metres, or a graph's coordinates"),
  };
  for (CLI::Option* option : added) option->group("Moving");
}

void add_search_options(CLI::App& app, Arguments& arguments) {
  Options& options = arguments.options;
  const auto take_algorithm = [&](const std::string& name) { options.algorithm = parse_algorithm(name); };
  const std::array added = {
      app.add_option_function<std::string>("--algorithm", take_algorithm, "auto, astar, greedy, jps or index")
          ->type_name("NAME"),
      app.add_option("--heuristic", options.heuristic, "One from `astar plugin list`; implies plain A*")
          ->type_name("NAME")
          ->check(utf8()),
      app.add_option("--weight", options.weight, "Multiply estimates; above 1 is quicker but inexact")
          ->type_name("W"),
      add_places(app, "--via", options.via, "A stop on the way; may be repeated, in order")->take_all(),
      app.add_option("--within", options.within, "Stop this near a goal, in a straight line")->type_name("R"),
      app.add_flag("--partial", options.partial, "Without a path, get as near as possible"),
      app.add_option("--max-expansions", options.max_expansions, "Give up after N nodes")
          ->type_name("N")
          ->transform(whole_number()),
      app.add_flag("--smooth", options.smooth, "Straighten the path into segments"),
      app.add_flag_callback(
          "--waypoints", [&] { options.path = PathForm::waypoints; }, "Keep only a path's ends and turns"),
      app.add_flag_callback(
          "--cost-only", [&] { options.path = PathForm::none; }, "Build no path"),
      app.add_flag("--prepare", arguments.prepare, "Build an index first, for many quick answers"),
  };
  for (CLI::Option* option : added) option->group("Searching");
}

}  // namespace astar::cli
