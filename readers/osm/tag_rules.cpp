#include "readers/osm/tag_rules.h"

#include <algorithm>
#include <vector>

#include "readers/text.h"

namespace astar::formats::osm {
namespace {

constexpr std::array<std::string_view, 2> kSides = {":forward", ":backward"};
constexpr std::string_view kConditional = ":conditional";

// Takes the text up to the first separator that is not in brackets.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  std::size_t end = 0;
  for (int depth = 0; end < text.size() && (depth > 0 || !text.substr(end).starts_with(separator)); ++end)
    depth += static_cast<int>(text[end] == '(') - static_cast<int>(text[end] == ')');
  const std::string_view taken = trim(text.substr(0, end));
  text.remove_prefix(std::min(end + separator.size(), text.size()));
  return taken;
}

// Takes a number from the start of the text, and leaves its unit.
std::optional<double> take_amount(std::string_view& text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789.,"), text.size());
  std::string digits(text.substr(0, end));
  std::ranges::replace(digits, ',', '.');
  text = trim(text.substr(end));
  return to_number(digits);
}

// In metres or tonnes. Nothing for words such as "default" and "none".
std::optional<double> measure_of(std::string_view text) {
  constexpr double kFoot = 0.3048;
  const std::optional<double> amount = take_amount(text);
  if (!amount) return std::nullopt;
  if (text.starts_with('\''))
    return (*amount + (take_amount(text = trim(text.substr(1))).value_or(0) / 12)) * kFoot;
  static const ByWord<double> kUnits = {{"ft", kFoot},          {"cm", 0.01},       {"kg", 0.001},
                                        {"lbs", 0.00045359237}, {"st", 0.90718474}, {"lt", 1.0160469}};
  const auto unit = kUnits.find(text);
  return *amount * (unit == kUnits.end() ? 1 : unit->second);
}

// False only for a condition such as "weight>7.5" that the profile's vehicle does not meet.
bool may_hold(const Profile& profile, std::string_view condition) {
  if (condition.starts_with('(') && condition.ends_with(')'))
    condition = condition.substr(1, condition.size() - 2);
  const std::string lower = lower_case(condition);
  for (std::string_view rest = lower; !rest.empty();) {
    const std::string_view term = take_until(rest, " and ");
    const std::size_t sign = term.find_first_of("<>");
    if (sign == std::string_view::npos) continue;
    const std::string_view name = trim(term.substr(0, sign));
    const auto own = profile.vehicle.find(name == "weightrating" ? "weight" : name);
    const bool takes_equal = term.substr(sign + 1).starts_with('=');
    const std::optional<double> bound = measure_of(trim(term.substr(sign + (takes_equal ? 2 : 1))));
    if (own == profile.vehicle.end() || !bound) continue;
    if (own->second == *bound ? !takes_equal : (own->second > *bound) != (term[sign] == '>')) return false;
  }
  return true;
}

// Calls visit(value) for each "value @ condition" of a conditional tag that may be in force.
void for_each_possible(const Profile& profile, std::string_view text, const auto& visit) {
  while (!text.empty()) {
    std::string_view part = take_until(text, ";");
    if (part.find('@') == std::string_view::npos)
      continue;  // the rest of a condition that lacks its brackets
    const std::string_view value = take_until(part, "@");
    if (may_hold(profile, trim(part))) visit(value);
  }
}

bool has_any_tag(Tags tags, const ByWord<WordSet>& table) {
  return std::ranges::any_of(table,
                             [&](const auto& row) { return row.second.contains(tags.get(row.first)); });
}

// In order, from the most to the least that it forbids.
enum class Access : std::uint8_t { closed, local, open };

// Of several values, the most generous counts.
Access access_in(const Profile& profile, std::string_view values) {
  Access access = Access::closed;
  while (!values.empty()) {
    const std::string_view value = take_until(values, ";");
    if (profile.open.contains(value)) return Access::open;
    if (profile.local.contains(value)) access = Access::local;
  }
  return access;
}

struct Permission {
  Access access = Access::open;
  bool is_stated = false;  // by a tag that is not conditional
  bool names_mode = false;
};

// The most specific tag decides, and the conditional ones that are as specific or more may only forbid.
Permission permission_of(const Profile& profile, Tags tags, std::string_view side) {
  Permission permission;
  const auto lower_to = [&](std::string_view value) {
    permission.access = std::min(permission.access, access_in(profile, value));
  };
  const auto decides = [&](std::string_view key, std::string_view suffix) {
    for_each_possible(profile, tags.get(key, suffix, kConditional), lower_to);
    const std::string_view value = tags.get(key, suffix);
    if (value.empty() || value == "unknown") return false;
    lower_to(value);
    return permission.is_stated = true;
  };
  const auto key_decides = [&](std::string_view key) {
    return (!side.empty() && decides(key, side)) || decides(key, "");
  };
  permission.names_mode = std::ranges::any_of(profile.modes, key_decides);
  if (!permission.names_mode) key_decides("access");
  return permission;
}

bool vehicle_fits(const Profile& profile, Tags tags, std::string_view side) {
  bool fits = true;
  for (const auto& [measure, size] : profile.vehicle) {
    const auto check = [&, own = size](std::string_view limit) {
      fits &= own <= measure_of(limit).value_or(kInfinity);
    };
    for (const Tag& tag : tags.list) {
      if (!tag.key.starts_with("max") || !tag.key.substr(3).starts_with(measure)) continue;
      std::string_view rest = tag.key.substr(3 + measure.size());
      for (const std::string_view part : {std::string_view("rating"), std::string_view(":physical"), side}) {
        if (rest.starts_with(part)) rest.remove_prefix(part.size());
      }
      for (const std::string& mode : profile.modes) {
        if (rest.starts_with(':') && rest.substr(1).starts_with(mode)) rest.remove_prefix(1 + mode.size());
      }
      if (rest.empty()) check(tag.value);
      if (rest == kConditional) for_each_possible(profile, tag.value, check);
    }
  }
  return fits;
}

// Whether the way may be taken along its nodes, and against them.
std::array<bool, 2> directions_of(const Profile& profile, Tags tags) {
  std::array open = {true, true};
  const auto apply = [&](std::string_view value) {
    // A reversible way changes direction during the day, so neither is sure.
    open[0] &= !is_among(value, "-1 reverse reversible");
    open[1] &= !is_among(value, "yes true 1 reversible");
  };
  const auto decides = [&](std::string_view key, std::string_view mode) {
    for_each_possible(profile, tags.get(key, mode, kConditional), apply);
    const std::string_view value = tags.get(key, mode);
    if (!value.empty()) apply(value);
    return !value.empty();
  };
  if (std::ranges::any_of(profile.modes, [&](const std::string& mode) { return decides("oneway:", mode); }))
    return open;
  if (!profile.obeys_traffic_rules || has_any_tag(tags, profile.two_way_if) || decides("oneway", ""))
    return open;
  const std::string_view junction = tags.get("junction");
  open[1] &= junction != "roundabout" && junction != "circular" && tags.get("highway") != "motorway";
  return open;
}

// In km/h: "50", "30 mph", "DE:urban", "DE:zone30" or "DE:30". Nothing for words such as "none" and
// "signals".
std::optional<double> limit_in(const Profile& profile, std::string_view values) {
  std::optional<double> lowest;
  while (!values.empty()) {
    const std::string_view value = take_until(values, ";");
    std::string_view word = value.substr(value.rfind(':') + 1);
    auto zone = profile.zones.find(value);
    if (zone == profile.zones.end()) zone = profile.zones.find(word);
    if (word.starts_with("zone")) word.remove_prefix(4);
    std::optional<double> limit = zone != profile.zones.end() ? zone->second : take_amount(word);
    if (!limit || *limit == 0) continue;
    const bool in_miles =
        word == "mph" || (word.empty() && (value.starts_with("GB:") || value.starts_with("US:")));
    if (in_miles) *limit *= 1.609344;
    if (word == "knots") *limit *= 1.852;
    lowest = std::min(*limit, lowest.value_or(kInfinity));
  }
  return lowest;
}

double speed_on(const Profile& profile, Tags tags, std::string_view side, double usual) {
  const auto under = [&](double limit) {
    return profile.share_of_limit > 0 ? profile.share_of_limit * limit : std::min(usual, limit);
  };
  std::string_view posted = tags.get("maxspeed", side);
  for (const std::string_view key :
       {"maxspeed", "maxspeed:type", "zone:maxspeed", "source:maxspeed", "zone:traffic"}) {
    if (posted.empty()) posted = tags.get(key);
  }
  const std::optional<double> limit = limit_in(profile, posted);
  double speed = std::min(limit ? under(*limit) : usual, profile.top_speed);
  const auto slow_to = [&](std::string_view value) {
    if (const std::optional<double> lower = limit_in(profile, value)) speed = std::min(speed, under(*lower));
  };
  for (const std::string& mode : profile.modes) slow_to(tags.get("maxspeed:", mode));
  for_each_possible(profile, tags.get("maxspeed", kConditional), slow_to);
  for_each_possible(profile, tags.get("maxspeed", side, kConditional), slow_to);
  for (const auto& [key, caps] : profile.caps) {
    if (const auto cap = caps.find(tags.get(key)); cap != caps.end()) speed = std::min(speed, cap->second);
  }
  return speed < kMinKmh ? 0 : speed;
}

// Minutes, "hh:mm", "hh:mm:ss", or ISO 8601's "PT1H30M". 0 for anything else.
double seconds_in(std::string_view text) {
  double seconds = 0;
  if (text.starts_with("PT")) {
    for (text.remove_prefix(2); !text.empty(); text.remove_prefix(1)) {
      const std::optional<double> amount = take_amount(text);
      if (!amount || text.empty()) return 0;
      static const ByWord<double> kUnits = {{"H", 3600}, {"M", 60}, {"S", 1}};
      const auto unit = kUnits.find(text.substr(0, 1));
      if (unit == kUnits.end()) return 0;
      seconds += *amount * unit->second;
    }
    return seconds;
  }
  const bool has_seconds = std::ranges::count(text, ':') == 2;
  while (!text.empty()) seconds = (60 * seconds) + to_number(take_until(text, ":")).value_or(kNotANumber);
  return seconds > 0 ? seconds * (has_seconds ? 1 : 60) : 0;
}

}  // namespace

