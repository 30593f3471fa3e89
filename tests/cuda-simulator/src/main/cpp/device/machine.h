// All of the simulated GPUs, and the one thread that runs their streams.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <semaphore>
#include <string>
#include <vector>

#include "stream.h"

class Machine {
 public:
  // Never destroyed, since its thread outlives main.
  static Machine& get();

  // Held for the whole of a call to the driver, except while it waits.
  std::unique_lock<std::mutex> enter();

  void add(std::shared_ptr<Stream> stream);

  // Each throws the sticky error, if there is one.
  bool query(const Stream::Point& point);
  void await(const Stream::Point& point);

  // Waits for all that is enqueued, as freeing memory does. It orders nothing, since a real driver
  // does not promise to wait.
  void drain();

  size_t unfinishedStreams() const;

  // Prints what a program did wrong, and keeps it for tests.
  void report(const std::string& complaint);

  Random random;
  Result stickyError = SUCCESS;
  std::string complaints;

  // While set, a query does not make a stream run.
  bool isBusy = false;

 private:
  struct Waiter {
    Stream::Point point;
    std::binary_semaphore* reached;
  };

  std::mutex lock;
  std::condition_variable demandRose;
  std::vector<Waiter> waiters;
  std::atomic<int> callersWaiting = 0;
  std::vector<std::shared_ptr<Stream>> streams;

  Machine();
  void work();
  bool advanceAny();
  void runUntil(const Stream::Point& point);
};
