// Clients that are slow, greedy or gone.

#include <list>

#include "tests/daemon/relay.h"
#include "tests/daemon/served.h"

namespace astar::daemon {
namespace {

using std::chrono::milliseconds;

class Clients : public Served {
 protected:
  // A streamed search that has started, and of which nothing more is read.
  struct Watcher {
    Watcher(Searching& stub, const std::string& request)
        : reader(stub.StreamSearch(&context, parse<v1::StreamSearchRequest>(request))) {
      v1::StreamSearchResponse started;
      EXPECT_TRUE(reader->Read(&started));
    }
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher() { context.TryCancel(); }

    grpc::Status read_the_rest() const {
      for (v1::StreamSearchResponse message; reader->Read(&message);) {
      }
      return reader->Finish();
    }

    grpc::ClientContext context;
    std::unique_ptr<grpc::ClientReader<v1::StreamSearchResponse>> reader;
  };

  void start(const Limits& limits) {
    restart(limits);
    put("map", random_grid(990, 0));
  }

  bool answers_a_short_query() {
    return call(&Searching::Search, "map {name: 'map'} from {id: 0} to {id: 3}").body.result().cost() == 3;
  }

  const std::string kCorners = "map {name: 'map'} from {x: 0 y: 0} to {x: 989 y: 989} ";
  // It would take minutes.
  const std::string kEndless = kCorners + "options {heuristic: 'slow'} ";
  const std::string kSilent = kEndless + "progress_interval_ms: 1000000";
  // Far more than flow control lets through unread.
  const std::string kHugeTrace = kCorners + "options {heuristic: 'zero'} trace: true";
};

TEST_F(Clients, ShortQueriesGetPastEndlessOnes) {
  start({.search_threads = 1});
  std::list<Watcher> endless;
  for (int i = 0; i < 4; ++i) endless.emplace_back(*searching_, kSilent);
  for (int i = 0; i < 20; ++i) ASSERT_TRUE(answers_a_short_query());
  EXPECT_GE(server_->load().calls, 4);
  EXPECT_GT(server_->load().search_bytes, 0);
}

TEST_F(Clients, ADeadlineStopsEveryKindOfSearch) {
  start({.search_threads = 2});
  const auto deadline = [] { return std::chrono::system_clock::now() + milliseconds(50); };
  grpc::ClientContext unary;
  unary.set_deadline(deadline());
  v1::SearchResponse response;
  EXPECT_THAT(searching_->Search(&unary, parse<v1::SearchRequest>(kEndless), &response),
              Fails(grpc::DEADLINE_EXCEEDED, ""));
  EXPECT_TRUE(becomes_idle());

  auto request = parse<v1::BatchSearchRequest>(
      "batch {map {name: 'map'} options {heuristic: 'slow'} starts: [0, 1, 2]}");
  request.mutable_batch()->mutable_goals()->Resize(3, cell_at(989, 989));
  grpc::ClientContext batched;
  batched.set_deadline(deadline());
  EXPECT_THAT(searching_->BatchSearch(&batched, request)->Finish(), Fails(grpc::DEADLINE_EXCEEDED, ""));
  EXPECT_TRUE(becomes_idle());

  grpc::ClientContext streamed;
  streamed.set_deadline(deadline());
  const auto stream = searching_->StreamQueries(&streamed);
  v1::StreamQueriesRequest queries;
  *queries.mutable_batch() = request.batch();
  stream->Write(queries);
  EXPECT_THAT(stream->Finish(), Fails(grpc::DEADLINE_EXCEEDED, ""));
}

TEST_F(Clients, CallsPastTheLimitAreRefusedUntilOneEnds) {
  start({.calls = 2});
  const Watcher first(*searching_, kSilent);
  Watcher second(*searching_, kSilent);
  EXPECT_THAT(call(&Searching::Search, kCorners), Fails(grpc::RESOURCE_EXHAUSTED, "limit of 2 calls"));
  second.context.TryCancel();
  EXPECT_TRUE(eventually([this] { return answers_a_short_query(); }));
}

TEST_F(Clients, ReadersThatPauseHoldUpNobodyAndCanGoOn) {
  start({.search_threads = 1});
  std::list<Watcher> paused;
  for (int i = 0; i < 3; ++i) paused.emplace_back(*searching_, kHugeTrace);
  // A long search, since a short one would be let past a stuck turn.
  EXPECT_TRUE(call(&Searching::Search, kCorners + "options {heuristic: 'zero'}").ok());
  EXPECT_EQ(server_->load().calls, 3);
  EXPECT_TRUE(paused.front().read_the_rest().ok());
}

TEST_F(Clients, AReaderThatStallsIsDropped) {
  start({.stall = milliseconds(300)});
  const Watcher stalled(*searching_, kHugeTrace);
  EXPECT_TRUE(becomes_idle());
  EXPECT_THAT(stalled.read_the_rest(), Fails(grpc::CANCELLED, ""));

  auto request = parse<v1::BatchSearchRequest>("batch {map {name: 'map'} columns: true}");
  request.mutable_batch()->mutable_starts()->Resize(500'000, 0);
  request.mutable_batch()->mutable_goals()->Resize(500'000, 900);
  grpc::ClientContext context;
  const auto reader = searching_->BatchSearch(&context, request);
  v1::BatchSearchResponse first;
  ASSERT_TRUE(reader->Read(&first));
  EXPECT_TRUE(becomes_idle());
}

TEST_F(Clients, AnUploadThatStallsIsDropped) {
  restart({.stall = milliseconds(30)});
  grpc::ClientContext context;
  v1::PutMapResponse response;
  const auto writer = admin_->PutMap(&context, &response);
  writer->Write(parse<v1::PutMapRequest>("name: 'a' chunk {shape {grid {width: 2 height: 2}}}"));
  EXPECT_THAT(writer->Finish(), Fails(grpc::CANCELLED, ""));
}

TEST_F(Clients, AConnectionThatClosesLeavesNothing) {
  start({});
  auto relay = std::make_unique<Relay>(server_->port());
  const auto stub = v1::SearchService::NewStub(connect(relay->port()));
  const Watcher searching(*stub, kSilent);
  const Watcher writing(*stub, kHugeTrace);
  EXPECT_EQ(server_->load().calls, 2);
  relay.reset();
  EXPECT_TRUE(becomes_idle());
}

TEST_F(Clients, AConnectionThatFallsSilentLeavesNothing) {
  start({.keepalive = milliseconds(500)});
  Relay relay(server_->port());
  const auto stub = v1::SearchService::NewStub(connect(relay.port()));
  const Watcher searching(*stub, kSilent);
  relay.fall_silent();
  EXPECT_TRUE(becomes_idle());
}

TEST_F(Clients, ShutdownEndsCallsInFlight) {
  start({});
  const Watcher searching(*searching_, kSilent);
  const Watcher writing(*searching_, kHugeTrace);
  server_ = std::make_unique<Server>(test_plugins(), Server::Settings{.limits = Limits::for_one_user()});
  EXPECT_FALSE(searching.read_the_rest().ok());
  EXPECT_FALSE(writing.read_the_rest().ok());
}

}  // namespace
}  // namespace astar::daemon