std::optional<WayUse> use_of_way(const Profile& profile, Tags tags) {
  const std::string_view route = tags.get("route");
  const bool is_ferry = route == "ferry" || route == "shuttle_train";
  const std::string_view kind = is_ferry ? "ferry" : tags.get("highway");
  const auto speed_in = [&](const ByWord<double>& table) {
    const auto row = table.find(kind);
    return row == table.end() ? 0 : row->second;
  };
  const double usual =
      speed_in(profile.speeds) > 0 ? speed_in(profile.speeds) : speed_in(profile.speeds_if_permitted);
  if (usual == 0) return std::nullopt;
  // Many ferries take only people, and not all of those say so.
  const bool may_take_no_vehicles = is_ferry && !profile.vehicle.empty() && tags.get("ferry").empty();
  const bool needs_permission =
      speed_in(profile.speeds) == 0 || may_take_no_vehicles || has_any_tag(tags, profile.needs_permission);

  WayUse use{.traits = is_ferry ? Way::kFerry : std::uint8_t{0},
             .seconds = is_ferry ? seconds_in(tags.get("duration")) : 0};
  const std::array<bool, 2> directions = directions_of(profile, tags);
  for (std::size_t side = 0; side < 2; ++side) {
    if (!directions[side]) continue;
    const Permission permission = permission_of(profile, tags, kSides[side]);
    if (permission.access == Access::closed || (needs_permission && !permission.names_mode) ||
        !vehicle_fits(profile, tags, kSides[side]))
      continue;
    use.kmh[side] = speed_on(profile, tags, kSides[side], usual);
    if (permission.access == Access::local) use.traits |= Way::kLocal;
  }
  return use.kmh[0] + use.kmh[1] > 0 ? std::optional(use) : std::nullopt;
}

