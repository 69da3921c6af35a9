#pragma once

#include <string_view>
#include <utility>
#include <vector>

namespace astar::formats {

// The keys and values of a dictionary as Python prints it, such as {'weight': 4, 'shape': (2, 3)}. Strings
// lose their quotes, and np.float64(4.0) its wrapping. The views point into `text`. Throws for other text.
std::vector<std::pair<std::string_view, std::string_view>> split_python_dict(std::string_view text);

}  // namespace astar::formats
