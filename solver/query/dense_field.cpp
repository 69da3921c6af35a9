#include <algorithm>
#include <utility>

#include "solver/fail.h"
#include "solver/query/field_search.h"
#include "solver/query/flood.h"

namespace astar {

FieldArrays FieldArrays::in(void* memory, std::size_t count, bool has_steps) {
  const std::size_t step_count = has_steps ? count : 0;
  auto* const numbers = static_cast<std::int32_t*>(memory) + (count * sizeof(double) / sizeof(std::int32_t));
  return {{static_cast<double*>(memory), count}, {numbers, step_count}, {numbers + step_count, step_count}};
}

// A sweep gives costs and steps, and the sources follow from those. Dijkstra's search gives all three. It
// runs where there is no sweep, and after one whose costs hide a step, as free arcs do.
class DenseField::Run {
 public:
  Run(const Solver& solver, Snapshot revision, const Travel& travel, const FieldQuery& query,
      const FieldArrays& arrays)
      : search(solver, std::move(revision), travel, {query.ends, query.direction, !arrays.steps.empty()}),
        arrays_(arrays),
        sweep_(search.make_sweep(arrays)),
        stage_(sweep_ ? Stage::sweeping : Stage::clearing) {}

  bool advance(std::uint64_t budget) {
    for (std::uint64_t slice = 0; stage_ != Stage::done && budget > 0; budget -= slice)
      work(slice = std::min(budget, kSlice));
    return stage_ == Stage::done;
  }

  FieldSearch search;

 private:
  enum class Stage : std::uint8_t { sweeping, converting, finding_sources, clearing, searching, done };

  static constexpr std::uint64_t kSlice = 4096;
  // About how many items of the arrays are written in the time of one expansion.
  static constexpr std::uint64_t kItemsPerExpansion = 4;

  const Map& map() const { return search.view().map(); }
  bool has_steps() const { return !arrays_.steps.empty(); }

  void work(std::uint64_t budget) {
    if (stage_ == Stage::sweeping) {
      if (sweep_->advance(budget)) stage_ = Stage::converting;
    } else if (stage_ == Stage::searching) {
      if (advance_search(budget)) stage_ = Stage::done;
    } else if (stage_ == Stage::clearing) {
      if (go_over_nodes(budget, [this](std::size_t index) { clear(index); })) stage_ = Stage::searching;
    } else if (stage_ == Stage::converting) {
      if (go_over_nodes(budget, [this](std::size_t index) { convert(index); })) mark_ends();
    } else if (go_over_nodes(budget, [this](std::size_t index) { find_source(index); })) {
      stage_ = lacks_steps_ ? Stage::clearing : Stage::done;
    }
  }

  // Returns true once it has seen the last, and then starts over.
  bool go_over_nodes(std::uint64_t budget, const auto& visit) {
    const std::size_t end =
        std::min<std::size_t>(arrays_.costs.size(), next_ + (budget * kItemsPerExpansion));
    for (std::size_t index = next_; index < end; ++index) visit(index);
    next_ = end % arrays_.costs.size();
    return next_ == 0;
  }

  void clear(std::size_t index) const {
    arrays_.costs[index] = kInfinity;
    if (has_steps()) arrays_.sources[index] = arrays_.steps[index] = kNowhere;
  }

  void convert(std::size_t index) const {
    if (search.is_too_dear(arrays_.costs[index])) return clear(index);
    arrays_.costs[index] *= search.view().unit();
    if (has_steps()) arrays_.sources[index] = kNowhere;
  }

  void mark_ends() {
    sweep_.reset();
    stage_ = has_steps() ? Stage::finding_sources : Stage::done;
    // Backwards, so that a node that is given twice goes by its first position.
    for (std::size_t end = search.ends().size(); has_steps() && end-- > 0;) {
      if (search.ends()[end] != kNoNode)
        arrays_.sources[map().index_of(search.ends()[end])] = static_cast<std::int32_t>(end);
    }
  }

  // Follows the steps to a node whose source is known, and gives that to every node on the way.
  void find_source(std::size_t index) {
    if (arrays_.costs[index] == kInfinity || lacks_steps_) return;
    std::size_t known = index;
    for (; arrays_.sources[known] == kNowhere; known = arrays_.steps[known]) {
      lacks_steps_ = arrays_.steps[known] == kNowhere;
      if (lacks_steps_) return;
    }
    for (; index != known; index = arrays_.steps[index]) arrays_.sources[index] = arrays_.sources[known];
  }

  bool advance_search(std::uint64_t budget) {
    settled_.clear();
    const bool is_over = search.advance(budget, settled_);
    for (const auto& [node, cost] : settled_) {
      const std::size_t index = map().index_of(node);
      arrays_.costs[index] = cost;
      if (!has_steps()) continue;
      const auto [source, step] = search.lead_of(node);
      arrays_.sources[index] = source;
      if (step != kNoNode) arrays_.steps[index] = static_cast<std::int32_t>(map().index_of(step));
    }
    return is_over;
  }

  FieldArrays arrays_;
  std::unique_ptr<FieldSweep> sweep_;
  Stage stage_;
  std::size_t next_ = 0;
  bool lacks_steps_ = false;
  std::vector<Reached> settled_;
};

DenseField::DenseField(const Solver& solver, Snapshot revision, const Travel& travel, const FieldQuery& query,
                       const FieldArrays& arrays)
    : run_(std::make_unique<Run>(solver, std::move(revision), travel, query, arrays)) {}
DenseField::DenseField(DenseField&&) noexcept = default;
DenseField& DenseField::operator=(DenseField&&) noexcept = default;
DenseField::~DenseField() = default;
bool DenseField::advance(std::uint64_t budget) { return run_->advance(budget); }
bool DenseField::steps_join_up() const { return run_->search.steps_join_up(); }

std::vector<std::int32_t> follow_steps(std::span<const std::int32_t> steps, std::size_t first) {
  std::vector<std::int32_t> positions;
  auto position = static_cast<std::int64_t>(first);
  do {
    if (position < 0 || std::cmp_greater_equal(position, steps.size()))
      reject("position {} is outside the field, which has {} nodes", position, steps.size());
    if (positions.size() == steps.size()) reject("the steps from position {} go round in a circle", first);
    positions.push_back(static_cast<std::int32_t>(position));
    position = steps[position];
  } while (position != kNowhere);
  return positions;
}

}  // namespace astar
