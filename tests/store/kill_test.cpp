// Kills a real daemon at random moments while clients change maps. ASTAR_KILLS says how often.

#include <grpcpp/create_channel.h>

#include <fmt/core.h>

#include <list>
#include <thread>

#include "astar/v1/admin_service.grpc.pb.h"
#include "astar/v1/search_service.grpc.pb.h"
#include "tests/bench/child_server.h"
#include "tests/solver/kinds.h"
#include "tests/store/stored.h"
#include "wire/map_chunks.h"
#include "wire/query.h"

namespace astar::daemon {
namespace {

struct Stubs {
  explicit Stubs(const std::string& address) {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);  // a new daemon may get a dead one's port
    const auto channel = grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
    search = v1::SearchService::NewStub(channel);
    admin = v1::AdminService::NewStub(channel);
  }
  std::unique_ptr<v1::SearchService::Stub> search;
  std::unique_ptr<v1::AdminService::Stub> admin;
};

// Changes one map, and knows what it must hold: the acknowledged state, or that with the change in flight.
class Changer {
 public:
  Changer(std::string name, int side, int edits_per_put)
      : name_(std::move(name)), side_(side), edits_per_put_(edits_per_put), random_(side) {}

  void change_until_it_dies(const Stubs& stubs) {
    grpc::Status status;
    while (true) {
      next_ = acknowledged_;
      const bool puts = !next_.grid || below(edits_per_put_ + 1) == 0;
      next_.revision++;
      status = puts ? put(stubs) : edit(stubs);
      if (!status.ok()) break;
      acknowledged_ = next_;
      ++(puts ? puts_ : edits_);
    }
    EXPECT_EQ(status.error_code(), grpc::UNAVAILABLE) << status.error_message();
  }

  void check(const Stubs& stubs) {
    grpc::ClientContext context;
    v1::DownloadMapRequest request;
    request.set_name(name_);
    const auto reader = stubs.search->DownloadMap(&context, request);
    wire::MapAssembler assembler;
    std::uint64_t revision = 0;
    for (v1::DownloadMapResponse piece; reader->Read(&piece); revision = piece.revision())
      assembler.add(piece.chunk());
    const grpc::Status status = reader->Finish();
    ASSERT_TRUE(status.ok() || status.error_code() == grpc::NOT_FOUND) << status.error_message();

    if (revision == next_.revision && revision != acknowledged_.revision) {
      acknowledged_ = next_;
      ++unacknowledged_;
    }
    ASSERT_EQ(revision, acknowledged_.revision) << name_;
    if (revision != 0) {
      ASSERT_TRUE(text_of(std::move(assembler).finish()) == text_of(*acknowledged_.grid)) << name_;
    }
  }

  int report() const {
    fmt::print("{}: {} puts and {} edits acknowledged, {} more stored as the daemon died\n", name_, puts_,
               edits_, unacknowledged_);
    return puts_ + edits_;
  }

 private:
  struct State {
    std::optional<Grid> grid;
    std::uint64_t revision = 0;
  };

  int below(int end) { return static_cast<int>(random_() % end); }
  Rectangle some_area() {
    return {below(side_ / 2), below(side_ / 2), 1 + below(side_ / 2), 1 + below(side_ / 2)};
  }

  grpc::Status put(const Stubs& stubs) {
    next_.grid = as<Grid>(open_grid(side_));
    for (int block = 0; block < 4; ++block) next_.grid->fill(some_area(), 2 + below(7));
    grpc::ClientContext context;
    v1::PutMapResponse response;
    const auto writer = stubs.admin->PutMap(&context, &response);
    v1::PutMapRequest request;
    request.set_name(name_);
    request.set_replace(true);
    wire::write_chunks(*next_.grid, [&](v1::MapChunk& chunk) {
      request.mutable_chunk()->Swap(&chunk);
      return writer->Write(request);
    });
    writer->WritesDone();
    return writer->Finish();
  }

  grpc::Status edit(const Stubs& stubs) {
    const Edit edit{.cells = {{some_area(), kInfinity}, {some_area(), 1.0 + below(9)}},
                    .expected_revision = acknowledged_.revision};
    for (const CellChange& change : edit.cells) next_.grid->fill(change.area, change.cost);
    grpc::ClientContext context;
    v1::EditMapRequest request;
    request.set_name(name_);
    *request.mutable_edit() = wire::to_wire(edit);
    v1::EditMapResponse response;
    return stubs.admin->EditMap(&context, request, &response);
  }

  std::string name_;
  int side_;
  int edits_per_put_;
  std::mt19937 random_;
  State acknowledged_;
  State next_;
  int puts_ = 0;
  int edits_ = 0;
  int unacknowledged_ = 0;
};

TEST_F(Stored, AcknowledgedChangesSurviveKills) {
  // Under PostgreSQL a dead client's last commit may land after the next daemon has read the map.
  if (database_->is_shared()) GTEST_SKIP() << "the cluster's tests kill replicas";
  stop();
  const char* asked = std::getenv("ASTAR_KILLS");
  const int kills = asked != nullptr ? std::stoi(asked) : 5;
  // The first is uploaded in several chunks, and the second has its log shortened about every 50 edits.
  std::list<Changer> changers = {{"uploaded", 300, 1}, {"edited", 200, 1000}, {"small", 8, 10}};
  std::mt19937 random(1);
  for (int round = 0; round <= kills; ++round) {
    std::vector<std::jthread> threads;
    const bench::ChildServer daemon({ASTAR_DAEMON, "--listen", "127.0.0.1:0", "--http", "off", "--log-level",
                                     "warning", "--store", location_});
    const Stubs stubs(daemon.address());
    for (Changer& changer : changers) ASSERT_NO_FATAL_FAILURE(changer.check(stubs)) << "after kill " << round;
    if (round == kills) break;
    for (Changer& changer : changers) threads.emplace_back([&] { changer.change_until_it_dies(stubs); });
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 300'000));
    daemon.send(SIGKILL);
    threads.clear();
  }
  int changes = 0;
  for (const Changer& changer : changers) changes += changer.report();
  EXPECT_GT(changes, 0);
  restart();
  EXPECT_EQ(sql("PRAGMA integrity_check").at(0).at(0).bytes, "ok");
  EXPECT_EQ(number("SELECT COUNT(*) FROM astar_parts WHERE content NOT IN (SELECT content FROM astar_maps)"),
            0);
}

}  // namespace
}  // namespace astar::daemon
