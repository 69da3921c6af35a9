#include "clients/cli/draw/terminal_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <vector>

namespace astar::cli {
namespace {

constexpr std::size_t kMaxNamedNodes = 40;
constexpr double kPixelsBetweenNodes = 24;
constexpr int kSpareRows = 6;  // for the command above a map, and the answer and the prompt below it

// One column of one line.
struct Glyph {
  std::string text;  // empty under the rest of a label
  Colour foreground;
  Colour background;
  bool is_label = false;
};
using Line = std::vector<Glyph>;

std::string letter_for(Ink ink) { return {" .~#o+*"[static_cast<int>(ink)]}; }

// The nearest of xterm's 256 colours: a cube of six levels, or a ramp of 24 greys.
int xterm_colour(Colour colour) {
  const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
  if (most - least < 20) return 232 + std::clamp((((most + least) / 2) - 3) / 10, 0, 23);
  const auto level = [](int value) { return value < 48 ? 0 : std::max(1, (value - 35) / 40); };
  return 16 + (36 * level(colour.red)) + (6 * level(colour.green)) + level(colour.blue);
}

void set_colour(std::string& text, int layer, Colour colour, const Terminal& terminal) {
  auto out = std::back_inserter(text);
  if (terminal.true_colour) {
    fmt::format_to(out, "\x1b[{};2;{};{};{}m", layer, colour.red, colour.green, colour.blue);
  } else {
    fmt::format_to(out, "\x1b[{};5;{}m", layer, xterm_colour(colour));
  }
}

std::vector<Line> whole_cells(const Canvas& canvas, int cell_width, bool colour) {
  std::vector<Line> lines(canvas.height());
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) {
      const Pixel& pixel = canvas.at(x, y);
      const std::string dot = pixel.ink == Ink::wall || pixel.ink == Ink::path ? " " : "·";
      const Colour faint = mix(pixel.colour, palette::kWall, 0.25);
      lines[y].push_back({colour ? dot : letter_for(pixel.ink), faint, pixel.colour});
      if (cell_width == 2) lines[y].push_back({" ", faint, pixel.colour});
    }
  }
  return lines;
}

std::vector<Line> stacked_pixels(const Canvas& canvas, bool colour) {
  std::vector<Line> lines((canvas.height() + 1) / 2);
  for (int y = 0; y < canvas.height(); y += 2) {
    for (int x = 0; x < canvas.width(); ++x) {
      const Pixel& upper = canvas.at(x, y);
      const Pixel& lower = canvas.at(x, std::min(y + 1, canvas.height() - 1));
      lines[y / 2].push_back(
          {colour ? "▀" : letter_for(std::max(upper.ink, lower.ink)), upper.colour, lower.colour});
    }
  }
  return lines;
}

// Leaves the label out where it would cover another.
void put_label(Line& line, int column, const Glyph& label) {
  const int width = display_width(label.text);
  if (width == 0 || width > std::ssize(line)) return;
  const auto first =
      line.begin() + std::clamp<std::ptrdiff_t>(column - ((width - 1) / 2), 0, std::ssize(line) - width);
  if (std::any_of(first, first + width, [](const Glyph& glyph) { return glyph.is_label; })) return;
  std::fill_n(first, width, Glyph{"", label.foreground, label.background, true});
  first->text = label.text;
}

