#include "solver/fleet/lns.h"

#include <algorithm>
#include <utility>

namespace astar::fleet {
namespace {

// One agent in this many is planned again although it has no delay, since another route may suit others
// better.
constexpr unsigned kUndelayedOdds = 20;
constexpr int kWalks = 10;
// An agent may lose what those before it have gained, and this much that those after it would have to win
// back.
constexpr int kCredit = 2;

}  // namespace

std::vector<Route> Incumbent::routes() const {
  const std::scoped_lock lock(mutex_);
  return routes_;
}

void Incumbent::offer(const std::vector<Route>& routes) {
  const std::scoped_lock lock(mutex_);
  if (cost_of(routes) >= cost_) return;
  routes_ = routes;
  cost_ = cost_of(routes);
  std::ranges::fill(versions_, ++version_);
}

Lns::Lns(const Instance& instance, Incumbent& incumbent, std::uint64_t seed)
    : instance_(instance),
      incumbent_(incumbent),
      random_(seed),
      timetable_(instance),
      sipp_(instance, timetable_, random_) {}

void Lns::iterate(std::int64_t& work) {
  if (version_ != incumbent_.version_) {
    const std::scoped_lock lock(incumbent_.mutex_);
    catch_up();
  }
  ++incumbent_.iterations_;
  choose_neighbourhood();
  std::vector<Route> old = take_out();
  work -= cost_of(old) + 1;
  if (const std::vector<Route> fresh = plan_neighbourhood(old, work); !fresh.empty()) {
    share(fresh, std::move(old));
  } else {
    put_in(std::move(old));
  }
}

// Most neighbourhoods are small. They are quick to plan, and in a crowd a large one seldom fits again.
void Lns::choose_neighbourhood() {
  AgentId first = 0;
  do {
    first = random_.below(instance_.tasks.size());
  } while (delay_of(first) == 0 && random_.below(kUndelayedOdds) != 0);
  neighbourhood_ = {first};
  const std::size_t size = 1 + random_.below(2U << random_.below(3));
  for (int walk = 0; walk < kWalks && neighbourhood_.size() < size; ++walk)
    add_agents_in_way_of(neighbourhood_[random_.below(neighbourhood_.size())], size);
  random_.shuffle(std::span(neighbourhood_));
}

// Walks straight to the goal from some step of the agent's route, and waits there, for as long as that would
// be quicker than the route.
void Lns::add_agents_in_way_of(AgentId agent, std::size_t size) {
  const Task& task = instance_.tasks[agent];
  const Route& route = timetable_.route(agent);
  const auto add = [&](AgentId other) {
    if (other != kNobody && neighbourhood_.size() < size && std::ranges::count(neighbourhood_, other) == 0)
      neighbourhood_.push_back(other);
  };
  int step = static_cast<int>(random_.below(cost_of(route)));
  int distance = task.distance;
  for (int i = 0; i < step; ++i)
    distance += task.table.rise(task.table.code(route[i]), task.table.code(route[i + 1]));
  if (step + distance >= cost_of(route)) return;
  for (Vertex here = route[step]; step < cost_of(route) && neighbourhood_.size() < size; ++step) {
    Vertex next = here;
    for (unsigned seen = 0; const Vertex vertex : instance_.roadmap.next[here]) {
      if (task.table.leads_nearer(here, vertex) && random_.below(++seen) == 0) next = vertex;
    }
    add(timetable_.occupant(next, step + 1));
    if (const AgentId ahead = timetable_.occupant(next, step); ahead == timetable_.occupant(here, step + 1))
      add(ahead);
    here = next;
  }
}

// Returns routes that cost no more than the old ones, and leaves them in the timetable. Or it returns none.
std::vector<Route> Lns::plan_neighbourhood(const std::vector<Route>& old, std::int64_t& work) {
  std::vector<Route> fresh;
  int gain = 0;
  int delays = 0;  // of the agents that are still to come
  for (std::size_t i = 0; i < old.size(); ++i)
    delays += cost_of(old[i]) - instance_.tasks[neighbourhood_[i]].distance;
  for (std::size_t i = 0; i < old.size(); ++i) {
    const AgentId agent = neighbourhood_[i];
    delays -= cost_of(old[i]) - instance_.tasks[agent].distance;
    Route route = sipp_.find(agent, cost_of(old[i]) + gain + std::min(delays, kCredit), work);
    if (route.empty()) {
      for (std::size_t planned = 0; planned < i; ++planned) timetable_.remove(neighbourhood_[planned]);
      return {};
    }
    gain += cost_of(old[i]) - cost_of(route);
    timetable_.add(agent, fresh.emplace_back(std::move(route)));
  }
  return fresh;
}

void Lns::share(const std::vector<Route>& fresh, std::vector<Route> old) {
  const std::scoped_lock lock(incumbent_.mutex_);
  // If another thread has changed the plan meanwhile, the routes must be tried against that.
  if (version_ != incumbent_.version_) {
    take_out();
    put_in(std::move(old));
    catch_up();
    old = take_out();
    const auto fits = [this](const Route& route) { return timetable_.fits(route); };
    const bool still_helps = cost_of(fresh) <= cost_of(old) && std::ranges::all_of(fresh, fits);
    put_in(still_helps ? fresh : old);
    if (!still_helps) return;
  }
  version_ = ++incumbent_.version_;
  incumbent_.cost_ += cost_of(fresh) - cost_of(old);
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    incumbent_.routes_[neighbourhood_[i]] = fresh[i];
    incumbent_.versions_[neighbourhood_[i]] = version_;
  }
}

// The caller holds the incumbent's lock.
void Lns::catch_up() {
  std::vector<AgentId> stale;
  for (AgentId agent = 0; agent < instance_.tasks.size(); ++agent) {
    if (incumbent_.versions_[agent] > version_) stale.push_back(agent);
  }
  for (const AgentId agent : stale) timetable_.remove(agent);
  for (const AgentId agent : stale) timetable_.add(agent, incumbent_.routes_[agent]);
  version_ = incumbent_.version_;
}

std::vector<Route> Lns::take_out() {
  std::vector<Route> routes;
  routes.reserve(neighbourhood_.size());
  for (const AgentId agent : neighbourhood_) routes.push_back(timetable_.remove(agent));
  return routes;
}

void Lns::put_in(std::vector<Route> routes) {
  for (std::size_t i = 0; i < routes.size(); ++i) timetable_.add(neighbourhood_[i], std::move(routes[i]));
}

}  // namespace astar::fleet
