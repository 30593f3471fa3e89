// How any part of the simulator refuses: with the driver's result code, and a reason for people.
#pragma once

#include <cstdarg>
#include <cstdio>
#include <string>

enum Result : int {
  SUCCESS = 0,
  INVALID_VALUE = 1,
  OUT_OF_MEMORY = 2,
  NOT_INITIALIZED = 3,
  INVALID_DEVICE = 101,
  INVALID_IMAGE = 200,
  INVALID_CONTEXT = 201,
  INVALID_PTX = 218,
  INVALID_HANDLE = 400,
  ILLEGAL_STATE = 401,
  NOT_FOUND = 500,
  NOT_READY = 600,
  ILLEGAL_ADDRESS = 700,
  LAUNCH_TIMEOUT = 702,
  MISALIGNED_ADDRESS = 716,
  LAUNCH_FAILED = 719,
  COOPERATIVE_LAUNCH_TOO_LARGE = 720,
  NOT_SUPPORTED = 801,
  CAPTURE_UNSUPPORTED = 900,
  CAPTURE_INVALIDATED = 901,
};

// With no reason, it is an answer that correct programs get too, and is not reported.
struct Failure {
  Result result;
  std::string reason;
};

[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]] inline void fail(Result result,
                                                                    const char* format, ...) {
  char reason[1024];
  va_list values;
  va_start(values, format);
  vsnprintf(reason, sizeof reason, format, values);
  va_end(values);
  throw Failure{result, reason};
}

inline void require(bool condition, Result otherwise, const char* reason) {
  if (!condition) fail(otherwise, "%s", reason);
}
