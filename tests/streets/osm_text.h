#pragma once

#include <fmt/core.h>

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "readers/read_map.h"
#include "solver/query/search.h"
#include "solver/revision/live_map.h"
#include "tests/solver/reference.h"

// Short ways to write OpenStreetMap's XML. Tags are given as "key=value|key=value".
namespace astar::streets_test {

// A thousandth of a degree at the equator.
inline constexpr double kBlock = 111.19508023353292;

inline std::string tags(const std::string& list) {
  std::string text;
  std::istringstream in(list);
  for (std::string tag; std::getline(in, tag, '|');)
    text +=
        fmt::format(R"(<tag k="{}" v="{}"/>)", tag.substr(0, tag.find('=')), tag.substr(tag.find('=') + 1));
  return text;
}

// In blocks.
inline std::string node(int id, double x, double y, const std::string& list = "") {
  return fmt::format(R"(<node id="{}" lon="{:.7f}" lat="{:.7f}">{}</node>)", id, x / 1000, y / 1000,
                     tags(list));
}

inline std::string way(int id, const std::vector<int>& nodes,
                       const std::string& list = "highway=residential") {
  std::string text = fmt::format(R"(<way id="{}">)", id);
  for (const int each : nodes) text += fmt::format(R"(<nd ref="{}"/>)", each);
  return text + tags(list) + "</way>";
}

inline std::string restriction(int from, std::string_view via_type, int via, int to,
                               const std::string& list) {
  return fmt::format(
      R"(<relation id="1"><member type="way" ref="{}" role="from"/><member type="{}" ref="{}" role="via"/>)"
      R"(<member type="way" ref="{}" role="to"/>{}</relation>)",
      from, via_type, via, to, tags("type=restriction|" + list));
}

inline AnyMap streets_of(const std::string& objects, const std::string& profile = "",
                         const std::string& metric = "distance") {
  return parse_map({"m", R"(<osm version="0.6">)" + objects + "</osm>"},
                   {.profile = profile, .metric = metric});
}

inline Result solve(const LiveMap& map, const Place& from, const Place& to, const Options& options = {}) {
  return Search(reference::solver(), map.snapshot(), options).solve(from, to);
}

inline Options in_world() {
  Options options;
  options.world = true;
  return options;
}

}  // namespace astar::streets_test
