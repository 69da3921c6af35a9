#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "readers/format.h"
#include "solver/kinds/streets/street_plan.h"

namespace astar::formats::osm {

template <class Value>
using ByWord = std::map<std::string, Value, std::less<>>;
using WordSet = std::set<std::string, std::less<>>;

// Who travels, and how. profiles/car.yaml explains each field. Speeds are in km/h.
struct Profile {
  std::string name;
  std::vector<std::string> modes;
  ByWord<double> speeds;
  ByWord<double> speeds_if_permitted;
  ByWord<WordSet> needs_permission;
  ByWord<ByWord<double>> caps;
  double top_speed = kMaxKmh;
  double share_of_limit = 0;
  ByWord<double> zones;
  WordSet open;
  WordSet local;
  WordSet passable_barriers;
  bool obeys_traffic_rules = true;
  ByWord<WordSet> two_way_if;
  ByWord<double> vehicle;
  TurnRules turns;
};

// The option is the name of a bundled profile, YAML in braces, or the name of a file. Empty means car.
Profile read_profile(const std::string& option, const OpenFile& open);
// The YAML of a bundled profile. Throws for any other name.
std::string_view bundled_profile(std::string_view name);

}  // namespace astar::formats::osm
