#pragma once

// What a daemon holds, and changes to it, each as one line of JSON with its line break.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace astar {
namespace v1 {
class MapInfo;
class ListHeuristicsResponse_Heuristic;
class ReloadPluginsResponse_Change;
}  // namespace v1

std::string json_of(const v1::MapInfo& map);
std::string json_of(const v1::ListHeuristicsResponse_Heuristic& heuristic);
std::string json_of(const v1::ReloadPluginsResponse_Change& change);
std::string json_of_edit(std::string_view map, std::uint64_t revision, std::uint32_t first_added_arc,
                         std::size_t added_arcs);
std::string json_of_removal(std::string_view map);

}  // namespace astar
