#pragma once

#include <memory>
#include <string>

#include "daemon/limits.h"
#include "daemon/log.h"
#include "daemon/meter.h"
#include "daemon/plugins/plugin_folders.h"
#include "daemon/security/local_users.h"
#include "daemon/security/tls.h"
#include "daemon/security/tokens.h"

namespace astar::daemon {

class Database;

struct Settings {
  std::string listen;  // HOST:PORT or unix:PATH; empty to serve this process alone
  Limits limits;
  Log log;
  std::shared_ptr<Database> store;  // null to keep maps in memory
  PluginFolders plugin_folders;     // only for astard, since a worker is the running program
  Tls tls;
  // These three must outlive the server.
  const Tokens* tokens = nullptr;     // null to let every call in
  const LocalUsers* users = nullptr;  // null to let every connection in
  Meter* meter = &Meter::none();
};

}  // namespace astar::daemon
