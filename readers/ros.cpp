#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "readers/format.h"
#include "readers/image.h"
#include "readers/text.h"
#include "solver/fail.h"
#include "solver/names.h"

namespace astar::formats {
namespace {

constexpr std::size_t kMaxYamlBytes = std::size_t{64} << 10U;

// The top-level settings of a YAML file. Looking one up makes errors name its line.
class Settings {
 public:
  explicit Settings(Input& input) : input_(input) {
    if (input.peek(kMaxYamlBytes + 1).size() > kMaxYamlBytes) {
      fail(Fault::over_limit, "a ROS map's YAML is past the limit of {} bytes", kMaxYamlBytes);
    }
    std::string text;
    while (const auto line = input.next_line()) text.append(*line).append("\n");
    input.blame(0);
    try {
      const YAML::Node root = YAML::Load(text);
      if (!root.IsMap()) reject("this is not a ROS map, which has settings such as 'image: map.pgm'");
      for (const auto& entry : root) {
        const std::size_t line = entry.first.Mark().line + 1;
        input.blame(line);
        const std::string key = lower_case(entry.first.Scalar());
        if (!values_.emplace(key, Setting{entry.second, line}).second)
          reject("{} is set twice", excerpt(key));
      }
    } catch (const YAML::Exception& error) {
      input.blame(error.mark.line + 1);
      reject("the YAML is malformed: {}", excerpt(error.msg));
    }
  }

  bool has(const std::string& key) const { return values_.contains(key); }

  const YAML::Node& operator[](const std::string& key) const {
    const auto found = values_.find(key);
    input_.blame(found == values_.end() ? 0 : found->second.line);
    if (found == values_.end()) reject("the ROS map has no '{}'", key);
    return found->second.value;
  }

  static double number(const YAML::Node& node, std::string_view what) {
    const auto value = to_number(node.Scalar());
    if (!value) reject("{} is {}, which is not a number", what, excerpt(node.Scalar()));
    return *value;
  }

  double fraction(const std::string& key) const {
    const double value = number((*this)[key], key);
    if (value < 0 || value > 1) reject("{} is {}; it must be from 0 to 1", key, value);
    return value;
  }

  bool flag(const std::string& key) const {
    if (!has(key)) return false;
    const YAML::Node& node = (*this)[key];
    bool value = false;
    if (YAML::convert<bool>::decode(node, value)) return value;
    const auto number = to_number(node.Scalar());
    if (number != 0 && number != 1) reject("{} is {}; it must be 0 or 1", key, excerpt(node.Scalar()));
    return number == 1;
  }

 private:
  struct Setting {
    YAML::Node value;
    std::size_t line = 0;
  };

  Input& input_;
  std::map<std::string, Setting> values_;
};

class Occupancy {
 public:
  Occupancy(const Settings& settings, double unknown_cost)
      : negate_(settings.flag("negate")), unknown_cost_(unknown_cost) {
    if (settings.has("mode")) {
      static constexpr std::array<std::string_view, 3> kModes = {"trinary", "scale", "raw"};
      const std::string& name = settings["mode"].Scalar();
      if (excerpt(name) != "'" + name + "'") reject("unknown mode {}", excerpt(name));
      mode_ = static_cast<Mode>(find_name("mode", kModes, name));
    }
    if (mode_ == Mode::raw) return;
    occupied_ = settings.fraction("occupied_thresh");
    free_ = settings.fraction("free_thresh");
    if (free_ > occupied_) reject("free_thresh is {}, above occupied_thresh, which is {}", free_, occupied_);
  }

  double operator()(const Shade& shade) const {
    const std::optional<double> percent = shade.opacity < 1 ? std::nullopt : percent_of(shade);
    if (!percent) return unknown_cost_;
    return *percent == kOccupied ? kInfinity : 1 + (*percent / 25);
  }

 private:
  enum class Mode : std::uint8_t { trinary, scale, raw };
  static constexpr double kOccupied = 100;

  // The map saver writes 205 for unknown space and 254 for free space, whichever thresholds it writes beside
  // them. Lossy compression scatters both.
  static bool is_saved_as_unknown(const Shade& shade) {
    constexpr double kUnknownGrey = 205;
    constexpr double kHalfwayToFree = 24;
    return std::abs(std::round(shade.grey * 255) - kUnknownGrey) <= (shade.is_lossy ? kHalfwayToFree : 0);
  }

  // Whole, as in the grid that ROS publishes. Nothing for an unknown cell.
  std::optional<double> percent_of(const Shade& shade) const {
    if (mode_ == Mode::raw) {
      const double value = std::round(shade.grey * 255);
      return value <= kOccupied ? std::optional(value) : std::nullopt;
    }
    const double occupancy = negate_ ? shade.grey : 1 - shade.grey;
    // 1 - 204 / 255 must count as 0.2, whichever way it rounds.
    constexpr double kSlack = 1e-12;
    if (occupancy >= occupied_ - kSlack) return kOccupied;
    if (mode_ == Mode::trinary && is_saved_as_unknown(shade)) return std::nullopt;
    if (occupancy <= free_ + kSlack) return 0;
    if (mode_ == Mode::trinary) return std::nullopt;
    return std::rint((occupancy - free_) / (occupied_ - free_) * 100);
  }

  Mode mode_ = Mode::trinary;
  bool negate_;
  double unknown_cost_;
  double free_ = 0;
  double occupied_ = 1;
};

WorldFrame read_frame(const Settings& settings) {
  const YAML::Node& origin = settings["origin"];
  if (!origin.IsSequence() || origin.size() != 3) reject("origin must be [x, y, yaw]");
  const auto part = [&](int index) {
    const double value = Settings::number(origin[index], "part of origin");
    if (std::isinf(value)) reject("origin must be finite");
    return value;
  };
  return {.origin = {part(0), part(1)}, .yaw = part(2)};
}

AnyMap read_ros_map(const MapFile& file) {
  const double unknown = unknown_cost(file.options);
  const Settings settings(file.input);
  const Occupancy occupancy(settings, unknown);
  WorldFrame frame = read_frame(settings);
  const std::string& image_name = settings["image"].Scalar();
  if (image_name.empty() || std::ranges::any_of(image_name, [](unsigned char c) { return c < ' '; })) {
    reject("image is {}; it must name a file", excerpt(image_name));
  }
  check_name(image_name);
  const auto image = file.open_beside(image_name);
  Grid grid = image->read_with([&] { return read_image(*image, {GreyRule::luma, occupancy}); });
  frame.resolution = Settings::number(settings["resolution"], "resolution");
  grid.set_frame(frame);
  grid.set_moves(Moves::eight);
  return grid;
}

}  // namespace

const Format kRosMap = {
    .description = "a ROS map",
    .options = "moves unknown",
    .extensions = ".yaml .yml",
    .is_declared_by = [](std::string_view line) { return lower_case(Words(line).next()) == "image:"; },
    .read = read_ros_map};

}  // namespace astar::formats
