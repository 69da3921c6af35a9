// ESRI's ASCII raster, which GDAL calls AAIGrid: a header of settings, then the cells from the top left.

#include <algorithm>
#include <cmath>
#include <map>

#include "readers/format.h"
#include "readers/grid_title.h"
#include "readers/legend.h"
#include "readers/table_numbers.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr std::string_view kRasterKeys =
    "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value";

// A raster that has been through a spreadsheet has separators for spaces.
std::string with_spaces(std::string_view line, char separator) {
  std::string text(line);
  std::ranges::replace_if(text, [&](char c) { return c == separator || c == '"'; }, ' ');
  return text;
}

std::string_view raster_key(std::string_view line) { return line.substr(0, line.find_first_of(" \t,;")); }

bool declares_raster(std::string_view line) {
  const std::string_view key = raster_key(line);
  if (key.size() <= 2 || key.size() == line.size() || !is_among(lower_case(key), kRasterKeys)) return false;
  const std::string value = with_spaces(line.substr(key.size()), line[key.size()]);
  return !is_letter(value[std::min(value.find_first_not_of(" \t"), value.size())]);
}

class RasterReader {
 public:
  explicit RasterReader(const MapFile& file)
      : input_(file.input), options_(file.options), numbers_(input_, ' ') {}

  Grid read() {
    std::optional<std::string_view> line = read_header();
    const std::int64_t width = count("ncols");
    const std::int64_t height = count("nrows");
    check_grid_size(width, height);
    const std::optional<WorldFrame> frame = read_frame();
    const double no_data = setting("nodata_value").value_or(-9999);

    CellRows rows(input_, width);
    Legend legend(input_, rows, options_, titles_);
    legend.expect_costs();
    // A row may be spread over several lines.
    for (; line; line = input_.next_filled_line()) {
      const std::string text = with_spaces(*line, separator_);
      Words words(text);
      for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
        if (rows.height() == height) reject("the raster has more than its {} x {} cells", width, height);
        const double number = read_number(word, "a cell");
        legend.add_number(is_no_data(number, no_data) ? kNotANumber : number);
        if (rows.x() == width) rows.end_row();
      }
    }
    if (rows.height() < height) reject("the file ends after {} of its {} rows", rows.height(), height);
    numbers_.finish();
    Grid grid = legend.build(Moves::four);
    input_.blame(0);
    if (frame) grid.set_frame(*frame);
    return grid;
  }

 private:
  // A header may print the largest float, which is a usual no-data value, to more digits than the cells do.
  static bool is_no_data(double number, double no_data) {
    return number == no_data || (std::abs(no_data) > 1e19 && std::abs((number / no_data) - 1) < 1e-5);
  }

  double read_number(std::string_view word, std::string_view what) {
    if (const auto number = numbers_.try_read(word)) return *number;
    return !word.empty() && is_missing(word) ? kNotANumber : numbers_.read(word, what);
  }

  // Returns the first line of cells.
  std::string_view read_header() {
    for (;;) {
      const std::string_view line = input_.require_line("its cells");
      const std::string key = lower_case(raster_key(line));
      if (is_among(key, kRasterKeys) && key.size() < line.size()) {
        separator_ = line[key.size()];
        const std::string text = with_spaces(line.substr(key.size()), separator_);
        if (!settings_.emplace(key, read_number(trim(text), key)).second) reject("{} is set twice", key);
      } else if (settings_.empty()) {
        titles_.read(line, input_.line());
      } else if (is_letter(line.front()) && !is_missing(key) && !to_number(key)) {
        reject("{} is no setting of an ESRI ASCII raster", excerpt(line));
      } else {
        return line;
      }
    }
  }

  std::optional<double> setting(const std::string& key) const {
    const auto found = settings_.find(key);
    return found == settings_.end() ? std::nullopt : std::optional(found->second);
  }

  std::int64_t count(const std::string& key) const {
    const auto value = setting(key);
    if (!value) reject("this starts like an ESRI ASCII raster, but its header has no {}", key);
    if (*value != std::floor(*value)) reject("{} is {}, which is not a whole number", key, *value);
    return static_cast<std::int64_t>(std::clamp(*value, -1e18, 1e18));
  }

  std::optional<WorldFrame> read_frame() const {
    const auto size = setting("cellsize") ? setting("cellsize") : setting("dx");
    if (!size && settings_.size() == 2 + settings_.count("nodata_value")) return std::nullopt;
    if (!size) reject("the header has no cellsize");
    if (!(*size > 0)) reject("the cell size is {}; it must be positive", *size);
    if (const double tall = setting("dy").value_or(*size); !(std::abs((tall / *size) - 1) <= 1e-6)) {
      reject("the cells are {} wide and {} tall, but must be square; resample them with gdalwarp -tr", *size,
             tall);
    }
    const auto edge = [&](const std::string& axis) {
      const auto corner = setting(axis + "llcorner");
      const auto centre = setting(axis + "llcenter");
      if (corner.has_value() == centre.has_value())
        reject("the header needs one of {}llcorner and {}llcenter", axis, axis);
      return corner ? *corner : *centre - (*size / 2);
    };
    return WorldFrame{.resolution = *size, .origin = {edge("x"), edge("y")}};
  }

  Input& input_;
  const LoadOptions& options_;
  TableNumbers numbers_;
  Titles titles_;
  std::map<std::string, double> settings_;
  char separator_ = ' ';
};

}  // namespace

const Format kEsriRaster = {.description = "an ESRI ASCII raster",
                            .options = "moves wall terrain unknown",
                            .is_declared_by = declares_raster,
                            .read = [](const MapFile& file) -> AnyMap { return RasterReader(file).read(); }};

}  // namespace astar::formats
