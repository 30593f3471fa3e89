// The driver's functions for devices and contexts.
#include "calls.h"

namespace {

constexpr size_t TOTAL_MEMORY = size_t{16} << 30;

void requireDevice(int device) {
  require(device >= 0 && device < Driver::get().gpus, INVALID_DEVICE, "there is no such device");
}

}  // namespace

EXPORT Result cuInit(unsigned) {
  return call(__func__, Needs::NOTHING, [] { Driver::get().isInitialized = true; });
}

// NVRTC 13 asks for the driver's private cache, and does without if it is refused.
EXPORT Result cuGetExportTable(const void** table, const void*) {
  *table = nullptr;
  return NOT_SUPPORTED;
}

EXPORT Result cuDriverGetVersion(int* version) {
  return call(__func__, Needs::NOTHING, [&] { *version = Driver::get().version; });
}

EXPORT Result cuDeviceGetCount(int* count) {
  return call(__func__, Needs::INITIALIZATION, [&] { *count = Driver::get().gpus; });
}

EXPORT Result cuDeviceGet(int* device, int index) {
  return call(__func__, Needs::INITIALIZATION, [&] { requireDevice(*device = index); });
}

EXPORT Result cuDeviceGetName(char* name, int capacity, int device) {
  return call(__func__, Needs::INITIALIZATION, [&] {
    requireDevice(device);
    snprintf(name, capacity, "Simulated CUDA device (not a GPU)");
  });
}

EXPORT Result cuDeviceTotalMem_v2(size_t* bytes, int device) {
  return call(__func__, Needs::INITIALIZATION, [&] {
    requireDevice(device);
    *bytes = TOTAL_MEMORY;
  });
}

EXPORT Result cuDeviceGetAttribute(int* value, int attribute, int device) {
  enum { MULTIPROCESSORS = 16, MAJOR = 75, MINOR = 76, COOPERATIVE_LAUNCH = 95 };
  return call(__func__, Needs::INITIALIZATION, [&] {
    requireDevice(device);
    const Driver& driver = Driver::get();
    switch (attribute) {
      case MULTIPROCESSORS: *value = PROCESSORS; break;
      case MAJOR: *value = driver.architecture / 10; break;
      case MINOR: *value = driver.architecture % 10; break;
      case COOPERATIVE_LAUNCH: *value = driver.hasCooperativeLaunch; break;
      default: fail(NOT_SUPPORTED, "the simulator has no attribute %d", attribute);
    }
  });
}

EXPORT Result cuDevicePrimaryCtxRetain(Context** context, int device) {
  return call(__func__, Needs::INITIALIZATION, [&] {
    requireDevice(device);
    auto [entry, isNew] = Driver::get().contexts.try_emplace(device);
    *context = &entry->second;
    if ((*context)->holds++ == 0) (*context)->freeBytes = TOTAL_MEMORY;
    if (isNew) Machine::get().add((*context)->defaultStream);
  });
}

// The last release destroys all that the context still has.
EXPORT Result cuDevicePrimaryCtxRelease_v2(int device) {
  return release(__func__, Needs::INITIALIZATION, [&] {
    Driver& driver = Driver::get();
    auto entry = driver.contexts.find(device);
    require(entry != driver.contexts.end() && entry->second.holds > 0, INVALID_CONTEXT,
            "the context is not retained");
    Context* context = &entry->second;
    if (context->holds == 1) Machine::get().drain();
    if (--context->holds > 0) return;
    driver.abandonedObjects += std::erase_if(
        driver.objects, [&](auto& object) { return object.second.context == context; });
  });
}

EXPORT Result cuCtxSetCurrent(Context* context) {
  return call(__func__, Needs::INITIALIZATION, [&] { currentContext = context; });
}

EXPORT Result cuCtxGetCurrent(Context** context) {
  return call(__func__, Needs::INITIALIZATION, [&] { *context = currentContext; });
}

EXPORT Result cuCtxSynchronize() {
  return call(__func__, Needs::NO_CAPTURE, [] {
    Driver& driver = Driver::get();
    for (Capture* capture : driver.captures) capture->isSpoilt = true;
    if (!driver.captures.empty()) throw Failure{CAPTURE_UNSUPPORTED};
    std::vector<Stream::Point> ends = {currentContext->defaultStream->end()};
    for (const auto& [handle, object] : driver.objects) {
      if (object.type != typeid(Stream) || object.context != currentContext) continue;
      ends.push_back(find<Stream>(handle)->end());
    }
    for (const Stream::Point& end : ends) Machine::get().await(end);
  });
}
