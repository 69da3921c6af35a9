#include <cstdlib>
#include <exception>
#include <new>

#include "clients/cli/arguments.h"
#include "clients/cli/text/terminal.h"

int main(int count, char** words) {
  using namespace astar::cli;  // NOLINT(google-build-using-namespace)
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
