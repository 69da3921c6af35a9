#include "clients/cli/service/choose.h"

#include "clients/cli/text/terminal.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

std::string given_or_variable(const std::string& given, const char* variable, const char* otherwise = "") {
  if (!given.empty()) return given;
  const std::string_view value = environment(variable);
  return std::string(value.empty() ? otherwise : value);
}

Access with_environment(Access access) {
  access.tls = access.tls || given_or_variable("", "ASTAR_TLS", "0") != "0";
  access.authority_file = given_or_variable(access.authority_file, "ASTAR_TLS_CA");
  access.certificate_file = given_or_variable(access.certificate_file, "ASTAR_TLS_CERT");
  access.key_file = given_or_variable(access.key_file, "ASTAR_TLS_KEY");
  access.token = environment("ASTAR_TOKEN");
  return access;
}

}  // namespace

PluginSet local_plugins(const Arguments& arguments) {
  PluginSet plugins;
  const auto load = [&](const std::filesystem::path& folder) {
    for (const std::string& skipped : plugins.add_folder(folder)) complain(skipped);
  };
  load(bundled_plugin_folder());
  for (const std::string& folder : arguments.plugin_folders) load(folder);
  return plugins;
}

Service daemon_for(const Arguments& arguments) {
  if (!arguments.plugin_folders.empty()) {
    reject("--plugin-dir loads heuristics into this command, not into a daemon; give it to astard instead");
  }
  return Service::at(given_or_variable(arguments.server, "ASTAR_SERVER", "127.0.0.1:50051"),
                     with_environment(arguments.access));
}

Service service_for(const Arguments& arguments) {
  if (!arguments.server.empty() || arguments.map.starts_with('@')) return daemon_for(arguments);
  return Service::in_process(local_plugins(arguments), arguments.threads);
}

}  // namespace astar::cli