std::uint8_t fixtures_of_node(const Profile& profile, Tags tags) {
  if (tags.list.empty()) return 0;
  const std::string_view highway = tags.get("highway");
  const std::string_view barrier = tags.get("barrier");
  int fixtures = highway == "traffic_signals" && profile.turns.traffic_signals > 0 ? kTrafficSignals : 0;
  if (!highway.empty() && is_among(highway, "turning_circle turning_loop mini_roundabout"))
    fixtures |= kTurningPlace;

  const Permission permission = permission_of(profile, tags, "");
  // A plain "access" tag says who may pass, and does not make a bollard wide enough for a car.
  const bool is_solid =
      !barrier.empty() && !profile.passable_barriers.contains(barrier) && !permission.names_mode;
  const bool is_locked = tags.get("locked") == "yes" && !permission.is_stated;
  // On a crossing, bicycle=no and its like speak of the path across, and not of the street.
  if (barrier.empty() && highway == "crossing") return static_cast<std::uint8_t>(fixtures);
  if (is_solid || is_locked || permission.access == Access::closed || !vehicle_fits(profile, tags, ""))
    fixtures |= kBarrier;
  if (permission.access == Access::local) fixtures |= kPrivateGate;
  return static_cast<std::uint8_t>(fixtures);
}

RestrictionKinds kinds_of_restriction(const Profile& profile, Tags tags) {
  RestrictionKinds kinds;
  const std::string_view type = tags.get("type");
  const bool is_for_mode = std::ranges::any_of(
      profile.modes, [&](const std::string& mode) { return type == "restriction:" + mode; });
  if (type != "restriction" && !is_for_mode) return kinds;
  const auto apply = [&](std::string_view value) {
    if (value == "none" || value.ends_with("_on_red")) return;
    kinds.bans |= value.starts_with("no_");
    kinds.obliges |= value.starts_with("only_");
    kinds.is_unknown |= !value.starts_with("no_") && !value.starts_with("only_");
    kinds.is_about_u_turn |= value.ends_with("u_turn");
  };
  const auto decides = [&](std::string_view key, std::string_view mode) {
    for_each_possible(profile, tags.get(key, mode, kConditional), apply);
    const std::string_view value = tags.get(key, mode);
    if (!value.empty()) apply(value);
    return !value.empty();
  };
  if (std::ranges::any_of(profile.modes,
                          [&](const std::string& mode) { return decides("restriction:", mode); }))
    return kinds;
  for (std::string_view excepted = tags.get("except"); !excepted.empty();) {
    if (std::ranges::count(profile.modes, take_until(excepted, ";")) != 0) return kinds;
  }
  if (profile.obeys_traffic_rules || is_for_mode) decides("restriction", "");
  return kinds;
}

}  // namespace astar::formats::osm
