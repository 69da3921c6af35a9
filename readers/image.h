#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "readers/cell_rows.h"
#include "readers/input.h"
#include "solver/kinds/grid/grid.h"

namespace astar::formats {

// How a colour turns grey. Neither rule corrects for gamma.
enum class GreyRule : std::uint8_t {
  mean,  // of the three channels
  luma,  // by the weights of Rec. 601, as in Nav2's map server
};

struct Shade {
  double grey = 0;        // from 0 (black) to 1
  double opacity = 1;     // from 0 (clear) to 1
  bool is_lossy = false;  // whether compression may have changed the grey
};

struct PixelRule {
  GreyRule grey;
  std::function<double(const Shade&)> cost_of;
};

// Turns an image's pixels into cells, row by row.
class PixelRows {
 public:
  // A colour's channels run from 0 to `white`.
  PixelRows(Input& input, const PixelRule& rule, std::int64_t width, unsigned white = 255,
            bool is_lossy = false);

  void add_grey(unsigned grey) { rows_.add(opaque_costs_[std::size_t{3} * grey]); }
  // The quick way to add a byte for each pixel. Adds none, and returns false, unless all are floor or wall.
  bool try_add_plain(std::string_view greys) { return rows_.try_add_plain(greys, plain_greys_); }
  // Opacity runs from 0 to 255.
  void add_colour(unsigned red, unsigned green, unsigned blue, unsigned opacity = 255) {
    const unsigned thirds = rule_.grey == GreyRule::mean ? red + green + blue : 3 * luma(red, green, blue);
    rows_.add(opacity == 255 ? opaque_costs_[thirds] : cost_of(thirds, opacity));
  }
  void end_row() { rows_.end_row(); }
  // For an image that came from the bottom up.
  void flip() { rows_.flip(); }
  Grid build() const { return rows_.build(Moves::four); }

 private:
  // GraphicsMagick, which Nav2 uses, rounds to 16 bits and then truncates to 8.
  static unsigned luma(std::uint64_t red, std::uint64_t green, std::uint64_t blue) {
    return ((257 * ((299 * red) + (587 * green) + (114 * blue))) + 500) / 257'000;
  }
  double cost_of(unsigned thirds, unsigned opacity) const;

  const PixelRule& rule_;
  unsigned white_;
  bool is_lossy_;
  CellRows rows_;
  std::vector<double> opaque_costs_;  // by three times the grey
  CellRows::PlainLetters plain_greys_{};
};

bool is_png(std::string_view head);
bool is_netpbm(std::string_view head);
bool is_bmp(std::string_view head);
bool is_jpeg(std::string_view head);

Grid read_png(Input& input, const PixelRule& rule);
Grid read_netpbm(Input& input, const PixelRule& rule);
Grid read_bmp(Input& input, const PixelRule& rule);
Grid read_jpeg(Input& input, const PixelRule& rule);

// Any of them.
Grid read_image(Input& input, const PixelRule& rule);

}  // namespace astar::formats
