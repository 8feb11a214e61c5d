#include "c_calls.h"

#include <cfenv>

namespace esker {
namespace {

struct CallOutcome {
  std::string message;
  std::string path;
};

/// Short enough for a string to hold without allocating.
constexpr const char* kOutOfMemory = "Out of memory.";

thread_local CallOutcome lastOutcome;

/// Games often flush denormals to zero, which would change the bits.
class DefaultFloatMode {
 public:
  DefaultFloatMode() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatMode() { std::fesetenv(&callers_); }
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

 private:
  std::fenv_t callers_{};
};

esker_status recordOutcome(esker_status status, const char* message, std::string_view path = "") noexcept {
  try {
    lastOutcome = {message, std::string(path)};
    return status;
  } catch (const std::bad_alloc&) {
    lastOutcome = {kOutOfMemory, ""};
    return ESKER_OUT_OF_MEMORY;
  }
}

}  // namespace

esker_status runCall(esker_status refusal, const std::function<void()>& body) noexcept {
  const DefaultFloatMode mode;
  try {
    body();
    return recordOutcome(ESKER_OK, "");
  } catch (const Error& error) {
    return recordOutcome(refusal, error.what(), error.path());
  } catch (const ArgumentError& error) {
    return recordOutcome(ESKER_BAD_ARGUMENT, error.what());
  } catch (const std::bad_alloc&) {
    return recordOutcome(ESKER_OUT_OF_MEMORY, kOutOfMemory);
  } catch (const std::exception& error) {
    return recordOutcome(ESKER_FAILED, error.what());
  }
}

}  // namespace esker

const char* esker_error_message() { return esker::lastOutcome.message.c_str(); }

const char* esker_error_path() { return esker::lastOutcome.path.c_str(); }
