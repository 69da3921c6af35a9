#include "clients/cli/service/open_map.h"

#include <fmt/compile.h>

#include <cmath>
#include <tuple>
#include <utility>

#include "clients/cli/service/choose.h"
#include "clients/cli/text/progress_bar.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

constexpr std::uint64_t kQuickDownloadBytes = 64'000'000;

[[noreturn]] void replaced(const MapInfo& map) {
  fail(Fault::conflict, "the map '{}' was replaced while this command ran; run it again", map.name);
}

}  // namespace

OpenMap OpenMap::from(const Arguments& arguments) {
  if (!arguments.map.starts_with('@')) {
    Map map = read_map(arguments.map, arguments.loading);
    return {service_for(arguments), std::move(map)};
  }
  if (!formats::is_utf8(arguments.map)) reject("the map's name is not UTF-8");
  const LoadOptions& loading = arguments.loading;
  if (loading.undirected ||
      !(loading.nodes + loading.coordinates + loading.cost_column + loading.wall + loading.terrain).empty()) {
    reject("{} has been read already; give the options for reading a map to `astar map put`", arguments.map);
  }
  return {service_for(arguments), arguments.map.substr(1)};
}

OpenMap::OpenMap(Service service, const std::string& name)
    : service_(service), kept_(true), info_(service_.describe(name)) {}

OpenMap::OpenMap(Service service, Map map) : service_(service), kept_(false) {
  Upload uploaded = service_.upload(std::move(map));
  info_ = std::move(uploaded.info);
  content_ = std::move(uploaded.content);
}

OpenMap::~OpenMap() {
  if (!kept_) service_.release(info_.name);
}

bool OpenMap::is_quick_to_draw() const {
  return has_positions() && (content_ || info_.bytes <= kQuickDownloadBytes);
}

const Map& OpenMap::content() {
  if (content_) return *content_;
  content_ = std::make_shared<const Map>(service_.download(info_.name));
  const Map& map = *content_;
  const auto* grid = std::get_if<Grid>(&map);
  const auto* graph = std::get_if<Graph>(&map);
  const bool same =
      grid != nullptr
          ? std::cmp_equal(grid->width(), info_.width) && std::cmp_equal(grid->height(), info_.height)
          : graph->node_count() == info_.node_count && graph->coordinates() == info_.coordinates;
  if (!same) replaced(info_);
  return map;
}

void OpenMap::check_same(const MapInfo& searched) const {
  const auto size = [](const MapInfo& map) {
    return std::tie(map.width, map.height, map.node_count, map.arc_count);
  };
  if (size(searched) != size(info_)) replaced(info_);
}

IndexStatus OpenMap::prepare(const Arguments& arguments) const {
  ProgressBar bar("preparing");
  const auto show = [&](double fraction) {
    bar.show(fraction);
    return true;
  };
  return service_.prepare(info_.name, {.moves = arguments.options.moves,
                                       .threads = arguments.threads,
                                       .max_bytes = std::size_t{arguments.index_megabytes} * 1'000'000,
                                       .progress = show});
}

NodeId OpenMap::checked(NodeId node) const {
  if (!info_.is_grid && node >= info_.node_count) replaced(info_);
  return node;
}

std::string OpenMap::name_of(NodeId node) {
  if (info_.is_grid) return fmt::format(FMT_COMPILE("{},{}"), x_of(node), y_of(node));
  if (info_.first_number) return fmt::to_string(std::uint64_t{*info_.first_number} + node);
  return adopted_.empty() ? describe(content(), checked(node)) : adopted_.at(node);
}

NodeId OpenMap::adopt(const std::string& name) {
  adopted_.push_back(name);
  return static_cast<NodeId>(adopted_.size() - 1);
}

std::optional<NodeId> OpenMap::node_at(const Place& place) const {
  if (const auto* point = std::get_if<Point>(&place); point != nullptr && info_.is_grid) {
    const auto fits = [](double value, double size) {
      return value >= 0 && value < size && value == std::floor(value);
    };
    if (fits(point->x, info_.width) && fits(point->y, info_.height)) {
      return cell_at(static_cast<int>(point->x), static_cast<int>(point->y));
    }
  }
  if (const auto* name = std::get_if<std::string>(&place); name != nullptr && !info_.is_grid && content_) {
    return std::get<Graph>(*content_).names().find(*name);
  }
  return std::nullopt;
}

Point OpenMap::position_of(NodeId node) {
  const std::optional<Point> position = world_position(content(), checked(node));
  if (!position) replaced(info_);
  return *position;
}

}  // namespace astar::cli
