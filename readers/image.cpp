#include "readers/image.h"

#include <algorithm>
#include <array>

#include "readers/foreign_formats.h"
#include "readers/format.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

struct Decoder {
  bool (*has_signature)(std::string_view head);
  Grid (*read)(Input& input, const PixelRule& rule);
};

constexpr auto kDecoders = std::to_array<Decoder>(
    {{is_png, read_png}, {is_netpbm, read_netpbm}, {is_bmp, read_bmp}, {is_jpeg, read_jpeg}});

const Decoder* decoder_for(std::string_view head) {
  const auto found =
      std::ranges::find_if(kDecoders, [&](const Decoder& decoder) { return decoder.has_signature(head); });
  return found == kDecoders.end() ? nullptr : &*found;
}

// Dark is wall. What is transparent lies on white.
double cost_in_picture(const Shade& shade) {
  return 1 - (shade.opacity * (1 - shade.grey)) < 0.5 ? kInfinity : 1;
}

}  // namespace

PixelRows::PixelRows(Input& input, const PixelRule& rule, std::int64_t width, unsigned white, bool is_lossy)
    : rule_(rule), white_(white), is_lossy_(is_lossy), rows_(input, width) {
  for (unsigned thirds = 0; thirds <= 3 * white; ++thirds) opaque_costs_.push_back(cost_of(thirds, 255));
  plain_greys_.fill(2);
  for (std::size_t grey = 0; grey <= std::min(white, 255U); ++grey) {
    if (opaque_costs_[3 * grey] == 1) plain_greys_[grey] = 0;
    if (opaque_costs_[3 * grey] == kInfinity) plain_greys_[grey] = 1;
  }
}

double PixelRows::cost_of(unsigned thirds, unsigned opacity) const {
  return rule_.cost_of({thirds / (3.0 * white_), opacity / 255.0, is_lossy_});
}

Grid read_image(Input& input, const PixelRule& rule) {
  if (const Decoder* decoder = decoder_for(input.head())) return decoder->read(input, rule);
  refuse_foreign_format(input.head());
  reject("this is not a PNG, PGM, BMP or JPEG image");
}

const Format kImage = {.description = "an image",
                       .options = "moves",
                       .has_signature = [](std::string_view head) { return decoder_for(head) != nullptr; },
                       .read = [](const MapFile& file) -> AnyMap {
                         return read_image(file.input, {GreyRule::mean, cost_in_picture});
                       }};

}  // namespace astar::formats
