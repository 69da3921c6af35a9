// The search loop among corners.

#include <algorithm>

#include "solver/kinds/grid/angles/corner_space.h"
#include "solver/kinds/grid/angles/guide.h"
#include "solver/method/a_star.h"
#include "solver/search/best_first.h"
#include "solver/search/workspace.h"

namespace astar::angles {
namespace {

template <Tracing tracing>
class AngleEngine final : public Engine {
 public:
  AngleEngine(const Parts& parts, const AngleView& view, const AngleIndex* index)
      : workspace_(parts.workspaces.lease(sizeof(CornerSpace::Label), view.grid().slot_count())),
        goals_(parts.target.goals.nodes()),
        space_(workspace_->labels, view),
        guide_(view, parts.target, index),
        loop_(space_, guide_, workspace_->frontier, workspace_->successors, parts.events) {}

  void begin(NodeId start, const Rules& rules) override {
    loop_.begin(start, guide_.begin(rules));
    joined_ = 0;
  }

  // One scan can take as long as thousands of expansions, so the scans count towards the budget.
  Status advance(std::uint64_t budget) override {
    const std::uint64_t effort_before = space_.effort();
    std::uint64_t done = 0;
    const auto is_spent = [&] { return done + (space_.effort() - effort_before) >= budget; };
    for (; joined_ < goals_.size(); ++done) {
      space_.join(goals_[joined_++]);
      if (joined_ < goals_.size() && is_spent()) return Status::running;
    }
    if (budget == kUnlimited) return loop_.advance(budget);
    for (done = 0;;) {
      const std::uint64_t slice = std::min(budget - done, kSlice);
      const Status status = loop_.advance(slice);
      done += slice;
      if (status != Status::running || is_spent()) return status;
    }
  }

  Progress progress() const override { return loop_.progress(); }
  Skipped skipped() const override { return loop_.skipped(); }
  NodeId latest() const override { return loop_.latest(); }
  void costs_to(std::span<const NodeId> ends, double* costs) const override {
    for (const NodeId end : ends) *costs++ = space_.cost_to_other(end);
  }
  void route(NodeId node, Path& route) const override { space_.route(node, route); }

 private:
  static constexpr std::uint64_t kSlice = 64;

  WorkspacePool::Lease workspace_;
  const std::vector<NodeId>& goals_;
  std::size_t joined_ = 0;
  mutable CornerSpace space_;
  Guide guide_;
  BestFirst<CornerSpace, Guide, tracing> loop_;
};

class SearchWithLandmarks final : public AStar {
 public:
  SearchWithLandmarks(QueryContext& query, const AngleView& view, const AngleIndex& index)
      : AStar(query), view_(view), index_(index) {}

  MethodInfo info() const override { return query_.info_for(Algorithm::index, "", true); }
  // What is avoided makes corners that the landmarks do not know.
  bool is_worth_trying(std::size_t goal_count) const override {
    return goal_count <= Guide::kFewGoals && view_.avoided().empty() && query_.tracing == Tracing::off;
  }

 private:
  std::unique_ptr<Engine> make_engine(const Engine::Parts& parts) const override {
    return std::make_unique<AngleEngine<Tracing::off>>(parts, view_, &index_);
  }

  const AngleView& view_;
  const AngleIndex& index_;
};

}  // namespace

std::unique_ptr<Method> AngleView::make_guided_search(QueryContext& query, const Index& index,
                                                      Cursor* /*cursor*/) const {
  const auto& own = dynamic_cast<const AngleIndex&>(index);
  return own.landmarks() != nullptr ? std::make_unique<SearchWithLandmarks>(query, *this, own) : nullptr;
}

std::unique_ptr<Engine> AngleView::make_engine(const Engine::Parts& parts) const {
  if (parts.tracing == Tracing::on) return std::make_unique<AngleEngine<Tracing::on>>(parts, *this, nullptr);
  return std::make_unique<AngleEngine<Tracing::off>>(parts, *this, nullptr);
}

}  // namespace astar::angles
