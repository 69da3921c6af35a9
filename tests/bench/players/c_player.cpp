// Plays jobs through libastar.so.

#include <astar.h>

#include <memory>
#include <numeric>

#include "tests/bench/players/job.h"

namespace bench {
namespace {

astar_error error;

void check(astar_status status) {
  if (status != ASTAR_OK) reject("{}", error.message);
}

template <class Handle, class Make, class... Arguments>
auto made(void (*free)(Handle*), Make make, Arguments... arguments) {
  Handle* handle = nullptr;
  check(make(arguments..., &handle, &error));
  return std::shared_ptr<Handle>(handle, free);
}

std::vector<astar_place> places_of(const std::vector<Place>& places) {
  std::vector<astar_place> converted;
  for (const Place& place : places) {
    if (const auto* point = std::get_if<Point>(&place)) {
      converted.push_back(astar_at(point->x, point->y));
    } else if (const auto* voxel = std::get_if<Point3>(&place)) {
      converted.push_back(
          astar_at_voxel(std::lround(voxel->x), std::lround(voxel->y), std::lround(voxel->z)));
    } else {
      converted.push_back(astar_named(std::get<std::string>(place).c_str()));
    }
  }
  return converted;
}

double score_and_free(astar_result* result) {
  const double score =
      finite(result->cost) +
      static_cast<double>(result->path_length != 0 ? result->path_length : result->line_length);
  astar_result_free(result);
  return score;
}

void set(astar_options& options, const std::string& name, const std::string& value) {
  const std::map<std::string, const char**> texts = {{"moves", &options.moves},
                                                     {"algorithm", &options.algorithm},
                                                     {"heuristic", &options.heuristic},
                                                     {"terrain", &options.terrain}};
  const std::map<std::string, bool*> flags = {
      {"world", &options.world}, {"partial", &options.partial}, {"smooth", &options.smooth}};
  const std::map<std::string, double*> numbers = {
      {"radius", &options.radius},       {"snap", &options.snap},     {"max_cost", &options.max_cost},
      {"turn_cost", &options.turn_cost}, {"weight", &options.weight}, {"within", &options.within}};
  if (texts.contains(name)) {
    *texts.at(name) = value.c_str();
  } else if (flags.contains(name)) {
    *flags.at(name) = true;
  } else if (name == "agent_size") {
    options.agent_size = std::stoul(value);
  } else if (name == "max_expansions") {
    options.max_expansions = std::stoul(value);
  } else if (name == "clearance") {
    options.clearance = std::stod(value.substr(1));
    options.clearance_cost = std::stod(value.substr(value.find(',') + 1));
  } else if (name == "path_form") {
    options.path_form = value == "none" ? ASTAR_PATH_NONE : ASTAR_PATH_WAYPOINTS;
  } else {
    *numbers.at(name) = std::stod(value);
  }
}

class CPlayer final : public Player {
 public:
  explicit CPlayer(const Job& job) : job_(job) {
    for (const auto& [name, value] : job.options) set(options_, name, value);
    options_.threads = 1;
    options_.avoid_count = job.number("avoid");
    options_.avoid = starts_.data() + (starts_.size() - options_.avoid_count);
    options_.via_count = job.number("via");
    options_.via = starts_.data() + (starts_.size() - options_.via_count);
  }

  Round set_up() override {
    if (job_.action == "load") return [this] { return load(job_["map"], job_["nodes"]); };
    if (job_.action == "prepare") {
      return [this] {
        load(job_["map"], job_["nodes"]);
        return prepare();
      };
    }
    if (job_.action == "implicit") return [this] { return implicit(); };
    setup_seconds = seconds_for([&] {
      load(job_["map"], job_["nodes"]);
      if (job_.number("prepared") != 0) prepare();
    });
    check(astar_map_describe(map_.get(), &info_, &error));
    if (job_.action == "make" || job_.action == "download")
      return info_.width != 0 ? make_grid() : make_graph();
    const std::map<std::string, double (CPlayer::*)()> actions = {
        {"solve", &CPlayer::solve},   {"batch", &CPlayer::batch}, {"reach", &CPlayer::reach},
        {"matrix", &CPlayer::matrix}, {"trace", &CPlayer::trace}, {"edit", &CPlayer::edit},
        {"export", &CPlayer::save}};
    return std::bind_front(actions.at(job_.action), this);
  }

  double probe() override {
    if (job_.action == "export") load(job_["out"], "");
    return sum_of_matrix(1, kProbes);
  }

 private:
  double load(const std::string& path, const std::string& nodes) {
    astar_load_options options = astar_default_load_options();
    if (!nodes.empty()) options.nodes = nodes.c_str();
    map_.reset();
    map_ = made(astar_map_free, astar_map_load, path.c_str(), &options);
    return 0;
  }

  double save() {
    check(astar_map_save(map_.get(), job_["out"].c_str(), &error));
    return 0;
  }

  double prepare() {
    check(astar_map_prepare(map_.get(), nullptr, &error));
    return 0;
  }

  Round make_grid() {
    std::vector<double> costs(info_.node_count);
    check(astar_map_costs(map_.get(), costs.data(), costs.size(), &error));
    std::vector<std::uint8_t> walls(costs.size());
    std::ranges::transform(costs, walls.begin(), [](double cost) { return cost == kInfinity; });
    const bool weighted = std::ranges::any_of(costs, [](double cost) { return finite(cost - 1) != 0; });
    return [=, this] {
      astar_grid_options options = astar_default_grid_options();
      options.moves = info_.moves;
      map_.reset();
      map_ =
          weighted
              ? made(astar_map_free, astar_map_from_costs, info_.width, info_.height, costs.data(), &options)
              : made(astar_map_free, astar_map_from_walls, info_.width, info_.height, walls.data(), &options);
      return 0;
    };
  }

