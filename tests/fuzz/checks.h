#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "readers/read_map.h"
#include "solver/error.h"

namespace astar::fuzz {

// A fuzzer's input: a character whose low bits choose options, a file, and after a form feed a second file.
struct Sample {
  Sample(const std::uint8_t* data, std::size_t size);

  bool option(unsigned bit) const { return ((choices >> bit) & 1U) != 0; }

  unsigned choices = 0;
  std::string_view first;
  std::string_view second;
};

// Aborts unless the message is short, names the file and holds no control character.
void check_error(const Error& error);

// Aborts unless the files give a good error, or a map that survives being written and read again.
void check_map(std::span<const NamedBytes> files, const LoadOptions& options);

}  // namespace astar::fuzz
