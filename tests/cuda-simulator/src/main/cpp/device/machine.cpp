#include "machine.h"

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace {

constexpr size_t MAX_KEPT_COMPLAINTS = 1 << 20;

uint64_t configuredSeed() {
  const char* seed = getenv("CUDA_SIMULATOR_SEED");
  return seed ? strtoull(seed, nullptr, 0) : 1;
}

}  // namespace

Machine& Machine::get() {
  static Machine& machine = *new Machine;
  return machine;
}

Machine::Machine() : random{configuredSeed()} { std::thread([this] { work(); }).detach(); }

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

bool Machine::query(const Stream::Point& point) {
  if (point.isReached()) {
    await(point);
    return true;
  }
  if (!isBusy) {
    point.demand();
    demandRose.notify_one();
  }
  return false;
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
  if (point.isReached()) return;
  point.demand();
  demandRose.notify_one();
  std::binary_semaphore reached(0);
  waiters.push_back({point, &reached});
  lock.unlock();
  reached.acquire();
  enter().release();
}

size_t Machine::unfinishedStreams() const {
  return std::ranges::count_if(streams, [](const auto& stream) { return !stream->isIdle(); });
}

void Machine::report(const std::string& complaint) {
  fprintf(stderr, "cuda-simulator: %s\n", complaint.c_str());
  if (complaints.size() < MAX_KEPT_COMPLAINTS) complaints += complaint + "\n";
}

void Machine::work() {
  for (std::unique_lock held(lock);;) {
    try {
      if (!advanceAny()) demandRose.wait(held);
    } catch (const Failure& fault) {
      report(fault.reason);
      bool isKernelFault = fault.result >= ILLEGAL_ADDRESS && fault.result <= LAUNCH_FAILED;
      stickyError = isKernelFault ? fault.result : LAUNCH_FAILED;
      for (const auto& stream : streams) stream->abandon();
    }
    std::erase_if(waiters, [](const Waiter& waiter) {
      if (waiter.point.isReached()) waiter.reached->release();
      return waiter.point.isReached();
    });
    // The lock is not fair, and a call to a real driver does not wait for a kernel.
    if (callersWaiting > 0) {
      held.unlock();
      while (callersWaiting > 0) std::this_thread::yield();
      held.lock();
    }
  }
}

bool Machine::advanceAny() {
  for (size_t i = 0, first = random.below(streams.size()); i < streams.size(); i++) {
    if (streams[(first + i) % streams.size()]->advance(random)) return true;
  }
  return false;
}
