#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>

namespace astar::daemon {

// A message that is ready to go.
struct Parcel {
  std::function<void()> send;  // empty for nothing
  std::size_t bytes = 0;
};

// Sends what several threads produce in the order of their pieces, one parcel at a time. It has no thread of
// its own: whoever puts the next parcel in order sends it, and all that was waiting for it.
class Outbox {
 public:
  explicit Outbox(std::size_t capacity_bytes) : capacity_(capacity_bytes) {}

  // Pieces are numbered from 0, and each must put a `last` parcel. Waits while the box is full. Throws what a
  // `send` throws, after which the box must be closed.
  void put(std::uint64_t piece, Parcel parcel, bool last);
  // From now on `put` throws Fault::cancelled, even where it is waiting.
  void close();

 private:
  struct Entry {
    Parcel parcel;
    bool last;
  };

  std::size_t capacity_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::map<std::uint64_t, std::deque<Entry>> waiting_;
  std::size_t bytes_ = 0;
  std::uint64_t next_piece_ = 0;
  bool sending_ = false;
  bool closed_ = false;
};

}  // namespace astar::daemon