  Round make_graph() {
    std::vector<astar_arc> arcs(info_.arc_count);
    check(astar_map_arcs(map_.get(), arcs.data(), arcs.size(), &error));
    names_.resize(info_.node_count);
    std::vector<const char*> names;
    for (auto& name : names_) {
      check(astar_map_node_name(map_.get(), names.size(), name.data(), name.size(), nullptr, &error));
      names.push_back(name.data());
    }
    return [=, this] {
      astar_graph_options options = astar_default_graph_options();
      options.names = names.data();
      map_.reset();
      map_ = made(astar_map_free, astar_map_from_arcs, names.size(), arcs.data(), arcs.size(), &options);
      return 0;
    };
  }

  double solve() {
    double sum = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      astar_result* result = nullptr;
      check(
          astar_solve(solver_.get(), map_.get(), starts_[i], &goals_[i], each_, &options_, &result, &error));
      sum += score_and_free(result);
    }
    return sum;
  }

  double batch() {
    std::vector<astar_query> queries(count_);
    for (std::size_t i = 0; i < count_; ++i) queries[i] = {starts_[i], &goals_[i], 1};
    std::vector<astar_result*> results(count_);
    check(astar_solve_batch(solver_.get(), map_.get(), queries.data(), count_, &options_, results.data(),
                            &error));
    return std::transform_reduce(results.begin(), results.end(), 0.0, std::plus(), score_and_free);
  }

  double reach() {
    const auto field = made(astar_field_free, astar_reach, solver_.get(), map_.get(), starts_[0], &options_);
    double sum = 0;
    for (const astar_reached& reached : std::span(field->reached, field->count)) sum += reached.cost;
    return sum;
  }

  double matrix() { return sum_of_matrix(count_, each_); }

  double sum_of_matrix(std::size_t rows, std::size_t columns) {
    std::vector<double> costs(rows * columns);
    check(astar_matrix(solver_.get(), map_.get(), starts_.data(), rows, goals_.data(), columns, &options_,
                       costs.data(), nullptr, &error));
    return std::transform_reduce(costs.begin(), costs.end(), 0.0, std::plus(), finite);
  }

  // Returns the score and the number of events.
  static double finish(astar_search* search) {
    std::size_t events = 0;
    for (const astar_progress* progress = nullptr; progress == nullptr || !progress->done;) {
      check(astar_search_advance(search, 20'000, &progress, &error));
      events += progress->event_count;
    }
    astar_result* result = nullptr;
    check(astar_search_result(search, &result, &error));
    return score_and_free(result) + static_cast<double>(events);
  }

  double trace() {
    astar_options options = options_;
    options.trace = true;
    return finish(made(astar_search_free, astar_search_start, solver_.get(), map_.get(), starts_[0],
                       goals_.data(), 1, &options)
                      .get());
  }

  double edit() {
    std::vector<astar_cell_change> cells(info_.width != 0 ? each_ : 0);
    std::vector<astar_arc_change> arcs(each_ - cells.size());
    const astar_edit edit = {sizeof(astar_edit), cells.data(), cells.size(), arcs.data(), arcs.size()};
    for (std::size_t call = 0; call < 2 * count_; ++call) {
      const double value = call < count_ ? 1 : kInfinity;
      for (std::size_t i = 0; i < each_; ++i) {
        const std::size_t number = (2 * ((call % count_ * each_) + i)) + 1;
        const auto [x, y] = goals_[number].point;
        if (arcs.empty()) {
          cells[i] = {static_cast<int>(x), static_cast<int>(y), 1, 1, value};
        } else {
          arcs[i] = {.arc = static_cast<std::uint32_t>(number % info_.arc_count), .weight = value};
        }
      }
      check(astar_map_edit(map_.get(), &edit, nullptr, &error));
    }
    return 0;
  }

  double implicit() {
    struct Lattice {
      std::uint64_t side;
      std::array<astar_successor, 2> next;
    } lattice{job_.number("side")};
    astar_implicit graph = astar_default_implicit();
    graph.user = &lattice;
    graph.successors = [](void* user, std::uint64_t state, const astar_successor** next, std::size_t* count) {
      auto& own = *static_cast<Lattice*>(user);
      own.next = {{{state + 1, 1.0 + static_cast<double>(state % 3)},
                   {state + own.side, 1.0 + static_cast<double>(state % 7)}}};
      *next = own.next.data();
      *count = own.next.size();
      return 0;
    };
    graph.is_goal = [](void* user, std::uint64_t state, bool* is_goal) {
      *is_goal = state == static_cast<Lattice*>(user)->side * static_cast<Lattice*>(user)->side;
      return 0;
    };
    graph.estimate = [](void* /*user*/, std::uint64_t /*state*/, double* estimate) {
      *estimate = 0;
      return 0;
    };
    graph.promise = ASTAR_CONSISTENT;
    return finish(made(astar_search_free, astar_search_implicit, &graph, 0).get());
  }

  const Job& job_;
  const std::size_t count_ = job_.number("count");
  const std::size_t each_ = job_.number("each");
  const std::vector<astar_place> starts_ = places_of(job_.starts);
  const std::vector<astar_place> goals_ = places_of(job_.goals);
  const std::shared_ptr<astar_solver> solver_ = made(astar_solver_free, astar_solver_new, nullptr);
  std::shared_ptr<astar_map> map_;
  astar_map_info info_{sizeof(astar_map_info)};
  astar_options options_ = astar_default_options();
  std::vector<std::array<char, 16>> names_;
};

}  // namespace
}  // namespace bench

int main() { return bench::play_jobs<bench::CPlayer>(); }
