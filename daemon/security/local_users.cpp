#include "daemon/security/local_users.h"

#include <grp.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <optional>
#include <utility>

#include "daemon/net/peer.h"
#include "solver/fail.h"

namespace astar::daemon {
namespace {

// Calls getpwnam_r or one of its kin. The entry's texts lie in `room`.
template <class Key, class Entry>
std::optional<Entry> look_up(int (*get)(Key, Entry*, char*, std::size_t, Entry**), Key key,
                             std::string& room) {
  Entry entry{};
  Entry* found = nullptr;
  room.resize(1024);
  while (get(key, &entry, room.data(), room.size(), &found) == ERANGE) room.resize(2 * room.size());
  return found != nullptr ? std::optional(entry) : std::nullopt;
}

template <class Entry>
id_t number_of(const std::string& name, int (*get)(const char*, Entry*, char*, std::size_t, Entry**),
               id_t Entry::* field, const char* kind) {
  std::string room;
  if (const std::optional<Entry> entry = look_up(get, name.c_str(), room)) return (*entry).*field;
  id_t number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  if (error != std::errc() || end != name.data() + name.size()) {
    reject("--allow-{}: this machine has no {} called '{}'", kind, kind, name);
  }
  return number;
}

std::vector<gid_t> groups_of(uid_t user) {
  std::string room;
  const std::optional<passwd> account = look_up(getpwuid_r, user, room);
  if (!account) return {};
  std::vector<gid_t> groups;
  int count = 1;
  do {
    groups.resize(count);
  } while (getgrouplist(account->pw_name, account->pw_gid, groups.data(), &count) < 0);
  groups.resize(count);
  return groups;
}

// The group of the file through which a Unix socket was connected.
std::optional<gid_t> group_of_file(int socket) {
  sockaddr_un name{};
  socklen_t size = sizeof name;
  getsockname(socket, reinterpret_cast<sockaddr*>(&name), &size);
  struct stat file{};
  if (name.sun_family != AF_UNIX || stat(name.sun_path, &file) != 0) return std::nullopt;
  return file.st_gid;
}

}  // namespace

LocalUsers::LocalUsers(const Others& others, Log log)
    : users_{0, geteuid()},
      all_(others.all),
      has_others_(others.all || !others.users.empty() || !others.groups.empty()),
      log_(std::move(log)) {
  for (const std::string& name : others.users)
    users_.insert(number_of(name, getpwnam_r, &passwd::pw_uid, "user"));
  for (const std::string& name : others.groups)
    groups_.insert(number_of(name, getgrnam_r, &group::gr_gid, "group"));
}

std::string LocalUsers::refusal(int socket) const {
  if (all_) return "";
  const std::optional<Peer> peer = peer_of(socket);
  if (!peer) {
    return "this daemon serves only certain users of its machine, and cannot tell which user owns your "
           "connection, as when it comes from another machine or container; it needs tokens, client "
           "certificates or --allow-all-users to serve you";
  }
  if (users_.contains(peer->user)) return "";
  const std::optional<gid_t> file_group = group_of_file(socket);
  const auto is_allowed = [&](gid_t group) { return group == file_group || groups_.contains(group); };
  if (std::ranges::any_of(peer->groups, is_allowed)) return "";
  if (!groups_.empty() && std::ranges::any_of(groups_of(peer->user), is_allowed)) return "";
  log_(Severity::debug, fmt::format("user {} has connected, and gets only health checks", peer->user));
  return fmt::format(
      "this daemon serves only its own user (uid {}), root and those that it was told to allow, and your "
      "connection is another user's; start it with --allow-user or --allow-group, or with tokens",
      geteuid());
}

}  // namespace astar::daemon
