#include "calls.h"

#include <cstring>

thread_local Context* currentContext;
thread_local std::unique_ptr<Capture> currentCapture;

Driver& Driver::get() {
  static Driver& driver = *new Driver;
  return driver;
}

namespace {

// The error that this call is to give, whatever its arguments.
Result begin(const char* function, Needs needs) {
  Driver& driver = Driver::get();
  if (driver.logsCalls) driver.callLog.append(function, strcspn(function, "_")) += '\n';
  if (driver.callsToFail > 0 && driver.callsToSpare-- <= 0) {
    driver.callsToFail--;
    if (currentCapture && driver.injected == CAPTURE_INVALIDATED) currentCapture->isSpoilt = true;
    return driver.injected;
  }
  return needs >= Needs::CONTEXT ? Machine::get().stickyError : SUCCESS;
}

Result attempt(const char* function, Needs needs, const std::function<void()>& body) {
  try {
    require(needs < Needs::INITIALIZATION || Driver::get().isInitialized, NOT_INITIALIZED,
            "cuInit has not been called");
    require(needs < Needs::CONTEXT || (currentContext && currentContext->holds > 0),
            INVALID_CONTEXT, "no live context is current on this thread");
    if (needs == Needs::NO_CAPTURE && currentCapture) {
      currentCapture->isSpoilt = true;
      fail(CAPTURE_UNSUPPORTED, "this thread is capturing a graph");
    }
    body();
    return SUCCESS;
  } catch (const Failure& failure) {
    if (!failure.reason.empty())
      Machine::get().report(std::string(function) + ": " + failure.reason);
    return failure.result;
  }
}

}  // namespace

Result call(const char* function, Needs needs, const std::function<void()>& body) {
  auto held = Machine::get().enter();
  Result given = begin(function, needs);
  return given != SUCCESS ? given : attempt(function, needs, body);
}

Result release(const char* function, Needs needs, const std::function<void()>& body) {
  auto held = Machine::get().enter();
  Result given = begin(function, needs);
  Result own = attempt(function, needs, body);
  return given != SUCCESS ? given : own;
}
