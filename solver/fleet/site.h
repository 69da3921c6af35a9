#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "solver/fleet/instance.h"
#include "solver/fleet/plan.h"
#include "solver/revision/derived.h"

namespace astar::fleet {

// A roadmap and the distance tables of recent goals. A revision keeps its latest, so that planning again does
// not measure again. Any thread may use it.
class Survey final : public Derived::FleetState {
 public:
  using Words = std::shared_ptr<const std::uint16_t>;

  Survey(Roadmap roadmap, Travel travel) : roadmap_(std::move(roadmap)), travel_(std::move(travel)) {}

  const Roadmap& roadmap() const { return roadmap_; }
  bool serves(const Travel& travel) const;
  // Null unless it has that table.
  Words table_of(Vertex goal) const;
  void keep(Vertex goal, Words words);
  std::size_t bytes() const override;

 private:
  std::size_t table_bytes() const { return tables_.size() * DistanceTable::bytes_for(roadmap_); }

  Roadmap roadmap_;
  Travel travel_;
  mutable std::mutex mutex_;
  std::unordered_map<Vertex, Words> tables_;
};

// A map as a fleet finds it. The constructor refuses the options that a fleet cannot honour.
class Site {
 public:
  Site(Snapshot revision, Travel travel, std::span<const Agent> agents);

  // Returns true once it has a survey, which all that follows needs.
  bool advance(std::int64_t& work);
  Survey& survey() const { return *survey_; }
  const Roadmap& roadmap() const { return survey_->roadmap(); }

  std::uint64_t revision() const { return revision_->number(); }
  // Errors call the place the agent's `role`.
  NodeId locate(const Place& place, AgentId agent, std::string_view role) const;
  std::vector<NodeId> locate_path(const Agent& given, AgentId agent) const;
  // kNoVertex for a node that is blocked.
  Vertex vertex_of(NodeId node) const { return roadmap().vertices[view_->map().index_of(node)]; }
  std::string describe(NodeId node) const { return view_->map().describe(node); }
  // Until a revision has it, and so counts it.
  std::size_t unshared_bytes() const { return builder_ ? builder_->bytes() : 0; }

 private:
  Snapshot revision_;
  Travel travel_;
  std::unique_ptr<MapView> view_;
  std::optional<RoadmapBuilder> builder_;
  std::shared_ptr<Survey> survey_;
};

}  // namespace astar::fleet
