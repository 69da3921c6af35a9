#include "readers/osm/profile.h"

#include <yaml-cpp/yaml.h>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats::osm {

extern const std::map<std::string_view, std::string_view> kFiles;

namespace {

constexpr std::size_t kMaxProfileBytes = std::size_t{64} << 10U;

// Each of these reads one setting over what it was. A table keeps the rows that the setting does not name.
class SettingReader {
 public:
  void read(const YAML::Node& node, std::string& word) {
    if (!node.IsScalar()) refuse(node, "a word");
    word = node.Scalar();
    // YAML's aliases can make a small file stand for a vast one.
    bytes_ += word.size() + 1;
    if (bytes_ > 4 * kMaxProfileBytes) fail(Fault::over_limit, "the profile repeats too much");
    check_name(word);
  }
  void read(const YAML::Node& node, double& number) {
    number = node.IsScalar() ? to_number(node.Scalar()).value_or(-1) : -1;
    if (!(number >= 0 && number <= kMaxKmh)) refuse(node, "a number from 0 to 10000");
  }
  void read(const YAML::Node& node, bool& flag) {
    if (!YAML::convert<bool>::decode(node, flag)) refuse(node, "true or false");
  }
  void read(const YAML::Node& node, std::uint8_t& flag) {
    bool is_set = false;
    read(node, is_set);
    flag = static_cast<std::uint8_t>(is_set);
  }
  void read(const YAML::Node& node, std::vector<std::string>& words) {
    if (!node.IsSequence()) refuse(node, "a list in brackets");
    words.clear();
    for (const YAML::Node& item : node) read(item, words.emplace_back());
  }
  void read(const YAML::Node& node, WordSet& set) {
    std::vector<std::string> words;
    read(node, words);
    set = {words.begin(), words.end()};
  }
  template <class Value>
  void read(const YAML::Node& node, ByWord<Value>& table) {
    for_each_row(node, [&](const std::string& key, const YAML::Node& value) { read(value, table[key]); });
  }

  void read(const YAML::Node& node, Profile& profile) {
    if (node.IsMap() && node["extends"]) {
      std::string base;
      read(node["extends"], base);
      read(YAML::Load(std::string(bundled_profile(base))), profile);
      profile.name = "custom";
    }
    for_each_row(node, [&](const std::string& key, const YAML::Node& value) {
      bool is_known = key == "extends";
      const auto take = [&](std::string_view name, auto& setting) {
        if (key == name) read(value, setting);
        is_known |= key == name;
      };
      take("name", profile.name);
      take("modes", profile.modes);
      take("speeds", profile.speeds);
      take("speeds_if_permitted", profile.speeds_if_permitted);
      take("needs_permission", profile.needs_permission);
      take("caps", profile.caps);
      take("top_speed", profile.top_speed);
      take("share_of_limit", profile.share_of_limit);
      take("zones", profile.zones);
      take("open", profile.open);
      take("local", profile.local);
      take("passable_barriers", profile.passable_barriers);
      take("obeys_traffic_rules", profile.obeys_traffic_rules);
      take("two_way_if", profile.two_way_if);
      take("vehicle", profile.vehicle);
      take("left_turn", profile.turns.left);
      take("right_turn", profile.turns.right);
      take("u_turn", profile.turns.u_turn);
      take("traffic_signals", profile.turns.traffic_signals);
      take("turns_round_at_junctions", profile.turns.turns_round_at_junctions);
      take("turns_round_at_stops", profile.turns.turns_round_at_stops);
      if (!is_known)
        reject("line {} of the profile has the unknown setting {}; `astar profile car` shows them all",
               value.Mark().line + 1, excerpt(key));
    });
  }

 private:
  [[noreturn]] void refuse(const YAML::Node& node, std::string_view wanted) const {
    reject("line {} of the profile needs {} for {}", node.Mark().line + 1, wanted, excerpt(key_));
  }

  void for_each_row(const YAML::Node& node,
                    const std::function<void(const std::string&, const YAML::Node&)>& visit) {
    if (!node.IsMap()) refuse(node, "names with their values");
    for (const auto& row : node) {
      read(row.first, key_);
      visit(std::string(key_), row.second);
    }
  }

  std::string key_ = "its settings";
  std::size_t bytes_ = 0;
};

Profile parse_profile(std::string_view text) try {
  if (text.size() > kMaxProfileBytes)
    fail(Fault::over_limit, "the profile is past the limit of {} bytes", kMaxProfileBytes);
  Profile profile{.name = "custom"};
  SettingReader().read(YAML::Load(std::string(text)), profile);
  constexpr std::size_t kMaxModes = 16;
  if (profile.modes.empty() || profile.modes.size() > kMaxModes || profile.open.empty())
    reject(
        "the profile needs from 1 to {} 'modes', and 'open'; to change only a little, begin it with "
        "'extends: car'",
        kMaxModes);
  for (const auto& [measure, size] : profile.vehicle) {
    if (!is_among(measure, "height width length weight axleload"))
      reject("the profile's vehicle has {}; it may have height, width, length, weight and axleload",
             excerpt(measure));
  }
  return profile;
} catch (const YAML::Exception& error) {
  reject("line {} of the profile is not YAML: {:.200}", error.mark.line + 1, error.msg);
}

}  // namespace

std::string_view bundled_profile(std::string_view name) {
  const auto file = kFiles.find(lower_case(name) + ".yaml");
  if (file == kFiles.end()) reject("there is no profile {}; there are car, bike and foot", excerpt(name));
  return file->second;
}

Profile read_profile(const std::string& option, const OpenFile& open) {
  if (trim(option).starts_with('{') || option.find('\n') != std::string::npos) return parse_profile(option);
  if (option.find_first_of("./\\") == std::string::npos)
    return parse_profile(bundled_profile(option.empty() ? "car" : option));
  const std::unique_ptr<Input> input = open(option);
  return input->read_with([&] {
    input->begin_text();
    return parse_profile(input->peek(kMaxProfileBytes + 1));
  });
}

}  // namespace astar::formats::osm
