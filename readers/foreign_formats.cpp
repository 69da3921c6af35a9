#include "readers/foreign_formats.h"

#include <algorithm>
#include <array>
#include <string>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

using namespace std::string_view_literals;

struct Foreign {
  std::string_view mark;
  std::string_view description;
  std::string_view advice;
  std::size_t offset = 0;  // of the mark
};

constexpr std::string_view kSaveEdges = "save its edges as CSV";
constexpr std::string_view kSaveCells = "save it as GeoTIFF (gdal_translate -of GTiff)";
constexpr std::string_view kSaveImage = "save it as PNG";
constexpr std::string_view kSaveTable = "save its table or array as CSV";
constexpr std::string_view kUnpack = "unpack it first; only gzip is unpacked here";

constexpr auto kBinaryFormats = std::to_array<Foreign>({
    {"PK\x03\x04", "a workbook or a zip archive", "save the sheet as CSV, or unpack the archive"},
    {"\xD0\xCF\x11\xE0", "a workbook", "save the sheet as CSV"},
    {"\x89HDF", "an HDF5 file", kSaveCells},
    {"CDF\x01", "a NetCDF file", kSaveCells},
    {"CDF\x02", "a NetCDF file", kSaveCells},
    {"GIF87a", "a GIF image", kSaveImage},
    {"GIF89a", "a GIF image", kSaveImage},
    {"WEBPVP8", "a WebP image", kSaveImage, 8},
    {"%PDF-", "a PDF document", kSaveImage},
    {"\0\0\x27\x0A"sv, "a shapefile", kSaveEdges},
    {"SQLite format 3", "an SQLite database or a GeoPackage", kSaveTable},
    {"PAR1\x15", "a Parquet file", kSaveTable},
    {"ARROW1\0"sv, "an Arrow file", kSaveTable},
    {"MATLAB 5.0 MAT", "a MATLAB file", kSaveTable},
    {"\x80\x04\x95", "a Python pickle", kSaveTable},
    {"\x80\x05\x95", "a Python pickle", kSaveTable},
    {"1AY&SY", "a bzip2 stream", kUnpack, 4},
    {"\xFD"
     "7zXZ",
     "an xz stream", kUnpack},
    {"\x28\xB5\x2F\xFD", "a Zstandard stream", kUnpack},
    {"7z\xBC\xAF", "a 7-Zip archive", kUnpack},
    {"ustar\0"sv, "a tar archive", kUnpack, 257},
    {"ustar  \0"sv, "a tar archive", kUnpack, 257},
});

// These marks start one of the first lines, once it is in lower case and without spaces.
constexpr auto kTextFormats = std::to_array<Foreign>({
    {"<gexf", "XML (GEXF)", kSaveEdges},
    {"<kml", "XML (KML)", kSaveEdges},
    {"<svg", "XML (an SVG drawing)", kSaveImage},
    {"<!doctypehtml", "an HTML page", "download the raw file, not the page that shows it"},
    {"<html", "an HTML page", "download the raw file, not the page that shows it"},
    {"<?xml", "XML", kSaveTable},
    {"<numberofnodes>", "a TNTP network", kSaveEdges},
    {"graph[", "a GML graph", kSaveEdges},
    {"*vertices", "a Pajek network", kSaveEdges},
    {"edge_weight_type:", "a TSPLIB problem", kSaveEdges},
    {"dsaa\n", "a Surfer grid", kSaveCells},
    {"versionhttps://git-lfs", "a Git LFS pointer", "fetch the file itself with 'git lfs pull'"},
});

[[noreturn]] void refuse(std::string_view description, std::string_view advice) {
  reject("this is {}, a format that is not read; {}", description, advice);
}

// A grid may start with a bracket too, but then no quote follows it.
bool starts_like_json(std::string_view lines) {
  const std::size_t value = lines.find_first_not_of("[{\n");
  if (value == std::string_view::npos || lines.substr(0, value).find_first_of("[{") == std::string_view::npos)
    return false;
  return lines[value] == '"';
}

// As JSON has an array of rows, and as Python and NumPy print one.
bool starts_like_nested_lists(std::string_view lines) {
  const std::size_t value = std::min(lines.find_first_not_of("[{\n"), lines.size());
  const std::string_view rest = lines.substr(value);
  return std::ranges::count(lines.substr(0, value), '[') > 1 && !rest.empty() &&
         (is_digit(rest[0]) ||
          std::ranges::any_of(std::array{"-", "'", "true", "false", "nan", "inf"},
                              [&](const char* start) { return rest.starts_with(start); }));
}

bool starts_like_dot(std::string_view lines) {
  const std::size_t brace = lines.find('{');
  if (brace == std::string_view::npos || brace < 2) return false;
  const std::size_t start = lines.rfind('\n', brace - 2) + 1;
  const std::string_view line = lines.substr(start, brace - start);
  return (line.starts_with("graph") || line.starts_with("digraph") || line.starts_with("strict")) &&
         line.find_first_of(",;") == std::string_view::npos && !lines.substr(brace).starts_with("{'");
}

bool starts_like_xml(std::string_view lines) {
  return lines.starts_with("\n<") && lines.size() > 2 && is_letter(lines[2]) &&
         (lines.find("</") != std::string_view::npos || lines.find("=\"") != std::string_view::npos);
}

}  // namespace

void refuse_foreign_format(std::string_view head) {
  // A zip archive starts with the name of its first file.
  if (head.starts_with("PK\x03\x04") && head.substr(0, 128).find(".npy") != std::string_view::npos)
    refuse("a NumPy .npz archive", "save one array with numpy.save, or a sparse one with scipy.io.mmwrite");
  for (const Foreign& format : kBinaryFormats) {
    if (head.size() > format.offset && head.substr(format.offset).starts_with(format.mark))
      refuse(format.description, format.advice);
  }
  constexpr std::size_t kBytesToTry = 2048;
  std::string lines = "\n" + lower_case(head.substr(0, kBytesToTry));
  std::erase_if(lines, is_blank);
  std::ranges::replace(lines, '\r', '\n');
  const auto has_line = [&](std::string_view start) {
    return lines.find("\n" + std::string(start)) != std::string::npos;
  };
  // A table's rows may start with anything, so only its first line can be markup.
  lines.erase(0, std::min(lines.find_first_not_of('\n'), lines.size()) - 1);
  for (const Foreign& format : kTextFormats) {
    if (has_line(format.mark) && (format.mark[0] != '<' || lines.starts_with("\n<")))
      refuse(format.description, format.advice);
  }
  if (starts_like_xml(lines)) refuse("XML", kSaveTable);
  if (starts_like_json(lines)) refuse("JSON", kSaveTable);
  if (starts_like_nested_lists(lines))
    refuse("JSON or a printed array", "remove its brackets, with a row on each line, or use numpy.savetxt");
  if (has_line("north:") && has_line("rows:")) refuse("a GRASS ASCII raster", kSaveCells);
  if (has_line("graph\n[")) refuse("a GML graph", kSaveEdges);
  if (starts_like_dot(lines)) refuse("a Graphviz DOT graph", kSaveEdges);
  if (const std::size_t stamp = lines.find("\n#gmt"); stamp != std::string::npos) {
    if (is_among(lines.substr(stamp + 5, 3), "mon tue wed thu fri sat sun"))
      refuse("a NetworkX adjacency list", "save the graph with write_edgelist");
  }
}

}  // namespace astar::formats
