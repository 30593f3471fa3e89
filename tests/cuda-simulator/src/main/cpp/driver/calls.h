// What every function of the driver's API shares: contexts, handles, and failures as result codes.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <typeindex>

#include "device/machine.h"

#define EXPORT extern "C" [[gnu::visibility("default")]]

// What the caller holds for a stream, an event or the like: a number that is never used again.
using Handle = uint64_t;

// A GPU's primary context.
struct Context {
  int holds = 0;
  size_t freeBytes = 0;
  Processors processors;
  std::shared_ptr<Stream> defaultStream = std::make_shared<Stream>(processors);
};

// Launches that go to a graph in place of their stream.
struct Capture {
  Stream* stream;
  std::deque<Launch> launches;
  bool isSpoilt = false;
};

// What tests change and read through controls.cpp.
struct Settings {
  int gpus = 1, architecture = 90, version = 13040;
  bool hasCooperativeLaunch = true;
  int callsToSpare = 0, callsToFail = 0;
  Result injected = SUCCESS;
  int solverInfo = 0;
  bool logsCalls = false;
  std::string callLog;
  int sleepingWaits = 0;

  // Objects that were still there when their context was last released.
  int abandonedObjects = 0;
};

struct Driver : Settings {
  static Driver& get();

  struct Object {
    std::type_index type;
    Context* context;
    std::shared_ptr<void> value;
  };

  bool isInitialized = false;
  std::map<int, Context> contexts;
  std::map<Handle, Object> objects;
  Handle nextHandle = 16;
  std::vector<Capture*> captures;
};

extern thread_local Context* currentContext;
extern thread_local std::unique_ptr<Capture> currentCapture;

enum class Needs {
  NOTHING,
  INITIALIZATION,
  CONTEXT,
  // That too, and the thread must not be capturing: the call may wait, allocate or the like.
  NO_CAPTURE,
};

// Runs the body of an API function under the machine's lock.
Result call(const char* function, Needs needs, const std::function<void()>& body);

// The same for a function that releases something, which it does even if it then reports an error.
Result release(const char* function, Needs needs, const std::function<void()>& body);

// Memory goes by its address. Anything else gets a new number.
template <class T>
Handle keep(std::shared_ptr<T> value, Handle address = 0) {
  Handle handle = address ? address : Driver::get().nextHandle++;
  Driver::get().objects.emplace(handle,
                                Driver::Object{typeid(T), currentContext, std::move(value)});
  return handle;
}

template <class T>
std::shared_ptr<T> find(Handle handle) {
  auto found = Driver::get().objects.find(handle);
  require(found != Driver::get().objects.end() && found->second.type == typeid(T), INVALID_HANDLE,
          "a handle is of another kind, or has been released");
  require(found->second.context == currentContext, INVALID_CONTEXT,
          "a handle belongs to another context");
  return std::static_pointer_cast<T>(found->second.value);
}

template <class T>
void forget(Handle handle) {
  find<T>(handle);
  Driver::get().objects.erase(handle);
}

// Zero is the default stream, which no other stream waits for.
inline std::shared_ptr<Stream> findStream(Handle handle) {
  return handle == 0 ? currentContext->defaultStream : find<Stream>(handle);
}

// What a command reads or writes, checked when it is enqueued and looked up when it runs.
struct DeviceRange {
  uint64_t address;
  size_t size;

  DeviceRange(uint64_t address, size_t size) : address(address), size(size) {
    Allocation* buffer = Allocation::holding(address, size);
    require(buffer, INVALID_VALUE, "the range is not within one live allocation");
    find<Allocation>(buffer->base);
  }

  char* use(const std::shared_ptr<Ticket>& ticket, bool writes) const {
    Allocation& buffer = Allocation::at(address, size);
    buffer.users.add(ticket, writes);
    return buffer.host(address);
  }
};
