// All of the simulated GPUs. They have no thread: streams run within the calls that ask about them,
// for a moment in a query and to the end in a wait.
#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <vector>

#include "stream.h"

class Machine {
 public:
  // Never destroyed, since other threads may outlive main.
  static Machine& get();

  // Held for the whole of a call to the driver, but a call that waits lets others in.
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

  void setSeed(uint64_t seed);

  Result stickyError = SUCCESS;
  std::string complaints;

  // While set, a query does not make a stream run.
  bool isBusy = false;

 private:
  std::mutex lock;
  std::atomic<int> callersWaiting = 0;
  std::vector<std::shared_ptr<Stream>> streams;

  // Apart, so that how often the host polls does not change the order within a launch.
  Random streamOrder, launchOrder;

  Machine();
  void runUntil(const Stream::Point& point);
  void step();
};
