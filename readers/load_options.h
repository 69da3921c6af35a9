#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "solver/map/edit.h"

namespace astar {

// Each option is spelled as on the command line, and an empty string leaves it unset. kTextOptions says what
// most of them mean. An option that the file's format has no use for is an error.
struct LoadOptions {
  std::string moves;  // the rule for queries that name none
  std::string nodes;
  std::string coordinates;
  std::string cost_column;
  bool undirected = false;  // every edge goes both ways
  std::string wall;
  std::string terrain;
  std::string format;
  std::string columns;
  std::string unknown;
  // The letters that queries will give as places. In a text grid, those with no other meaning are floor.
  // Other formats ignore this, since there such a place is a node's name.
  std::string letters;
  std::string links;  // for a grid, in any format: "FROM TO COST" for each, between semicolons
  std::string layer;
  std::string profile;
  std::string metric;
};

// An option that takes text, for the interfaces that set options by name.
struct TextOption {
  std::string_view name;  // the flag, without its dashes
  std::string LoadOptions::* field;
  std::string_view example;
  std::string_view help;
};

inline constexpr auto kTextOptions = std::to_array<TextOption>({
    {"format", &LoadOptions::format, "KIND", "What a table is: edges, adjacency or matrix"},
    {"terrain", &LoadOptions::terrain, "S=3,W=8", "Costs of map letters, numbers or classes"},
    {"wall", &LoadOptions::wall, "VALUE", "The number or letter that marks a wall, or none"},
    {"unknown", &LoadOptions::unknown, "COST", "The cost of unknown, no-data and empty cells"},
    {"layer", &LoadOptions::layer, "NAME", "The layers of a Tiled map, or the band of a GeoTIFF"},
    {"columns", &LoadOptions::columns, "TAIL,HEAD", "The columns that hold the ends of edges"},
    {"cost-column", &LoadOptions::cost_column, "NAME", "The column that holds the weight"},
    {"nodes", &LoadOptions::nodes, "FILE", "A graph's coordinates: a table or a DIMACS .co file"},
    {"coordinates", &LoadOptions::coordinates, "KIND", "What they are: planar or geographic"},
    {"profile", &LoadOptions::profile, "NAME",
     "Who travels on OpenStreetMap: car, bike, foot, or a profile of your own"},
    {"metric", &LoadOptions::metric, "NAME", "What their routes keep low: time or distance"},
});

// Throws if any option is set but those in `allowed`, which has their names between spaces. `file` says what
// they were given for.
void check_options(const LoadOptions& options, std::string_view file, std::string_view allowed);

// As an edit gives them.
std::vector<NewArc> links_of(const LoadOptions& options);

// The cost of an unknown cell, which is infinite by default.
double unknown_cost(const LoadOptions& options);

}  // namespace astar
