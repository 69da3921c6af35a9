// What the players in C++ share. driver/interfaces.py says what a job is, and what each action does.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <exception>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "tests/bench/workload.h"

namespace bench {

inline constexpr std::size_t kProbes = 16;

struct Job {
  explicit Job(const std::string& line) {
    std::istringstream words(line);
    std::getline(words, action, '\t');
    for (std::string word; std::getline(words, word, '\t');) {
      const std::size_t sign = word.find('=');
      const bool is_option = word.starts_with("--");
      (is_option ? options : settings)[word.substr(0, sign).substr(is_option ? 2 : 0)] =
          word.substr(sign + 1);
    }
    for (const FileQuery& trip : read_queries(settings.at("trips")).queries) {
      starts.push_back(parsed(trip.from));
      goals.push_back(parsed(trip.to));
    }
  }

  const std::string& operator[](const std::string& name) const { return settings.at(name); }
  std::size_t number(const std::string& name) const { return std::stoul(settings.at(name)); }
  // The places to avoid or to stop at.
  std::span<const Place> last_starts(const std::string& count) const {
    return std::span(starts).last(number(count));
  }

  std::string action;
  std::map<std::string, std::string> settings;
  std::map<std::string, std::string> options;
  std::vector<Place> starts;
  std::vector<Place> goals;

 private:
  static Place parsed(const Place& place) {
    const auto commas = std::ranges::count(std::get<std::string>(place), ',');
    if (commas == 0) return place;
    return commas == 1 ? Place(point_of(place, "trip")) : point3_of(place, "trip");
  }
};

inline double finite(double cost) { return std::isfinite(cost) ? cost : 0; }

// A player's side of one job.
class Player {
 public:
  // Gives the answer, unless that is the probe of a map.
  using Round = std::function<double()>;

  virtual ~Player() = default;
  // Does whatever is not timed.
  virtual Round set_up() = 0;
  // Of the map that the last round made or changed.
  virtual double probe() = 0;
  // For a player that works out the last round's answer once the clock has stopped.
  virtual double checked(double answer) { return answer; }

  // What the first round sent and received.
  std::size_t calls = 0;
  std::size_t bytes = 0;
  // Loading and preparing, which the command has to do too.
  double setup_seconds = 0;

 protected:
  bool is_first_round() const { return rounds_ == 0; }

 private:
  template <class>
  friend int play_jobs();

  int rounds_ = 0;
};

template <class Kind>
int play_jobs() try {
  for (std::string line; std::getline(std::cin, line);) {
    const Job job(line);
    Kind player(job);
    const Player::Round round = player.set_up();
    double answer = 0;
    double best = kInfinity;
    double first = 0;
    for (double spent = 0; spent < std::stod(job[player.rounds_ < 3 ? "most" : "least"]); ++player.rounds_) {
      const double seconds = seconds_for([&] { answer = round(); });
      if (player.rounds_ == 0) first = seconds;
      best = std::min(best, seconds);
      spent += seconds;
    }
    fmt::print(R"({{"seconds": {}, "whole": {}, "answer": {}, "calls": {}, "bytes": {}}})"
               "\n",
               best, player.setup_seconds + first,
               job.number("probe") != 0 ? player.probe() : player.checked(answer), player.calls,
               player.bytes);
    std::fflush(stdout);
  }
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 2;
}

}  // namespace bench
