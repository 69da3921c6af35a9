#pragma once

#include "readers/json_file.h"

namespace astar::formats::tiled {

// A map or a tileset, in the shape of Tiled's JSON whichever way it was saved. Numbers may be strings.
Json read_document(Input& input);

// Throws unless the member is a whole number of 32 bits, with or without a sign.
std::int64_t whole_number(const Json& value, std::string_view key);

}  // namespace astar::formats::tiled
