#include "daemon/pool/parallel.h"

#include <gmock/gmock.h>

#include <atomic>
#include <numeric>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include "tests/daemon/eventually.h"

namespace astar::daemon {
namespace {

// Sends one reply for each of its numbers.
class Counting final : public Task {
 public:
  Counting(std::size_t first, std::size_t count, std::function<void(std::size_t)> on_work,
           std::function<void(std::size_t)> on_send, std::size_t parcel_bytes = 0)
      : first_(first),
        count_(count),
        on_work_(std::move(on_work)),
        on_send_(std::move(on_send)),
        parcel_bytes_(parcel_bytes) {}

  std::size_t size() const override { return count_; }

  PendingReply work(std::size_t begin, std::size_t end, Job& /*job*/, const Emit& emit) override {
    for (std::size_t number = first_ + begin; number < first_ + end; ++number) {
      on_work_(number);
      emit({[on_send = on_send_, number] { on_send(number); }, parcel_bytes_});
    }
    return {};
  }

 private:
  std::size_t first_;
  std::size_t count_;
  std::function<void(std::size_t)> on_work_;
  std::function<void(std::size_t)> on_send_;
  std::size_t parcel_bytes_;
};

class Parallel : public testing::Test {
 protected:
  std::shared_ptr<Task> uneven(std::size_t first, std::size_t count) {
    const auto work = [this](std::size_t number) {
      if (number % 7 == 0) std::this_thread::sleep_for(std::chrono::microseconds(300));
      const std::scoped_lock lock(mutex_);
      workers_.insert(std::this_thread::get_id());
    };
    return std::make_shared<Counting>(first, count, work, [this](std::size_t n) { sent_.push_back(n); });
  }

  void expect_sent_in_order(std::size_t count) const {
    std::vector<std::size_t> expected(count);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(sent_, expected);
  }

  void TearDown() override { EXPECT_EQ(pool_.calls().used(), 0); }

  WorkPool pool_{4, 100, std::chrono::milliseconds(1)};
  ParallelOptions options_{.cancelled = [] { return false; }};
  std::mutex mutex_;
  std::set<std::thread::id> workers_;
  std::vector<std::size_t> sent_;
};

TEST_F(Parallel, SendsInOrderFromNoMoreThreadsThanAskedFor) {
  options_.threads = 3;
  run_in_parallel(pool_, uneven(0, 3000), options_);
  expect_sent_in_order(3000);
  EXPECT_THAT(workers_.size(), testing::AnyOf(2, 3));
}

TEST_F(Parallel, StartsNoHelperWhenTheDaemonIsBusy) {
  Quota::Share others(pool_.calls());
  ASSERT_TRUE(others.resize(50));
  run_in_parallel(pool_, uneven(0, 100), options_);
  EXPECT_THAT(workers_, testing::ElementsAre(std::this_thread::get_id()));
}

TEST_F(Parallel, SendsEarlierTasksBeforeItReportsBadInput) {
  std::size_t items = 0;
  std::size_t tasks = 0;
  options_.next_task = [&] {
    if (++tasks == 60) throw std::invalid_argument("bad");
    items += tasks % 5;
    return uneven(items - (tasks % 5), tasks % 5);
  };
  EXPECT_THROW(run_in_parallel(pool_, uneven(0, 0), options_), std::invalid_argument);
  expect_sent_in_order(items);
}

TEST_F(Parallel, StopsWorkingWhileNothingIsTakenAndEndsWhenSendingFails) {
  std::atomic<std::size_t> worked = 0;
  const auto stall = [&](std::size_t) {
    EXPECT_TRUE(eventually([&] { return worked >= 4; }));
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    throw std::range_error("gone");
  };
  EXPECT_THROW(run_in_parallel(pool_,
                               std::make_shared<Counting>(
                                   0, 1000, [&](std::size_t) { ++worked; }, stall, 1 << 20),
                               options_),
               std::range_error);
  EXPECT_LE(worked, 8);
}

TEST_F(Parallel, InterruptsAWaitForInputWhenWorkFails) {
  std::atomic<bool> waiting = false;
  std::atomic<bool> interrupted = false;
  options_.next_task = [&] {
    waiting = true;
    EXPECT_TRUE(eventually([&] { return interrupted.load(); }));
    return nullptr;
  };
  options_.interrupt = [&] { interrupted = true; };
  const auto fail_later = [&](std::size_t) {
    EXPECT_TRUE(eventually([&] { return waiting.load(); }));
    throw std::range_error("broken");
  };
  EXPECT_THROW(run_in_parallel(pool_, std::make_shared<Counting>(0, 1, fail_later, nullptr), options_),
               std::range_error);
}

}  // namespace
}  // namespace astar::daemon
