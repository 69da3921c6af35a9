#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "clients/cli/service/access.h"
#include "clients/cli/service/shape.h"
#include "json/distance_field.h"
#include "readers/query_file.h"
#include "solver/error.h"
#include "solver/fleet/plan.h"
#include "solver/heuristic/plugin_set.h"
#include "solver/map/edit.h"
#include "solver/query/result.h"
#include "solver/revision/live_map.h"

namespace astar::cli {

struct HeuristicInfo {
  std::string name;
  std::string description;
  std::string json;
};

struct PluginChange {
  bool failed;
  std::string message;
  std::string json;
};

struct MapInfo {
  std::string name;
  std::uint64_t revision = 0;
  std::shared_ptr<const Shape> shape;
  std::uint64_t bytes = 0;
  std::vector<IndexStatus> indexes;
  std::string json;
};

struct Edited {
  std::uint64_t revision = 0;
  ArcId first_added_arc = 0;
};

struct Upload {
  MapInfo info;
  std::shared_ptr<const Map> content;  // the server's own copy, if that is in this process
};

struct SearchCall {
  Place from;
  std::vector<Place> goals;
  Options options;
  // Optional: hears of the ends, after snapping.
  std::function<void(const Shape& searched, NodeId start, std::span<const NodeId> goals)> on_start;
  // Setting this asks for a trace.
  std::function<void(std::span<const Event>)> on_events;
  // Setting this has a graph's nodes sent by name. It gives the number that stands for each in the result.
  std::function<NodeId(const std::string&)> node_called;
};

struct FieldCall {
  std::span<const Place> ends;
  Direction direction;
  Options options;
  bool steps = false;
  bool dense = false;
};

struct BatchCall {
  std::span<const FileQuery> queries;
  Options options;
  bool paths = false;
  unsigned threads = 0;
  // The node that a place means, where the client can tell. Nodes travel faster than places.
  std::function<std::optional<NodeId>(const Place&)> node_at;
  // In the order of the queries.
  std::function<void(std::size_t query, const Result&)> on_result;
};

struct FleetCall {
  std::vector<Agent> agents;
  Options options;
  FleetOptions fleet;  // without its travel
  unsigned threads = 0;
  bool paths = false;
};

// One query of a batch could not be answered.
class QueryError : public Error {
 public:
  QueryError(std::size_t query, const Error& cause) : Error(cause), query_(query) {}
  std::size_t query() const { return query_; }

 private:
  std::size_t query_;
};

struct Connection;

// The daemon's calls in the solver's types. It is a gRPC client whether the daemon is another process or this
// one. Failures are thrown as astar::Error.
class Service {
 public:
  static Service at(const std::string& address, const Access& access);
  // `threads` is 0 for one per core.
  static Service in_process(PluginSet plugins, unsigned threads);

  std::vector<HeuristicInfo> heuristics() const;
  std::vector<PluginChange> reload_plugins() const;

  std::vector<MapInfo> maps() const;
  MapInfo describe(const std::string& name) const;
  AnyMap download(const std::string& name) const;
  // Has the daemon hold a map under a made-up name until `release`, which never throws.
  // The indexes are of use only in this process.
  Upload upload(AnyMap map, std::span<const SavedIndex> indexes) const;
  void release(const std::string& name) const;

  MapInfo put(const std::string& name, const Map& map, bool replace) const;
  // Returns the new revision.
  Edited edit(const std::string& name, const Edit& edit) const;
  IndexStatus prepare(const std::string& name, const PrepareOptions& options) const;
  void remove(const std::string& name) const;

  Result search(const std::string& map, const SearchCall& call) const;
  void batch(const std::string& map, const BatchCall& call) const;
  DistanceField reach(const std::string& map, const FieldCall& call) const;
  // Returns the revision that it ran on.
  std::uint64_t matrix(const std::string& map, std::span<const Place> starts, std::span<const Place> goals,
                       const Options& options, unsigned threads,
                       const std::function<void(std::span<const double> costs)>& on_row) const;
  FleetPlan plan_fleet(const std::string& map, const FleetCall& call) const;
  std::optional<Flaw> check_fleet(const std::string& map, const FleetCall& call) const;

 private:
  explicit Service(Connection* connection) : connection_(connection) {}

  // It lasts until the process ends, since shutting gRPC down takes longer than most commands do.
  Connection* connection_;
};

}  // namespace astar::cli
