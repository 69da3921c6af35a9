#include "tests/fuzz/checks.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <string>

#include "readers/text.h"
#include "readers/write_map.h"
#include "solver/map/size_watch.h"

namespace astar::fuzz {
namespace {

void require(bool holds, std::string_view complaint) {
  if (holds) return;
  std::fprintf(stderr, "%.*s\n", static_cast<int>(complaint.size()), complaint.data());
  std::abort();
}

// A header may rightly declare millions of nodes without arcs, which are slow to build and show nothing new.
bool declares_millions(std::string_view text) {
  const std::string lower = formats::lower_case(text);
  const auto too_many = [](const std::string& word) {
    const auto count = formats::to_integer(word);
    return count > 100'000 && count <= kMaxGraphNodes;
  };
  const auto has = [&](const char* keyword) { return lower.find(keyword) != std::string::npos; };
  return (has("sp") || has("nodes") || has("coordinate")) &&
         std::ranges::any_of(formats::words_of_prose(text), too_many);
}

std::string written(const Map& map) {
  std::ostringstream out;
  write_map(map, out);
  return out.str();
}

}  // namespace

Sample::Sample(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return;
  choices = data[0];
  const std::string_view files(reinterpret_cast<const char*>(data) + 1, size - 1);
  const std::size_t split = files.find('\f');
  first = files.substr(0, split);
  if (split != std::string_view::npos) second = files.substr(split + 1);
}

void check_error(const Error& error) {
  const std::string_view message = error.what();
  require(message.size() < 8000, message);
  require(message.starts_with("sample") || message.starts_with("second"), message);
  require(std::ranges::none_of(message, [](unsigned char c) { return c < ' '; }), message);
}

void check_map(std::span<const NamedBytes> files, const LoadOptions& options) {
  if (declares_millions(files[0].bytes)) return;
  std::optional<AnyMap> map;
  try {
    // A few bytes of a compressed or sparse raster may rightly hold millions of cells.
    const SizeWatch watch([](std::size_t) { throw std::bad_alloc(); });
    map = parse_map(files, options);
  } catch (const std::bad_alloc&) {
    return;
  } catch (const Error& error) {
    check_error(error);
    return;
  }
  const std::string text = written(*map);
  require(written(parse_map({"copy", text})) == text, "the map changed when it was written and read again");
}

}  // namespace astar::fuzz
