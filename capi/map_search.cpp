#include <optional>
#include <utility>

#include "capi/boundary.h"
#include "capi/convert.h"
#include "capi/handles.h"
#include "capi/reporter.h"
#include "capi/stepped_search.h"
#include "solver/query/search.h"

using namespace astar;
using namespace astar::capi;

namespace {

class MapSearch final : public astar_search {
 public:
  MapSearch(const astar_solver& solver, const astar_map& map, const astar_query& query,
            const astar_options& options)
      : solver_(solver.solver) {
    Reporter reporter(options.progress, options.progress_user);
    Options converted = to_options(options);
    converted.checkpoint = [&] { reporter.report(0); };
    search_.emplace(*solver_, map.live.snapshot(), converted, options.trace ? Tracing::on : Tracing::off);
    search_->start(to_place(query.start), Goals(query.goals, query.goal_count).places());
  }

 private:
  bool step(std::uint64_t budget) override {
    if (!search_ || !drive(*search_, budget)) return !search_;
    result_ = std::move(search_->result());
    // Letting go of the revision and the working memory lets the next edit happen in place.
    search_.reset();
    return true;
  }

  const Path& find_best_path() override {
    if (search_) result_.path = search_->best_path();
    return result_.path;
  }

  astar_result* copy_result() const override { return new_result(Result(result_)); }

  std::shared_ptr<const Solver> solver_;
  std::optional<Search> search_;
  Result result_;
};

}  // namespace

astar_status astar_search_start(const astar_solver* solver, const astar_map* map, astar_place start,
                                const astar_place* goals, size_t goal_count, const astar_options* options,
                                astar_search** search, astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(search, "search");
    out = new MapSearch(required(solver, "solver"), required(map, "map"), {start, goals, goal_count},
                        sized(options, astar_default_options(), "options"));
  });
}
