#include "machine.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

namespace {

constexpr std::chrono::milliseconds LONGEST_QUERY(2);
constexpr size_t MAX_KEPT_COMPLAINTS = 1 << 20;

}  // namespace

Machine& Machine::get() {
  static Machine& machine = *new Machine;
  return machine;
}

Machine::Machine() {
  const char* seed = getenv("CUDA_SIMULATOR_SEED");
  setSeed(seed ? strtoull(seed, nullptr, 0) : 1);
  if (getenv("CUDA_SIMULATOR_COUNT")) {
    Counter::get().isOn = true;
    atexit([] {
      auto held = get().enter();
      fputs(Counter::get().table().c_str(), stderr);
    });
  }
}

void Machine::setSeed(uint64_t seed) {
  launchOrder = {seed};
  streamOrder = {launchOrder.next()};
}

std::unique_lock<std::mutex> Machine::enter() {
  callersWaiting++;
  std::unique_lock entered(lock);
  callersWaiting--;
  return entered;
}

void Machine::add(std::shared_ptr<Stream> stream) {
  std::erase_if(streams, [](const auto& old) { return old.use_count() == 1 && old->isIdle(); });
  streams.push_back(std::move(stream));
}

// Work that has just been enqueued is never finished at the first query.
bool Machine::query(const Stream::Point& point) {
  if (!point.isReached() && !isBusy && !point.demand()) {
    auto deadline = std::chrono::steady_clock::now() + LONGEST_QUERY;
    do step();
    while (!point.isReached() && callersWaiting == 0 &&
           std::chrono::steady_clock::now() < deadline);
  }
  if (point.isReached()) await(point);
  return point.isReached();
}

void Machine::await(const Stream::Point& point) {
  runUntil(point);
  if (stickyError != SUCCESS) throw Failure{stickyError};
  point.noteSeen();
}

void Machine::drain() {
  std::vector<Stream::Point> ends;
  for (const auto& stream : streams) {
    if (!stream->isIdle()) ends.push_back(stream->end());
  }
  for (const Stream::Point& end : ends) end.demand();
  for (const Stream::Point& end : ends) runUntil(end);
}

void Machine::runUntil(const Stream::Point& point) {
  for (point.demand(); !point.isReached();) {
    step();
    // The lock is not fair, and a call to a real driver does not wait for another thread's wait.
    if (callersWaiting == 0) continue;
    lock.unlock();
    while (callersWaiting > 0) std::this_thread::yield();
    lock.lock();
  }
}

size_t Machine::unfinishedStreams() const {
  return std::ranges::count_if(streams, [](const auto& stream) { return !stream->isIdle(); });
}

void Machine::report(const std::string& complaint) {
  fprintf(stderr, "cuda-simulator: %s\n", complaint.c_str());
  if (complaints.size() < MAX_KEPT_COMPLAINTS) complaints += complaint + "\n";
}

void Machine::step() {
  try {
    for (size_t i = 0, first = streamOrder.below(streams.size()); i < streams.size(); i++) {
      if (streams[(first + i) % streams.size()]->advance(launchOrder)) return;
    }
  } catch (const Failure& fault) {
    report(fault.reason);
    bool isKernelFault = fault.result >= ILLEGAL_ADDRESS && fault.result <= LAUNCH_FAILED;
    stickyError = isKernelFault ? fault.result : LAUNCH_FAILED;
    for (const auto& stream : streams) stream->abandon();
  }
}
