#include "capi/boundary.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <stdexcept>
#include <string_view>

namespace astar::capi {
namespace {

// No struct of ours will grow past this, so a larger size is memory that was never set.
constexpr std::size_t kMaxStructSize = 4096;

astar_status status_of(Fault fault) {
  switch (fault) {
    case Fault::invalid_input:
      return ASTAR_INVALID_INPUT;
    case Fault::not_found:
      return ASTAR_NOT_FOUND;
    case Fault::over_limit:
      return ASTAR_OVER_LIMIT;
    case Fault::heuristic:
      return ASTAR_CALLBACK_FAILED;
    case Fault::conflict:
      return ASTAR_CONFLICT;
    case Fault::cancelled:
      return ASTAR_CANCELLED;
  }
  return ASTAR_SYSTEM_ERROR;
}

astar_status report(astar_status status, std::string_view message, astar_error* error) {
  if (error != nullptr) error->message[message.copy(error->message, sizeof error->message - 1)] = '\0';
  return status;
}

}  // namespace

astar_status report_exception(astar_error* error) noexcept {
  try {
    throw;
  } catch (const Error& failure) {
    return report(status_of(failure.fault()), failure.what(), error);
  } catch (const std::bad_alloc&) {
    return report(ASTAR_OVER_LIMIT, "out of memory", error);
  } catch (const std::length_error&) {
    return report(ASTAR_OVER_LIMIT, "a count is larger than memory can hold", error);
  } catch (const std::exception& failure) {
    return report(ASTAR_SYSTEM_ERROR, failure.what(), error);
  } catch (...) {
    return report(ASTAR_CALLBACK_FAILED, "a callback or plugin threw an exception", error);
  }
}

std::size_t common_size(std::size_t given, std::size_t known, const char* name) {
  if (given == 0 || given % sizeof given != 0 || given > kMaxStructSize) {
    reject("{}.size is {}; it must be the size of the struct, which is {} in this version", name, given,
           known);
  }
  return std::min(given, known);
}

void copy_sized(const void* given, void* known, std::size_t known_size, const char* name) {
  const std::size_t given_size = *static_cast<const std::size_t*>(given);
  const std::size_t common = common_size(given_size, known_size, name);
  const auto* bytes = static_cast<const unsigned char*>(given);
  if (std::any_of(bytes + common, bytes + given_size, [](unsigned char byte) { return byte != 0; })) {
    reject("{} sets a field past byte {}, which version {} of the library does not know", name, known_size,
           astar_version());
  }
  std::memcpy(known, given, common);
}

}  // namespace astar::capi
