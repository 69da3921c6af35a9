#include "readers/write_map.h"
#include "solver/kinds/graph/graph.h"
#include "solver/kinds/grid/overlay.h"
#include "solver/kinds/hex/hex_grid.h"
#include "solver/kinds/streets/streets.h"
#include "solver/kinds/voxel/voxel_grid.h"
#include "solver/names.h"
#include "solver/system.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <system_error>

namespace astar {
namespace {

// Gathers text into large writes. fmt prints the shortest digits that read back as the same double.
class TextOutput {
 public:
  explicit TextOutput(std::ostream& out) : out_(out) {}

  template <class... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::vformat_to(fmt::appender(buffer_), format, fmt::make_format_args(arguments...));
  }
  void put(char c) { buffer_.push_back(c); }
  void end_line() {
    put('\n');
    if (buffer_.size() > (std::size_t{64} << 10U)) flush();
  }
  void flush() {
    out_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    buffer_.clear();
  }

 private:
  std::ostream& out_;
  fmt::memory_buffer buffer_;
};

// 0 for a cost that has no letter.
char letter_for(double cost) {
  if (cost == kInfinity) return '@';
  if (cost == 1) return '.';
  return cost <= 9 && cost == std::floor(cost) ? static_cast<char>('0' + static_cast<int>(cost)) : '\0';
}

bool fits_letters(const Grid& grid) {
  for (int y = 0; y < grid.height() && !grid.is_uniform(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      if (letter_for(grid.cost(cell_at(x, y))) == 0) return false;
    }
  }
  return true;
}

void write_text(const Grid& grid, TextOutput& out) {
  out.print("astar grid\nmoves {}\n", name_of(grid.moves()));
  if (const WorldFrame* frame = grid.frame()) {
    out.print("frame {} {} {} {}\n", frame->resolution, frame->origin.x, frame->origin.y, frame->yaw);
  } else {
    out.print("frame none\n");
  }
  const bool letters = fits_letters(grid);
  out.print("cells {} {} {}\n", grid.width(), grid.height(), letters ? "letters" : "numbers");
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      if (letters) {
        out.put(letter_for(grid.cost(cell_at(x, y))));
      } else {
        out.print("{}{}", x == 0 ? "" : " ", grid.cost(cell_at(x, y)));
      }
    }
    out.end_line();
  }
  // Its last line is the file's too.
  const std::string overlay = overlay_of(grid);
  out.print("{}", std::string_view(overlay).substr(0, overlay.rfind("end\n")));
}

void write_text(const VoxelGrid& voxels, TextOutput& out) {
  const Extent& extent = voxels.extent();
  out.print("astar voxels\nmoves {}\nruns {} {} {}\n", name_of(voxels.moves()), extent.width(),
            extent.height(), extent.depth());
  voxels.for_each_run(0, extent.count(), [&](NodeId /*first*/, std::uint32_t count, double cost) {
    out.print("{} {}", count, cost);
    out.end_line();
  });
}

void write_removed(std::string_view what, const std::vector<std::uint32_t>& numbers, TextOutput& out) {
  out.print("removed {} {}\n", what, numbers.size());
  for (const std::uint32_t number : numbers) {
    out.print("{}", number);
    out.end_line();
  }
}

void write_text(const Graph& graph, TextOutput& out) {
  const bool placed = graph.coordinates() != Coordinates::none;
  const char* kind = graph.coordinates() == Coordinates::planar ? "planar" : "geographic";
  const auto first = graph.names().first_number();
  out.print("astar graph\ncoordinates {}\nnodes {} {}\n", placed ? kind : "none", graph.node_count(),
            first ? fmt::format("numbered {}", *first) : "named");
  for (NodeId node = 0; node < graph.node_count() && (placed || !first); ++node) {
    if (!first) out.print("{}", quote_name(graph.names().name(node)));
    if (placed) out.print("{}{} {}", first ? "" : " ", graph.points()[node].x, graph.points()[node].y);
    out.end_line();
  }
  out.print("arcs {}\n", graph.arc_count());
  for (ArcId id = 0; id < graph.arc_count(); ++id) {
    const Arc arc = graph.arc(id);
    out.print("{} {} {}", arc.tail, arc.head, arc.weight);
    out.end_line();
  }
  if (graph.removed_node_count() + graph.removed_arc_count() == 0) return;
  write_removed("nodes", graph.removed_nodes(), out);
  write_removed("arcs", graph.removed_arcs(), out);
}

// From the next line on.
void write_hexadecimal(std::string_view bytes, TextOutput& out) {
  constexpr std::size_t kBytesPerLine = 48;
  constexpr std::string_view kDigits = "0123456789abcdef";
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (i % kBytesPerLine == 0) out.end_line();
    out.put(kDigits[static_cast<unsigned char>(bytes[i]) / 16]);
    out.put(kDigits[static_cast<unsigned char>(bytes[i]) % 16]);
  }
  out.end_line();
}

void write_plan(const Streets& streets, TextOutput& out) {
  const std::string plan = streets.packed_plan();
  out.print("streets {}{}{}", plan.size(), streets.credit().empty() ? "" : " ", streets.credit());
  write_hexadecimal(plan, out);
}

void write_text(const SavedIndex& index, TextOutput& out) {
  out.print("index {} {}", name_of(index.moves), std::min<std::uint64_t>(index.max_bytes, INT64_MAX));
  write_hexadecimal(index.order, out);
}

}  // namespace

void write_map(const Map& map, std::ostream& out, std::span<const SavedIndex> indexes) {
  TextOutput text(out);
  if (const Grid* grid = cells_of(map)) write_text(*grid, text);
  if (const auto* voxels = map.as<VoxelGrid>()) write_text(*voxels, text);
  if (const auto* graph = map.as<Graph>()) write_text(*graph, text);
  if (const auto* streets = map.as<Streets>()) write_plan(*streets, text);
  text.print("end\n");
  for (const SavedIndex& index : indexes) write_text(index, text);
  text.flush();
}

void save_map(const Map& map, const std::string& path, std::span<const SavedIndex> indexes) {
  namespace fs = std::filesystem;
  const fs::path given = path_from_utf8(path);
  const fs::file_status earlier = fs::status(given);
  const bool replaces = !fs::exists(earlier) || fs::is_regular_file(earlier);
  const fs::path target = replaces ? fs::weakly_canonical(given) : given;
  fs::path draft = target;
  if (replaces) draft += fmt::format(".{}.tmp", std::random_device()());
  std::ofstream out(draft, std::ios::binary);
  if (out && fs::is_regular_file(earlier)) fs::permissions(draft, earlier.permissions());
  if (out) write_map(map, out, indexes);
  out.close();
  std::error_code failure(out ? 0 : errno, std::generic_category());
  if (out && replaces) fs::rename(draft, target, failure);
  if (out && !failure) return;
  if (std::error_code ignored; replaces) fs::remove(draft, ignored);
  throw std::system_error(failure, "cannot write " + path);
}

}  // namespace astar
