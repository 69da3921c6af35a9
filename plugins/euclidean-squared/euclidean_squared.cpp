#include "plugins/geometric.h"

ASTAR_PLUGIN_EXPORT const astar_plugin_descriptor astar_plugin =
    geometric::describe<geometric::SquaredDistance>("euclidean-squared",
                                                    "dx^2 + dy^2; quick and greedy, with no guarantee");
