#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <iostream>
#include <system_error>

#include "clients/cli/commands/commands.h"
#include "clients/cli/draw/picture.h"
#include "clients/cli/draw/terminal_map.h"
#include "clients/cli/output/reports.h"
#include "clients/cli/service/choose.h"
#include "clients/cli/service/open_map.h"
#include "clients/cli/text/numbers.h"
#include "clients/cli/text/progress_bar.h"
#include "json/catalogue.h"
#include "json/value.h"
#include "readers/osm/profile.h"
#include "readers/write_map.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

// Queries call a kept map @NAME, so people write that here too.
std::string map_name(const Arguments& arguments) {
  return arguments.map.substr(arguments.map.starts_with('@') ? 1 : 0);
}

int report(const Arguments& arguments, const std::string& json, const std::string& sentence) {
  print(arguments.format == Format::json ? json : printable(sentence) + '\n');
  return kExitYes;
}

std::vector<SavedIndex> build_indexes(const Map& map) {
  ProgressBar bar("preparing");
  LiveMap live(AnyMap(map), 1, LiveMap::Rebuilds::by_owner);
  live.prepare({.progress = [&](double fraction) {
    bar.show(fraction);
    return true;
  }});
  return live.saved_indexes();
}

}  // namespace

int put_map(const Arguments& arguments) {
  LoadOptions loading = arguments.loading;
  if (arguments.options.moves) loading.moves = name_of(*arguments.options.moves);
  const MapInfo map =
      daemon_for(arguments).put(map_name(arguments), read_map(arguments.file, loading), arguments.replace);
  return report(arguments, map.json,
                fmt::format("@{} is at revision {}: a {}", map.name, map.revision, map.shape->description()));
}

int list_maps(const Arguments& arguments) {
  const std::vector<MapInfo> maps = daemon_for(arguments).maps();
  if (arguments.format == Format::json) {
    for (const MapInfo& map : maps) print(map.json);
  } else {
    print(maps.empty() ? "The daemon holds no maps. Add one with `astar map put NAME FILE`.\n"
                       : map_table(maps, Terminal::of(stdout)));
  }
  return kExitYes;
}

int show_map(const Arguments& arguments) {
  OpenMap map(daemon_for(arguments), map_name(arguments));
  if (!arguments.picture.empty()) write_picture(arguments.picture, map.content(), {});
  if (arguments.format == Format::json) {
    print(map.info().json);
  } else {
    if (!arguments.quiet && map.is_quick_to_draw()) print_scene(map.content(), {});
    print(map_table({&map.info(), 1}, Terminal::of(stdout)));
  }
  return kExitYes;
}

int edit_map(const Arguments& arguments) {
  const std::string name = map_name(arguments);
  const auto [revision, first] = daemon_for(arguments).edit(name, arguments.edit);
  const std::size_t added = arguments.edit.add_arcs.size();
  std::string sentence = fmt::format("@{} is at revision {}", name, revision);
  if (added == 1) sentence += fmt::format(", with the new arc {}", first);
  if (added > 1) sentence += fmt::format(", with the new arcs {} to {}", first, first + added - 1);
  return report(arguments, json_of_edit(name, revision, first, added), sentence);
}

int prepare_map(const Arguments& arguments) {
  const OpenMap map(daemon_for(arguments), map_name(arguments));
  const auto began = std::chrono::steady_clock::now();
  const IndexStatus index = map.prepare(arguments);
  const std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - began;
  return report(arguments, map.service().describe(map.info().name).json,
                fmt::format("@{} is prepared: an index of {}, built in {}", map.info().name,
                            byte_size(index.bytes), duration(elapsed.count())));
}

int export_map(const Arguments& arguments) {
  const bool to_file = !arguments.file.empty() && arguments.file != "-";
  if (!to_file && arguments.format == Format::json) reject("with --json, name a FILE for the map");
  const std::string name = map_name(arguments);
  const AnyMap map = daemon_for(arguments).download(name);
  const std::vector<SavedIndex> indexes = arguments.prepare ? build_indexes(map) : std::vector<SavedIndex>();

  if (!to_file) {
    write_map(map, std::cout, indexes);
    if (!std::cout.flush()) throw std::system_error(errno, std::generic_category(), "cannot write the map");
    return kExitYes;
  }
  save_map(map, arguments.file, indexes);
  return report(arguments, json_line({{"name", name}, {"file", arguments.file}}),
                fmt::format("@{} is saved in {}", name, arguments.file));
}

int print_profile(const Arguments& arguments) {
  print(formats::osm::bundled_profile(arguments.loading.profile));
  return kExitYes;
}

int remove_map(const Arguments& arguments) {
  const std::string name = map_name(arguments);
  daemon_for(arguments).remove(name);
  return report(arguments, json_of_removal(name), fmt::format("@{} is removed", name));
}

}  // namespace astar::cli
