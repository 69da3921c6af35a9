#include "solver/kinds/grid/overlay.h"

#include <algorithm>
#include <charconv>

#include "solver/fail.h"
#include "solver/names.h"
#include "solver/portable/parse_double.h"

namespace astar {
namespace {

constexpr std::size_t kRunsPerLine = 24;

void write_classes(const CellClasses& classes, std::string& text) {
  for (const auto& [names, cost] : classes.classes()) {
    text += fill_in("class {}", {cost});
    for (const std::string& name : names) text += ' ' + quote_name(name);
    text += '\n';
  }
  for (std::size_t index = 0; index < classes.cell_count(); text += '\n') {
    text += "cells";
    for (std::size_t runs = 0; runs < kRunsPerLine && index < classes.cell_count(); ++runs) {
      const std::size_t count = classes.run_from(index);
      ((text += ' ') += std::to_string(count)) += ' ';
      text += std::to_string(classes.at(index));
      index += count;
    }
  }
}

}  // namespace

std::string overlay_of(const Grid& grid) {
  std::string text;
  if (grid.frame() != nullptr && !grid.frame()->crs.empty()) text = "crs " + grid.frame()->crs + '\n';
  write_classes(grid.classes(), text);
  for (const auto& [area, arrow] : grid.arrows().runs())
    text += fill_in("one-way {} {} {} {}\n", {area.x, area.y, area.width, name_of(arrow)});
  for (const auto& [tail, head, cost] : grid.links().all())
    text += fill_in("link {} {} {} {} {}\n", {x_of(tail), y_of(tail), x_of(head), y_of(head), cost});
  return text += "end\n";
}

std::size_t most_overlay_bytes(std::size_t cells) {
  constexpr std::size_t kMostPerCell = 40;
  constexpr std::size_t kMostForNamesAndLinks = 512'000'000;
  return (cells * kMostPerCell) + kMostForNamesAndLinks;
}

void add_overlay(Grid& grid, std::string_view text) {
  OverlayReader reader(grid);
  std::size_t line = 0;
  try {
    for (bool goes_on = true; goes_on;) {
      ++line;
      if (text.empty()) reject("it lacks the line 'end'");
      const std::size_t length = std::min(text.find('\n'), text.size());
      goes_on = reader.read(text.substr(0, length));
      text.remove_prefix(std::min(length + 1, text.size()));
    }
    if (!text.empty()) reject("it goes on after 'end'");
  } catch (const Error& error) {
    fail(error.fault(), "the overlay, line {}: {}", line, error.what());
  }
}

bool OverlayReader::read(std::string_view line) {
  rest_ = line.substr(0, line.find_last_not_of(" \t\r") + 1);
  const std::string_view keyword = word();
  const bool is_last = is_spelling_of("end", keyword);
  if (keyword == "crs" && grid_.frame() != nullptr) {
    WorldFrame frame = *grid_.frame();
    frame.crs = word();
    grid_.set_frame(frame);
  } else if (keyword == "class") {
    TerrainClass terrain{.cost = number()};
    while (!rest_.empty()) terrain.names.push_back(unquote_name(word()));
    classes_.add(std::move(terrain));
  } else if (keyword == "cells") {
    while (!rest_.empty()) {
      const int count = whole(grid_.node_count() - classes_.cell_count());
      classes_.push_back(whole(classes_.classes().size()), count);
    }
  } else if (keyword == "one-way") {
    const NodeId first = cell();
    const Rectangle area{x_of(first), y_of(first), whole(grid_.width() - x_of(first))};
    // Stretches that overlapped could make a short text take very long.
    const Rectangle before = one_way_.empty() ? Rectangle{0, 0, 0} : one_way_.back().area;
    if (area.width == 0 || first < cell_at(before.x + before.width, before.y))
      reject("one-way stretches must have cells, and come in order without overlapping");
    one_way_.push_back({area, parse_arrow(word())});
  } else if (keyword == "link") {
    if (links_.size() == kMaxLinks)
      fail(Fault::over_limit, "the map has more than the limit of {} links", kMaxLinks);
    links_.push_back({{cell(), cell()}, number()});
  } else if (!is_last) {
    reject("expected 'class', 'cells', 'one-way', 'link' or 'end' and found '{:.40}'", keyword);
  }
  if (!rest_.empty()) reject("the line goes on with '{:.40}'", rest_);
  if (!is_last) return true;
  grid_.set_classes(std::move(classes_));
  grid_.add_passages(std::move(one_way_), std::move(links_));
  return false;
}

std::string_view OverlayReader::word() {
  const auto is_space = [](char letter) { return letter == ' ' || letter == '\t'; };
  const auto first = std::ranges::find_if_not(rest_, is_space);
  const auto last = std::find_if(first, rest_.end(), is_space);
  rest_ = {last, rest_.end()};
  return {first, last};
}

double OverlayReader::number() {
  const std::string_view text = word();
  const std::optional<double> value = parse_double(text);
  if (!value) reject("expected a cost and found '{:.40}'", text);
  return *value;
}

int OverlayReader::whole(std::size_t most) {
  const std::string_view text = word();
  std::size_t value = 0;
  const auto [end, error] =
      std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value);
  if (error != std::errc() || end != std::to_address(text.end()) || value > most)
    reject("expected a whole number from 0 to {} and found '{:.40}'", most, text);
  return static_cast<int>(value);
}

NodeId OverlayReader::cell() {
  const int x = whole(grid_.width() - 1);
  return cell_at(x, whole(grid_.height() - 1));
}

}  // namespace astar
