#pragma once

#include "clients/cli/arguments.h"

// Each returns the exit status, or throws.
namespace astar::cli {

int solve(const Arguments& given);
int batch(const Arguments& arguments);
int reach(const Arguments& given);
int matrix(const Arguments& given);
int plan_fleet(const Arguments& given);

int put_map(const Arguments& arguments);
int list_maps(const Arguments& arguments);
int show_map(const Arguments& arguments);
int edit_map(const Arguments& arguments);
int prepare_map(const Arguments& arguments);
int export_map(const Arguments& arguments);
int remove_map(const Arguments& arguments);
int print_profile(const Arguments& arguments);

int list_plugins(const Arguments& arguments);
int reload_plugins(const Arguments& arguments);
int check_plugin_file(const Arguments& arguments);

}  // namespace astar::cli
