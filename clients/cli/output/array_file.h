#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <variant>

#include "clients/cli/service/open_map.h"

namespace astar::cli {

// One array of a dense field, with the slowest axis first.
struct FieldArray {
  std::span<const std::size_t> shape;
  std::variant<std::span<const double>, std::span<const std::int32_t>> items;
};

// The ending of the file's name chooses the format. The first throws if there is none for it.
void check_array_file(const std::string& path);
void save_array(const std::string& path, const FieldArray& array, OpenMap& map);

}  // namespace astar::cli