std::string join(const std::vector<Line>& lines, const Terminal& terminal) {
  std::string text;
  for (const Line& line : lines) {
    const Glyph* last = nullptr;
    for (const Glyph& glyph : line) {
      if (terminal.colour) {
        if (last == nullptr || glyph.foreground != last->foreground)
          set_colour(text, 38, glyph.foreground, terminal);
        if (last == nullptr || glyph.background != last->background)
          set_colour(text, 48, glyph.background, terminal);
      }
      text += glyph.text;
      last = &glyph;
    }
    if (terminal.colour) text += "\x1b[0m";
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

// The last column stays empty: terminals differ over where the cursor is after a full line.
TerminalMap::TerminalMap(const Map& map, const Terminal& terminal)
    : plane_(Plane::of(map)),
      terminal_(terminal),
      columns_(std::max(1, terminal.columns - 1)),
      rows_(std::max(4, terminal.rows - kSpareRows)) {
  const Box& bounds = plane_->bounds();
  if (!plane_->is_tiled()) {
    // A few nodes do not need a whole screen.
    const auto side = static_cast<int>(kPixelsBetweenNodes * std::sqrt(map.node_count()));
    columns_ = std::min(columns_, side);
    rows_ = std::min(rows_, side / 2);
  } else if (bounds.height() <= rows_ && bounds.width() <= columns_) {
    // Narrow cells distort the map, but without colour they are the only way to show every one.
    const int narrow = terminal.colour ? 0 : 1;
    cell_width_ = 2 * bounds.width() <= columns_ ? 2 : narrow;
  }
}

std::string TerminalMap::render(const Scene& scene) {
  const Box extent = scene.agents.empty() ? plane_->extent(scene) : plane_->bounds();
  if (!painter_ || !painter_->view().box().contains(extent)) {
    painter_.emplace(*plane_, plane_->view(extent, columns_, 2 * rows_, 1), 0);
  }
  Canvas canvas = painter_->paint(scene);
  const auto colour_of = [](Scene::Agent agent) {
    return agent.node == agent.goal ? palette::kStart : palette::kPath;
  };
  for (const Scene::Agent agent : scene.agents)
    canvas.square(painter_->pixel_of(agent.goal), {{palette::kEarly, Ink::expanded}, 1});
  for (const Scene::Agent agent : scene.agents)
    canvas.square(painter_->pixel_of(agent.node), {{colour_of(agent), Ink::path}, 1});
  std::vector<Line> lines = cell_width_ == 0 ? stacked_pixels(canvas, terminal_.colour)
                                             : whole_cells(canvas, cell_width_, terminal_.colour);

  const Map& map = plane_->map();
  const bool named = map.node_names() != nullptr && map.node_count() <= kMaxNamedNodes;
  const auto put_text = [&](NodeId node, const std::string& text, Colour foreground, Colour background) {
    const Point pixel = painter_->pixel_of(node);
    const auto x = static_cast<int>(std::floor(pixel.x));
    const auto y = static_cast<int>(std::floor(pixel.y));
    if (!canvas.contains(x, y)) return;
    put_label(lines[cell_width_ == 0 ? y / 2 : y], std::max(1, cell_width_) * x,
              {text, foreground, background});
  };
  const auto label = [&](NodeId node, const std::string& letter, Colour foreground, Colour background) {
    put_text(node, named ? printable(map.describe(node)) : letter + (cell_width_ == 2 ? " " : ""), foreground,
             background);
  };
  // Agents show the last digits of their numbers, where there is room for any.
  for (std::size_t i = 0; (named || cell_width_ > 0) && i < scene.agents.size(); ++i) {
    put_text(scene.agents[i].node, cell_width_ == 1 ? std::to_string(i % 10) : fmt::format("{:<2}", i % 100),
             palette::kWhite, colour_of(scene.agents[i]));
  }
  for (const NodeId node : scene.starts) label(node, "S", palette::kWhite, palette::kStart);
  for (const NodeId node : scene.goals) label(node, "G", palette::kWhite, palette::kGoal);
  for (NodeId node = 0; named && node < map.node_count(); ++node) {
    if (map.is_open(node)) label(node, "", palette::kWall, palette::kFloor);
  }
  return join(lines, terminal_);
}

std::string TerminalMap::caption() const {
  if (!plane_->is_tiled() || !painter_) return "";
  const Box& bounds = plane_->bounds();
  const Box box = painter_->view().box();
  const bool merges_rows = cell_width_ == 0 && !terminal_.colour;
  if (painter_->view().scale == 1 && !merges_rows && box.contains(plane_->bounds())) return "";
  const auto cells = [&](double units) { return std::floor(std::round(units) / plane_->tile_side()); };
  return fmt::format("cells {:.0f},{:.0f} to {:.0f},{:.0f} of {:.0f} x {:.0f}", cells(box.left),
                     cells(box.top), cells(std::min(box.right, bounds.width())) - 1,
                     cells(std::min(box.bottom, bounds.height())) - 1, cells(bounds.width()),
                     cells(bounds.height()));
}

void print_scene(const Map& map, const Scene& scene) {
  const Terminal terminal = Terminal::of(stdout);
  TerminalMap drawing(map, terminal);
  print(drawing.render(scene));
  if (const std::string caption = drawing.caption(); !caption.empty())
    print(terminal.paint(Tone::faint, caption) + '\n');
}

}  // namespace astar::cli
