// What tests steer and inspect the simulator with. Simulator.java documents each.
#include "calls.h"

namespace {

template <class T>
void set(T& setting, T value) {
  auto held = Machine::get().enter();
  setting = value;
}

// The caller reads the text after the lock is gone.
const char* copyOf(const std::string& text) {
  static thread_local std::string copy;
  auto held = Machine::get().enter();
  return (copy = text).c_str();
}

}  // namespace

EXPORT void setGpuCount(int count) { set(Driver::get().gpus, count); }
EXPORT void setArchitecture(int architecture) { set(Driver::get().architecture, architecture); }
EXPORT void setDriverVersion(int version) { set(Driver::get().version, version); }
EXPORT void setCooperative(int supported) {
  set(Driver::get().hasCooperativeLaunch, supported != 0);
}
EXPORT void setSolverInfo(int info) { set(Driver::get().solverInfo, info); }
EXPORT void setBusy(int busy) { set(Machine::get().isBusy, busy != 0); }
EXPORT const char* callLog() { return copyOf(Driver::get().callLog); }
EXPORT const char* complaints() { return copyOf(Machine::get().complaints); }
EXPORT void forgetComplaints() { set(Machine::get().complaints, {}); }

EXPORT void startCounting() { set(Counter::get().isOn, true); }

EXPORT const char* counts() {
  static thread_local std::string table;
  auto held = Machine::get().enter();
  return (table = Counter::get().table()).c_str();
}

EXPORT void setSeed(uint64_t seed) {
  auto held = Machine::get().enter();
  Machine::get().setSeed(seed);
}

EXPORT void logCalls() {
  auto held = Machine::get().enter();
  Driver::get().logsCalls = true;
  Driver::get().callLog.clear();
}

EXPORT void failCalls(int spared, int count, Result result) {
  auto held = Machine::get().enter();
  Driver& driver = Driver::get();
  driver.callsToSpare = spared;
  driver.callsToFail = count;
  driver.injected = result;
}

EXPORT int sleepingWaits() {
  auto held = Machine::get().enter();
  return Driver::get().sleepingWaits;
}

EXPORT int unfinishedStreams() {
  auto held = Machine::get().enter();
  return Machine::get().unfinishedStreams();
}

EXPORT int liveHandles() {
  auto held = Machine::get().enter();
  const Driver& driver = Driver::get();
  int live = driver.objects.size() + driver.abandonedObjects;
  for (const auto& [device, context] : driver.contexts) live += context.holds;
  return live;
}

EXPORT void restart() {
  Machine& machine = Machine::get();
  auto held = machine.enter();
  machine.drain();
  machine.stickyError = SUCCESS;
  machine.isBusy = false;
  machine.complaints.clear();
  Counter::get() = {};
  Driver& driver = Driver::get();
  static_cast<Settings&>(driver) = {};
  driver.objects.clear();
  for (auto& [device, context] : driver.contexts) context.holds = 0;
}
