#include "readers/tiled/layer_data.h"

#include <zlib.h>
#include <zstd.h>

#include <memory>
#include <string>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats::tiled {
namespace {

constexpr std::uint32_t kWithoutFlips = 0x0FFF'FFFF;
constexpr std::string_view kSpace = " \t\r\n";

std::string from_base64(std::string_view text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  unsigned bits = 0;
  unsigned held = 0;
  for (const char c : text) {
    if (c == '=' || kSpace.find(c) != std::string_view::npos) continue;
    const std::size_t digit = kDigits.find(c);
    if (digit == std::string_view::npos) reject("its base64 data has {}", excerpt({&c, 1}));
    bits = (bits << 6U) | digit;
    held += 6;
    if (held >= 8) bytes.push_back(static_cast<char>(bits >> (held -= 8)));
  }
  return bytes;
}

// Only the room that is filled gets touched, so a false size costs nothing.
std::string unpacked(std::string packed, const std::string& compression, std::size_t most) {
  if (compression.empty()) return packed;
  const auto room = std::make_unique_for_overwrite<char[]>(most);
  std::size_t size = 0;
  bool is_whole = false;
  if (compression == "zstd") {
    size = ZSTD_decompress(room.get(), most, packed.data(), packed.size());
    is_whole = ZSTD_isError(size) == 0;
  } else if (compression == "zlib" || compression == "gzip") {
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(room.get()),
                    .avail_out = static_cast<uInt>(most)};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) throw std::bad_alloc();  // 32: with either header
    is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    size = stream.total_out;
    inflateEnd(&stream);
  } else {
    reject("its compression is {}; save it with zlib, gzip, zstd or none", excerpt(compression));
  }
  if (!is_whole) reject("its {} data is damaged, or has more tiles than fit", compression);
  return {room.get(), size};
}

}  // namespace

std::vector<std::uint32_t> tile_numbers(const Json& layer, const Json& data, std::size_t count) {
  std::vector<std::uint32_t> numbers;
  const auto add = [&](std::optional<std::int64_t> number, const auto& spell) {
    // Some tools write the flips as a sign.
    if (!number || *number < INT32_MIN || *number > UINT32_MAX)
      reject("{} is no tile number", excerpt(spell()));
    numbers.push_back(static_cast<std::uint32_t>(*number) & kWithoutFlips);
  };
  if (data.is_array()) {
    for (const Json& item : data) {
      add(item.is_number_integer() ? std::optional(item.get<std::int64_t>()) : std::nullopt,
          [&] { return text_in(item); });
    }
  } else if (const std::string text = text_in(data); text_in(member(layer, "encoding")) == "base64") {
    const std::string bytes = unpacked(from_base64(text), text_in(member(layer, "compression")), 4 * count);
    for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) {
      std::uint32_t number = 0;
      for (std::size_t byte = 4; byte-- > 0;)
        number = (number << 8U) | static_cast<unsigned char>(bytes[at + byte]);
      numbers.push_back(number & kWithoutFlips);
    }
  } else {
    constexpr std::string_view kBetween = ", \t\r\n";
    for (std::size_t at = text.find_first_not_of(kBetween); at < text.size();) {
      const std::string_view word = std::string_view(text).substr(at, text.find_first_of(kBetween, at) - at);
      add(to_integer(word), [&] { return word; });
      at = text.find_first_not_of(kBetween, at + word.size());
    }
  }
  if (numbers.size() != count) reject("it has {} tiles where {} belong", numbers.size(), count);
  return numbers;
}

}  // namespace astar::formats::tiled
