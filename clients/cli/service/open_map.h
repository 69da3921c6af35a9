#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "clients/cli/arguments.h"
#include "clients/cli/service/service.h"

namespace astar::cli {

// The map that a command works on: one that the daemon keeps, or one lent to it for as long as this lasts.
class OpenMap {
 public:
  // Opens the MAP operand. Places that are letters of a text grid, here or in the queries, become "x,y".
  static OpenMap from(Arguments& arguments, std::span<FileQuery> queries = {});
  OpenMap(Service service, const std::string& name);
  OpenMap(Service service, AnyMap map, std::span<const SavedIndex> indexes = {});
  OpenMap(const OpenMap&) = delete;
  OpenMap& operator=(const OpenMap&) = delete;
  ~OpenMap();

  const Service& service() const { return service_; }
  const MapInfo& info() const { return info_; }
  const Shape& shape() const { return *info_.shape; }
  // Whether it is kept by name. Only then does its revision mean anything to the user.
  bool is_kept() const { return kept_; }
  bool has_positions() const { return shape().coordinates() != Coordinates::none; }
  // Whether it is worth drawing unasked. A large kept map would take longer to fetch than to search.
  bool is_quick_to_draw() const;
  // Downloads a kept map the first time.
  const Map& content();
  // Throws unless a search ran on this map, which it may not have after `map put --replace`. The map may have
  // grown, though not by nodes that its downloaded content lacks.
  void check_same(const Shape& searched) const;
  // Likewise for a node of a reply, which it returns.
  NodeId checked(NodeId node) const;
  // Warns if a scenario is for a grid of another size.
  void check_made_for(const QueryFile& file, const Arguments& arguments) const;

  // Shows progress.
  IndexStatus prepare(const Arguments& arguments) const;

  // "x,y" or a node's name. It downloads the map only when it must.
  std::string name_of(NodeId node);
  // Whether `name_of` would have to download it.
  bool lacks_names() const { return !shape().implies_names() && !content_; }
  // Instead of a download: makes up a number that `name_of` turns back into this name.
  NodeId adopt(const std::string& name);
  // The node that a place means outside world units, if that is plain without asking the daemon.
  std::optional<NodeId> node_at(const Place& place) const;
  // In world units. The map must have a frame or coordinates.
  Point position_of(NodeId node);

 private:
  Service service_;
  bool kept_;
  MapInfo info_;
  std::shared_ptr<const Map> content_;
  std::vector<std::string> adopted_;
};

}  // namespace astar::cli
