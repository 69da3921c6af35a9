// PBM, PGM and PPM images, as text or as bytes.

#include <vector>

#include "readers/image.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr bool is_white_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Reads a decimal number, with the white space and comments before it.
std::int64_t read_netpbm_number(Input& input, std::string_view what, std::size_t most_digits = 32) {
  for (bool in_comment = false;; input.skip(1)) {
    const std::string_view next = input.peek(most_digits).substr(0, most_digits);
    if (next.empty()) reject("the image ends before {}", what);
    in_comment = next[0] == '#' || (in_comment && next[0] != '\n' && next[0] != '\r');
    if (in_comment || is_white_space(next[0])) continue;
    std::size_t size = 0;
    while (size < next.size() && !is_white_space(next[size]) && next[size] != '#') ++size;
    input.skip(size);
    return Words(next.substr(0, size)).integer(what);
  }
}

// Fills `samples` from a row of bytes, in which each takes 1, 8 or 16 bits.
void unpack_samples(std::string_view row, std::size_t bits, std::vector<std::int64_t>& samples) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(row[at]); };
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (bits == 8) samples[i] = byte(i);
    if (bits == 16) samples[i] = (byte(2 * i) * 256) + byte((2 * i) + 1);
    if (bits == 1) samples[i] = (byte(i / 8) >> (7 - (i % 8))) & 1;
  }
}

}  // namespace

bool is_netpbm(std::string_view head) {
  if (head.size() < 3 || head[0] != 'P' || head[1] < '1' || head[1] > '6' || !is_white_space(head[2]))
    return false;
  // A list of edges may start with a node called P1.
  const std::size_t next = head.find_first_not_of(" \t\r\n", 2);
  return next == std::string_view::npos || !is_letter(head[next]);
}

Grid read_netpbm(Input& input, const PixelRule& rule) {
  const char kind = input.take(2, "the image")[1];
  const bool is_text = kind <= '3';
  const bool is_bitmap = kind == '1' || kind == '4';
  const std::size_t channels = kind == '3' || kind == '6' ? 3 : 1;
  const std::int64_t width = read_netpbm_number(input, "the width");
  const std::int64_t height = read_netpbm_number(input, "the height");
  check_grid_size(width, height);
  const std::int64_t white = is_bitmap ? 1 : read_netpbm_number(input, "the value of white");
  if (white < 1 || white > 65535) reject("the value of white is {}; it must be from 1 to 65535", white);
  if (!is_text && !input.peek(1).empty()) input.skip(1);

  PixelRows rows(input, rule, width, static_cast<unsigned>(white));
  std::vector<std::int64_t> samples(width * channels);
  const std::size_t wide_bits = white > 255 ? 16 : 8;
  const std::size_t bits = is_bitmap ? 1 : wide_bits;
  const std::size_t row_bytes = ((samples.size() * bits) + 7) / 8;
  for (std::int64_t y = 0; y < height; ++y) {
    if (is_text) {
      for (std::int64_t& sample : samples) sample = read_netpbm_number(input, "a pixel", is_bitmap ? 1 : 32);
    } else {
      if (input.peek(row_bytes).size() < row_bytes)
        reject("the image ends after {} of its {} rows", y, height);
      const std::string_view bytes = input.take(row_bytes, "the image");
      if (bits == 8 && channels == 1 && rows.try_add_plain(bytes)) {
        rows.end_row();
        continue;
      }
      unpack_samples(bytes, bits, samples);
    }
    const auto sample = [&](std::size_t at) {
      if (samples[at] < 0 || samples[at] > white)
        reject("pixel {},{} is {}, but white is {}", at / channels, y, samples[at], white);
      return static_cast<unsigned>(is_bitmap ? 1 - samples[at] : samples[at]);
    };
    for (std::size_t at = 0; at < samples.size(); at += channels) {
      if (channels == 1) {
        rows.add_grey(sample(at));
      } else {
        rows.add_colour(sample(at), sample(at + 1), sample(at + 2));
      }
    }
    rows.end_row();
  }
  return rows.build();
}

}  // namespace astar::formats
