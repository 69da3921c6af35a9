#pragma once

// Options that several commands share.

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "clients/cli/arguments.h"

namespace astar::cli {

// CLI11 alone would read "-1" as a huge number, and "010" as eight.
CLI::Validator whole_number();
// For text that is sent to the daemon, since Protobuf carries no other.
CLI::Validator utf8();

CLI::Option* add_places(CLI::App& app, const std::string& name, std::vector<Place>& places,
                        const std::string& help);
CLI::Option* add_moves(CLI::App& app, Arguments& arguments);
CLI::Option* add_threads(CLI::App& app, Arguments& arguments);
CLI::Option* add_picture(CLI::App& app, Arguments& arguments);
void add_json(CLI::App& app, Arguments& arguments);
void add_server(CLI::App& app, Arguments& arguments);
void add_plugin_folders(CLI::App& app, Arguments& arguments);
// --json, and --output with these formats.
void add_output(CLI::App& app, Arguments& arguments, const std::vector<std::string>& formats);

void add_loading_options(CLI::App& app, Arguments& arguments);
void add_travel_options(CLI::App& app, Arguments& arguments);
void add_search_options(CLI::App& app, Arguments& arguments);
void add_edit_options(CLI::App& app, Arguments& arguments);

}  // namespace astar::cli
