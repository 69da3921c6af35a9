#pragma once

// The examples that end each --help. The end-to-end tests run them, in this order.
namespace astar::cli::help {

inline constexpr const char* kProgram = R"(Examples:
  astar solve examples/harbour.map --from 3,32 --to 73,4 --watch
  astar batch examples/mazes.txt --output arrows
  astar solve --help

MAP is a file, or @NAME for a map that a daemon holds. A cell is X,Y: its column,
then its row, counted from 0 at the top left.)";

inline constexpr const char* kSolve = R"(Examples:
  astar solve examples/harbour.map --from 3,32 --to 73,4
  astar solve examples/harbour.map --from 3,32 --to 73,4 --heuristic zero --watch
  astar solve examples/harbour.map --from 3,32 --via 30,12 --to 73,4
  astar solve examples/harbour.map --from 3,32 --to 73,4 --terrain S=3,W=8 --picture path.png
  astar solve examples/trails.csv --nodes examples/places.csv --from Harbour --to Summit --json

Exits with 0 when a path is found, 1 when none is, and 2 on an error.)";

inline constexpr const char* kBatch = R"(Examples:
  astar batch examples/harbour.map examples/harbour-trips.csv --prepare
  astar batch examples/harbour.map examples/harbour-trips.csv --paths --output csv
  astar batch examples/mazes.txt --heuristic manhattan --output arrows

Exits with 0 when every query is answered, 1 when an answer that is guaranteed
optimal contradicts a length in the file, and 2 on an error.)";

inline constexpr const char* kReach = R"(Examples:
  astar reach examples/harbour.map --from 3,32 --max-cost 60
  astar reach examples/trails.csv --from Harbour --from Summit --output csv
  astar reach examples/harbour.map --to 73,4 --save-costs costs.npy --save-steps steps.npy

Exits with 1 when every start or goal is blocked.)";

inline constexpr const char* kMatrix = R"(Examples:
  astar matrix examples/trails.csv --from Harbour Mill --to Summit Abbey Lighthouse
  astar matrix examples/harbour.map --from 3,32 73,4 30,12 --output csv)";

inline constexpr const char* kFleet = R"(Examples:
  astar fleet examples/warehouse.map examples/robots.csv --seconds 0.1 --watch
  astar fleet examples/warehouse.map examples/robots.csv --agents 3 --paths --order

It prints one JSON object. Exits with 0 when a plan is found or passes the check,
1 when not, and 2 on an error.)";

inline constexpr const char* kMap = R"(Examples:
  astar map put harbour examples/harbour.map
  astar map prepare harbour
  astar solve @harbour --from 3,32 --to 73,4

These need a daemon: --server, else $ASTAR_SERVER, else 127.0.0.1:50051.)";

inline constexpr const char* kEdit = R"(Examples:
  astar map edit harbour --wall 20,10,8,1 --clear 23,10 --cost 10,26,4,4 2.5
  astar map put trails examples/trails.csv
  astar map edit trails --close Mill Ford --arc Harbour Mill 12
  astar map edit trails --remove-node Quarry --add-node Hut --add-arc Ford Hut 3 --add-arc Hut Ford 3

An AREA is X,Y or X,Y,WIDTH,HEIGHT. The changes apply in order, all or none.)";

inline constexpr const char* kPlugin = R"(Examples:
  astar plugin list)";

inline constexpr const char* kReload = R"(Examples:
  astar plugin reload

Exits with 1 when a library cannot be loaded. Its earlier version then stays in use.)";

inline constexpr const char* kCheck = R"(Examples:
  astar plugin check octile examples/harbour.map
  astar plugin check manhattan examples/harbour.map --moves 4 --queries 100

Exits with 1 when the plugin breaks what it declares.)";

inline constexpr const char* kProfile = R"(Examples:
  astar profile car > lorry.yaml
  astar solve porto.osm.pbf --profile lorry.yaml --world --from -8.61,41.15 --to -8.63,41.16)";

}  // namespace astar::cli::help
