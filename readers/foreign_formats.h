#pragma once

#include <string_view>

namespace astar::formats {

// Throws, naming the format, if a file starts like one that is not read. Otherwise its first lines could pass
// for titles, or fail with an error about quotes.
void refuse_foreign_format(std::string_view head);

}  // namespace astar::formats
