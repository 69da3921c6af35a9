#include "readers/format.h"

#include <algorithm>
#include <string>

#include "readers/dimacs.h"
#include "readers/image.h"
#include "readers/table.h"
#include "readers/text.h"

namespace astar::formats {
namespace {

std::optional<Format> format_of_line(std::string_view line) {
  if (!is_letter(line.front())) return std::nullopt;
  if (DimacsLines::is_problem(line, "p sp")) return Format::dimacs;
  if (DimacsLines::is_problem(line, "p aux sp co")) return Format::dimacs_points;
  if (DimacsLines::is_problem(line, "p aux sp p2p")) return Format::dimacs_queries;
  Words words(line);
  const std::string first = lower_case(words.next());
  const std::string second = lower_case(words.rest());
  if (first == "astar" && second == "grid") return Format::saved_grid;
  if (first == "astar" && second == "graph") return Format::saved_graph;
  if (first == "type" && second == "octile") return Format::moving_ai;
  if (first == "height" && to_integer(second)) return Format::moving_ai;
  if (first == "version" && to_number(second)) return Format::scenario;
  if (first == "image:") return Format::ros;
  return std::nullopt;
}

std::optional<Format> format_of_name(std::string_view file_name) {
  std::string name = lower_case(file_name);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  if (name.ends_with(".yaml") || name.ends_with(".yml")) return Format::ros;
  if (name.ends_with(".gr")) return Format::dimacs;
  if (name.ends_with(".co")) return Format::dimacs_points;
  if (name.ends_with(".p2p")) return Format::dimacs_queries;
  if (name.ends_with(".scen")) return Format::scenario;
  return std::nullopt;
}

// A line of one whole number, then a line of two. No grid starts so, since its rows are equally wide.
bool starts_like_maze_cases(std::string_view head) {
  Input lines(NamedBytes{"", head});
  if (!to_integer(lines.next_filled_line().value_or(""))) return false;
  Words size(lines.next_filled_line().value_or(""));
  return to_integer(size.next()) && to_integer(size.rest());
}

}  // namespace

std::optional<Format> declared_format(Input& input) {
  constexpr int kLinesToTry = 20;  // not counting comments
  Input lines(NamedBytes{"", input.head()});
  for (int tried = 0; tried < kLinesToTry;) {
    const auto line = lines.next_filled_line();
    if (!line) break;
    if (const auto format = format_of_line(*line)) return format;
    if (Words(*line).next() != "c" && !line->starts_with("# ")) ++tried;
  }
  return format_of_name(input.name());
}

Format detect_format(Input& input) {
  if (is_png(input.head()) || is_pgm(input.head())) return Format::image;
  input.begin_text();
  const auto declared = declared_format(input);
  // "Version 2" may as well be a title above a table.
  if (declared && declared != Format::scenario) return *declared;
  if (find_edge_header(input)) return Format::edge_table;
  return declared.value_or(starts_like_maze_cases(input.head()) ? Format::maze_cases : Format::text_grid);
}

}  // namespace astar::formats
