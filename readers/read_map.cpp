#include "readers/read_map.h"

#include <utility>

#include "readers/format.h"
#include "readers/text.h"
#include "solver/fail.h"
#include "solver/kinds/hex/hex_grid.h"
#include "solver/kinds/voxel/voxel_grid.h"
#include "solver/system.h"

namespace astar::formats {
namespace {

AnyMap load(const MapFile& given) {
  const std::vector<NewArc> links = links_of(given.options);
  LoadOptions options = given.options;
  for (const auto& [ends, cost] : links) {
    for (const Place& end : {ends.tail, ends.head}) {
      if (const auto& name = std::get<std::string>(end); name.size() == 1) options.letters += name;
    }
  }
  const MapFile file{given.input, options, given.open, given.open_beside, given.indexes};
  std::optional<Moves> moves;
  if (!file.options.moves.empty()) moves = parse_moves(file.options.moves);
  AnyMap map = file.input.read_with([&] {
    const Format& format = detect_format(file.input, file.options);
    check_options(file.options, format.description, format.options);
    return format.read(file);
  });
  if (!links.empty()) {
    auto* grid = dynamic_cast<Grid*>(&*map);
    if (grid == nullptr)
      reject("--link joins the cells of a square grid, and cannot be used on a {}", map->kind_name());
    grid->add_passages({}, links);
  }
  if (auto* voxels = dynamic_cast<VoxelGrid*>(&*map); voxels != nullptr && moves) voxels->set_moves(*moves);
  if (auto* cells = dynamic_cast<Grid*>(&*map)) {
    if (is_for_hexes(cells->moves()) && moves && *moves != cells->moves())
      reject("--moves is {}, but {} is laid out as {}", name_of(*moves), file.input.name(),
             name_of(cells->moves()));
    cells->set_moves(moves.value_or(cells->moves()));
    map = map_of_cells(std::move(*cells));
  }
  if (file.indexes != nullptr)
    std::erase_if(*file.indexes, [&](const SavedIndex& index) { return !map->can_index(index.moves); });
  return map;
}

// Where the name starts in a path. A ROS map may have been saved on Windows.
std::size_t name_start(std::string_view path) { return path.find_last_of("/\\") + 1; }

}  // namespace
}  // namespace astar::formats

namespace astar {

AnyMap read_map(const std::string& path, const LoadOptions& options, std::vector<SavedIndex>* indexes) {
  const auto open = [](const std::string& name) { return std::make_unique<formats::Input>(name); };
  const auto open_beside = [&](const std::string& name) {
    return open(utf8_of(path_from_utf8(path).parent_path() / path_from_utf8(name)));
  };
  return formats::load({*open(path), options, open, open_beside, indexes});
}

AnyMap parse_map(std::span<const NamedBytes> files, const LoadOptions& options,
                 std::vector<SavedIndex>* indexes) {
  if (files.empty()) reject("no file was given for the map");
  const auto open = [&](std::string_view path) {
    const std::string_view name = path.substr(formats::name_start(path));
    for (const NamedBytes& file : files.subspan(1)) {
      if (file.name.substr(formats::name_start(file.name)) == name)
        return std::make_unique<formats::Input>(file);
    }
    fail(Fault::not_found, "{} was not given with the map", formats::excerpt(name));
  };
  formats::Input input(files[0]);
  return formats::load({input, options, open, open, indexes});
}

}  // namespace astar
