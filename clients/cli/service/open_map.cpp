#include "clients/cli/service/open_map.h"

#include <fmt/core.h>

#include <tuple>
#include <utility>

#include "clients/cli/service/choose.h"
#include "clients/cli/text/progress_bar.h"
#include "clients/cli/text/terminal.h"
#include "readers/text.h"
#include "solver/fail.h"
#include "solver/kinds/hex/hex_grid.h"

namespace astar::cli {
namespace {

constexpr std::uint64_t kQuickDownloadBytes = 64'000'000;

[[noreturn]] void replaced(const MapInfo& map) {
  fail(Fault::conflict, "the map '{}' was replaced, or gained nodes, while this command ran; run it again",
       map.name);
}

// Calls visit(name, line) for each place that a command gives as text. The line is 0 outside a query file.
template <class Visit>
void for_each_name(Arguments& arguments, std::span<FileQuery> queries, Visit visit) {
  const auto visit_place = [&](Place& place, std::size_t line) {
    if (auto* name = std::get_if<std::string>(&place)) visit(*name, line);
  };
  for (auto* places :
       {&arguments.starts, &arguments.goals, &arguments.options.avoid, &arguments.options.via}) {
    for (Place& place : *places) visit_place(place, 0);
  }
  for (FileQuery& query : queries) {
    visit_place(query.from, query.line);
    if (query.goal()) visit_place(query.to, query.line);
  }
}

// Turns a letter into its cell, since a daemon is sent the cells without their letters.
void spell_as_cell(std::string& name, std::size_t line, const Grid& grid, const Arguments& arguments) {
  if (const std::optional<NodeId> cell = grid.cell_named(name)) name = grid.describe(*cell);
  if (name.find(',') != std::string::npos) return;
  const bool is_letter = name.size() == 1 && !formats::is_digit(name[0]);
  const bool may_be_table = grid.frame() == nullptr && arguments.loading.format.empty();
  reject("{}{} is not a point, and {} is read as a grid; write it as x,y{}{}",
         line == 0 ? "" : fmt::format("{} line {}: ", arguments.file, line), formats::excerpt(name),
         arguments.map, is_letter ? ", or give a letter that stands just once in the grid" : "",
         may_be_table
             ? ". If the file is a table that holds a graph, give --format edges or --format adjacency"
             : "");
}

}  // namespace

OpenMap OpenMap::from(Arguments& arguments, std::span<FileQuery> queries) {
  if (!arguments.map.starts_with('@')) {
    LoadOptions loading = arguments.loading;
    for_each_name(arguments, queries, [&](const std::string& name, std::size_t) {
      if (name.size() == 1 && loading.letters.find(name) == std::string::npos) loading.letters += name;
    });
    std::vector<SavedIndex> indexes;
    AnyMap map = read_map(arguments.map, loading, arguments.prepare ? &indexes : nullptr);
    if (const Grid* grid = cells_of(*map)) {
      for_each_name(arguments, queries, [&](std::string& name, std::size_t line) {
        spell_as_cell(name, line, *grid, arguments);
      });
    }
    return {service_for(arguments), std::move(map), indexes};
  }
  if (!formats::is_utf8(arguments.map)) reject("the map's name is not UTF-8");
  if (!formats::is_utf8(arguments.loading.terrain)) reject("--terrain is not UTF-8");
  arguments.options.terrain = std::exchange(arguments.loading.terrain, {});
  if (!arguments.loading.links.empty())
    reject("--link does not apply to {}, which has been read already; give it to `astar map edit`",
           arguments.map);
  check_options(arguments.loading,
                arguments.map + ", which has been read already; give it to `astar map put`", "moves");
  return {service_for(arguments), arguments.map.substr(1)};
}

OpenMap::OpenMap(Service service, const std::string& name)
    : service_(service), kept_(true), info_(service_.describe(name)) {}

OpenMap::OpenMap(Service service, AnyMap map, std::span<const SavedIndex> indexes)
    : service_(service), kept_(false) {
  Upload uploaded = service_.upload(std::move(map), indexes);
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
  content_ = service_.download(info_.name).shared();
  check_same(*Shape::of(*content_));
  return *content_;
}

void OpenMap::check_same(const Shape& searched) const {
  const auto fits = [&](std::uint32_t before, std::uint32_t now) {
    return shape().has_names() ? before <= now : before == now;
  };
  if (searched.coordinates() != shape().coordinates() || searched.has_names() != shape().has_names() ||
      !std::ranges::equal(shape().size(), searched.size(), fits)) {
    replaced(info_);
  }
  if (content_ && searched.has_names()) checked(searched.size()[0] - 1);
}

void OpenMap::check_made_for(const QueryFile& file, const Arguments& arguments) const {
  const std::vector<std::uint32_t> size = shape().size();
  if (file.width != 0 && !shape().has_names() &&
      (std::cmp_not_equal(file.width, size[0]) || std::cmp_not_equal(file.height, size[1]))) {
    complain(fmt::format("{} was made for a map of {} x {} cells, but {} has {} x {}", arguments.file,
                         file.width, file.height, arguments.map, size[0], size[1]));
  }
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
  if (!(content_ ? content_->has_node(node) : shape().may_have_node(node))) replaced(info_);
  return node;
}

std::string OpenMap::name_of(NodeId node) {
  if (!shape().implies_names() || !shape().may_have_node(node))
    return adopted_.empty() ? content().describe(checked(node)) : adopted_.at(node);
  std::string name;
  shape().append_name(name, node);
  return name;
}

NodeId OpenMap::adopt(const std::string& name) {
  adopted_.push_back(name);
  return static_cast<NodeId>(adopted_.size() - 1);
}

std::optional<NodeId> OpenMap::node_at(const Place& place) const {
  if (const auto* point = std::get_if<Point>(&place)) return shape().node_at(*point);
  if (const auto* voxel = std::get_if<Point3>(&place)) return shape().voxel_at(*voxel);
  const auto* name = std::get_if<std::string>(&place);
  const NodeNames* names = content_ ? content_->node_names() : nullptr;
  return name != nullptr && names != nullptr ? names->find(*name) : std::nullopt;
}

Point OpenMap::position_of(NodeId node) {
  const std::optional<Point> position = content().world_position(checked(node));
  if (!position) replaced(info_);
  return *position;
}

}  // namespace astar::cli
