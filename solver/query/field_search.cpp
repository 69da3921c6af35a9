#include "solver/query/field_search.h"

#include <algorithm>
#include <utility>

#include "solver/fail.h"

namespace astar {
namespace {

constexpr std::uint64_t kFieldSlice = 1024;
// The queue gives out costs that are closer than this share in any order.
constexpr double kQueueTies = 1e-9;

}  // namespace

FieldSearch::FieldSearch(const Solver& solver, Snapshot revision, const Travel& travel,
                         const FieldQuery& query)
    : query_(solver.plugins(), solver.workspaces(), std::move(revision), travel, {}, Tracing::off),
      wants_steps_(query.steps) {
  const bool is_from = query.direction == Direction::from;
  if (query.ends.empty()) reject("the field has no {}", is_from ? "start" : "goal");
  check_end_count(query.ends.size(), is_from ? "starts" : "goals");
  for (const Place& place : query.ends) {
    const NodeId end = view().match(place, is_from ? "start" : "goal").node;
    ends_.push_back(view().is_usable(end) ? end : kNoNode);
  }
  query_.state_graph = view().make_state_graph();
  if (!query_.state_graph)
    reject("a field needs paths that go from node to node, and those of moves {} do not",
           name_of(view().moves()));

  graph().admit(ends_);
  StateQuery& states = query_.states = {&graph(), query.direction};
  std::vector<StateId> at_end;
  for (std::int32_t source = 0; std::cmp_less(source, ends_.size()); ++source) {
    if (ends_[source] == kNoNode) continue;
    at_end.clear();
    if (is_from) {
      at_end.push_back(graph().start_at(ends_[source]));
    } else {
      graph().states_at(ends_[source], at_end);
    }
    for (const StateId state : at_end) states.departures.push_back({state, 0});
    sources_.resize(states.departures.size(), source);
  }
  if (sources_.empty()) passed_ = kInfinity;
}

std::unique_ptr<FieldSweep> FieldSearch::make_sweep(const FieldArrays& arrays) const {
  if (sources_.empty()) return nullptr;
  return graph().make_sweep({ends_, query_.states.direction, arrays.costs, arrays.steps,
                             query_.revision->index(view().moves()), query_.workspaces});
}

// The view's own engine is quicker, but knows one start and no steps.
void FieldSearch::begin() {
  const Engine::Parts parts = {query_.workspaces, query_.target, Tracing::off, query_.events};
  const bool runs_forwards = query_.states.direction == Direction::from || graph().is_symmetric();
  if (sources_.size() == 1 && runs_forwards && steps_join_up() && !wants_steps_ &&
      !view().map().has_spots()) {
    query_.engine = view().make_engine(parts);
  } else {
    std::unique_ptr<StateEngine> engine = StateEngine::make(parts, query_.states);
    over_states_ = engine.get();
    query_.engine = std::move(engine);
  }
  marks_ = query_.workspaces.lease(1, view().map().node_count());
  mark_ = marks_->labels.next_epoch(255);
  query_.target.estimator.begin(listener_);
  query_.engine->begin(ends_[sources_.front()], query_.rules);
}

bool FieldSearch::advance(std::uint64_t budget, std::vector<Reached>& settled) {
  while (passed_ != kInfinity && budget > 0) {
    if (!query_.engine) begin();
    const std::uint64_t slice = std::min(budget, kFieldSlice);
    budget -= slice;
    const bool is_over = query_.engine->advance(slice) != Status::running;
    const double passed = is_over ? kInfinity : query_.engine->progress().bound * (1 - kQueueTies);
    // Waiting for a quarter more keeps the looks at each node few.
    if (is_over || (passed > passed_ && waiting_.size() > left_waiting_ + (left_waiting_ / 4)))
      settle_below(passed, settled);
  }
  return passed_ == kInfinity;
}

// Stands in for a heuristic, to hear of each node that is opened.
void FieldSearch::note(std::span<const NodeId> nodes, double* estimates) {
  auto* const marks = marks_->labels.as<std::uint8_t>();
  const Map& map = view().map();
  const bool keeps_opened = map.has_spots();
  for (const NodeId node : nodes) {
    *estimates++ = 0;
    if (std::exchange(marks[map.index_of(node)], mark_) == mark_) continue;
    waiting_.push_back(node);
    if (keeps_opened) opened_.push_back(node);
  }
}

void FieldSearch::settle_below(double passed, std::vector<Reached>& settled) {
  std::size_t count = settled.size();
  settled.resize(count + waiting_.size());
  left_waiting_ = 0;
  costs_.resize(waiting_.size());
  query_.engine->costs_to(waiting_, costs_.data());
  for (std::size_t i = 0; const NodeId node : waiting_) {
    const double cost = costs_[i++];
    settled[count] = {node, cost * view().unit()};
    waiting_[left_waiting_] = node;
    count += static_cast<std::size_t>((cost < passed) & !is_too_dear(cost));
    left_waiting_ += static_cast<std::size_t>(cost >= passed);
  }
  waiting_.resize(left_waiting_);
  settled.resize(count);
  passed_ = passed;
}

std::vector<Stretch> FieldSearch::stretches() const {
  if (over_states_ == nullptr || !view().map().has_spots()) return {};
  return graph().stretches({query_.states.direction, view().max_cost(), opened_,
                            [this](StateId state) { return over_states_->cost_to(state); }});
}

FieldSearch::Lead FieldSearch::lead_of(NodeId node) const {
  const auto [departure, step] = over_states_->lead_of(over_states_->state_of(node));
  return {sources_[departure], step};
}

}  // namespace astar
