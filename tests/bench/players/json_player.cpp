// Plays jobs as JSON over one kept HTTP connection. Requests are written before the clock starts, and replies
// are parsed after it stops, since how long that takes is up to the client's library.

#include <fstream>

#include "json/node_writer.h"
#include "json/value.h"
#include "tests/bench/http_client.h"
#include "tests/bench/players/job.h"

namespace bench {
namespace {

Json texts_of(std::span<const Place> places) {
  Json texts = Json::array();
  for (const Place& place : places) texts.push_back(text_of(place));
  return texts;
}

double sum_of(const Json& costs) {
  if (!costs.is_array()) return costs.is_null() ? 0 : costs.get<double>();
  double sum = 0;
  for (const Json& cost : costs) sum += sum_of(cost);
  return sum;
}

// Of an answer, a list of answers, a field or a matrix.
double score(const Json& reply) {
  if (reply.contains("costs")) return sum_of(reply["costs"]);
  if (reply.is_object()) return sum_of(reply.value("cost", Json())) + reply.value("path", Json()).size();
  double sum = 0;
  for (const Json& answer : reply) sum += score(answer);
  return sum;
}

class JsonPlayer final : public Player {
 public:
  explicit JsonPlayer(const Job& job) : job_(job) {
    for (const auto& [name, value] : job.options)
      options_[name] = Json::accept(value) ? Json::parse(value) : Json(value);
    if (job.number("avoid") != 0) options_["avoid"] = texts_of(job.last_starts("avoid"));
    if (job.number("via") != 0) options_["via"] = texts_of(job.last_starts("via"));
  }

  Round set_up() override {
    const std::map<std::string, void (JsonPlayer::*)()> actions = {
        {"solve", &JsonPlayer::solve},     {"batch", &JsonPlayer::batch}, {"reach", &JsonPlayer::reach},
        {"matrix", &JsonPlayer::matrix},   {"edit", &JsonPlayer::edit},   {"load", &JsonPlayer::load},
        {"prepare", &JsonPlayer::prepare}, {"echo", &JsonPlayer::echo}};
    (this->*actions.at(job_.action))();
    calls = calls_.size();
    return [this] {
      bytes = 0;
      for (Call& call : calls_) {
        call.reply = http_.ask(call.method, call.target, call.body);
        bytes += call.body.size() + call.reply.size();
      }
      return 0;
    };
  }

  double checked(double /*answer*/) override {
    double sum = 0;
    for (const Call& call : calls_) sum += job_.action == "echo" ? 0 : score(Json::parse(call.reply));
    return sum;
  }

  double probe() override {
    return score(Json::parse(http_.ask(http::verb::post, map_ + "/matrix", matrix_of(1, kProbes).dump())));
  }

 private:
  struct Call {
    http::verb method;
    std::string target;
    std::string body;
    std::string reply;
  };

  void post(const std::string& route, Json members) {
    members.update(options_);
    calls_.push_back({http::verb::post, map_ + route, members.dump()});
  }

  Json trip(std::size_t number) const {
    return {{"from", text_of(job_.starts[number])},
            {"to", texts_of(std::span(job_.goals).subspan(number, each_))}};
  }

  Json matrix_of(std::size_t rows, std::size_t columns) const {
    return {{"from", texts_of(std::span(job_.starts).first(rows))},
            {"to", texts_of(std::span(job_.goals).first(columns))},
            {"threads", 1}};
  }

  void solve() {
    for (std::size_t i = 0; i < count_; ++i) post("/path", trip(i));
  }

  void batch() {
    Json queries;
    for (std::size_t i = 0; i < count_; ++i) queries.push_back(trip(i));
    post("/batch", {{"queries", queries}, {"threads", 1}, {"paths", !options_.contains("path_form")}});
  }

  void reach() { post("/reach", {{"from", text_of(job_.starts[0])}}); }
  void matrix() { post("/matrix", matrix_of(count_, each_)); }

  void edit() {
    for (std::size_t call = 0; call < 2 * count_; ++call) {
      Json changes;
      for (std::size_t i = 0; i < each_; ++i) {
        const std::size_t number = (2 * ((call % count_ * each_) + i)) + 1;
        if (const auto* point = std::get_if<Point>(&job_.goals[number])) {
          changes["cells"].push_back({{"x", static_cast<int>(point->x)},
                                      {"y", static_cast<int>(point->y)},
                                      {"wall", call >= count_}});
        } else {
          changes["arcs"].push_back(
              {{"id", number % job_.number("arcs")}, {"weight", call < count_ ? Json(1) : Json("inf")}});
        }
      }
      calls_.push_back({http::verb::patch, map_, changes.dump()});
    }
  }

  void load() {
    std::ostringstream file;
    file << std::ifstream(job_["map"], std::ios::binary).rdbuf();
    const std::string name = job_["map"].substr(job_["map"].rfind('/') + 1);
    calls_.push_back({http::verb::put, map_ + "?replace&filename=" + name, file.str()});
  }

  // A map that replaces a prepared one is prepared too, so the last round's goes first.
  void prepare() {
    calls_.push_back({http::verb::delete_, map_});
    load();
    post("/prepare", Json::object());
  }

  void echo() { calls_.assign(count_, {http::verb::get, "/healthz"}); }

  const Job& job_;
  const std::size_t count_ = job_.number("count");
  const std::size_t each_ = job_.number("each");
  const std::string map_ = "/v1/maps/" + job_["name"];
  Json options_ = Json::object();
  HttpClient http_{job_["http"]};
  std::vector<Call> calls_;
};

}  // namespace
}  // namespace bench

int main() { return bench::play_jobs<bench::JsonPlayer>(); }
