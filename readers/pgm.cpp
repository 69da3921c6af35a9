#include <vector>

#include "readers/cell_rows.h"
#include "readers/image.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr bool is_white_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Reads a decimal number, with the white space and comments before it.
std::int64_t read_pgm_number(Input& input, std::string_view what) {
  constexpr std::size_t kLongestNumber = 32;
  for (bool in_comment = false;; input.skip(1)) {
    const std::string_view next = input.peek(kLongestNumber);
    if (next.empty()) reject("the image ends before {}", what);
    in_comment = next[0] == '#' || (in_comment && next[0] != '\n' && next[0] != '\r');
    if (in_comment || is_white_space(next[0])) continue;
    std::size_t size = 0;
    while (size < next.size() && !is_white_space(next[size]) && next[size] != '#') ++size;
    input.skip(size);
    return Words(next.substr(0, size)).integer(what);
  }
}

}  // namespace

bool is_pgm(std::string_view head) {
  return head.size() > 2 && (head.starts_with("P2") || head.starts_with("P5")) && is_white_space(head[2]);
}

Grid read_pgm(Input& input, const PixelCost& cost_of) {
  if (!is_pgm(input.head())) reject("this is not a PNG or PGM image");
  const bool is_text = input.head()[1] == '2';
  input.skip(2);
  const std::int64_t width = read_pgm_number(input, "the width");
  const std::int64_t height = read_pgm_number(input, "the height");
  check_grid_size(width, height);
  const std::int64_t white = read_pgm_number(input, "the value of white");
  if (white < 1 || white > 65535) reject("the value of white is {}; it must be from 1 to 65535", white);
  if (!is_text && !input.peek(1).empty()) input.skip(1);

  std::vector<double> costs(white + 1);
  for (int grey = 0; grey <= white; ++grey) costs[grey] = cost_of(grey / static_cast<double>(white), 1);
  CellRows rows(input, width);
  const auto add = [&](std::int64_t grey) {
    if (grey < 0 || grey > white)
      reject("pixel {},{} is {}, but white is {}", rows.x(), rows.height(), grey, white);
    rows.add(costs[grey]);
  };
  const std::size_t row_bytes = width * (white > 255 ? 2 : 1);
  while (rows.height() < height) {
    if (is_text) {
      for (std::int64_t x = 0; x < width; ++x) add(read_pgm_number(input, "a pixel"));
    } else {
      const std::string_view row = input.peek(row_bytes);
      if (row.size() < row_bytes) reject("the image ends after {} of its {} rows", rows.height(), height);
      const auto byte = [&](std::int64_t at) { return static_cast<unsigned char>(row[at]); };
      for (std::int64_t x = 0; x < width; ++x)
        add(white > 255 ? (byte(2 * x) * 256) + byte((2 * x) + 1) : byte(x));
      input.skip(row_bytes);
    }
    rows.end_row();
  }
  return rows.build(Moves::four);
}

}  // namespace astar::formats
