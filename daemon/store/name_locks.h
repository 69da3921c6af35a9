#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace astar::daemon {

// A mutex for each name that someone is working on.
class NameLocks {
  struct Entry {
    std::mutex mutex;
    std::size_t users = 0;
  };
  using Entries = std::map<std::string, Entry, std::less<>>;

 public:
  class Lock {
   public:
    // `mode` is nothing, or std::try_to_lock.
    template <class... Mode>
    Lock(NameLocks& locks, std::string_view name, Mode... mode)
        : locks_(locks), entry_(locks.enter(name)), lock_(entry_->second.mutex, mode...) {}
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
      if (lock_) lock_.unlock();
      const std::scoped_lock lock(locks_.mutex_);
      if (--entry_->second.users == 0) locks_.entries_.erase(entry_);
    }

    explicit operator bool() const { return lock_.owns_lock(); }

   private:
    NameLocks& locks_;
    Entries::iterator entry_;
    std::unique_lock<std::mutex> lock_;
  };

 private:
  Entries::iterator enter(std::string_view name) {
    const std::scoped_lock lock(mutex_);
    const auto entry = entries_.try_emplace(std::string(name)).first;
    ++entry->second.users;
    return entry;
  }

  std::mutex mutex_;
  Entries entries_;
};

}  // namespace astar::daemon
