#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

#include "clients/cli/arguments.h"
#include "clients/cli/text/terminal.h"

namespace astar::cli {
namespace {

int run(int count, const char* const* words) {
  try {
    const auto arguments = parse_arguments(count, words);
    const int status = arguments ? arguments->command(*arguments) : kExitYes;
    flush_output();
    return status;
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return kExitError;
}

}  // namespace
}  // namespace astar::cli

int main(int count, char** words) {
  const int status = astar::cli::run(count, words);
  std::fflush(nullptr);
  // gRPC's threads are still running, so static objects must not be destroyed under them.
  std::_Exit(status);
}
