// Finds work on two streams that touches one allocation, with no wait in between. It judges by the
// calls that the host made, so the verdict does not depend on which happened to run first.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "failure.h"

// One command's place among all that were enqueued.
struct Ticket {
  const void* stream;
  std::string name;

  // Times count the commands that had been enqueued by then, on any stream.
  uint64_t enqueuedAt;
  uint64_t seenFinishedAt = UINT64_MAX;

  // For other streams, the latest command that this one's stream has been told to wait for.
  std::map<const void*, uint64_t> awaited;

  bool follows(const Ticket& other) const {
    if (other.stream == stream || other.seenFinishedAt < enqueuedAt) return true;
    auto latest = awaited.find(other.stream);
    return latest != awaited.end() && latest->second >= other.enqueuedAt;
  }
};

// The commands that last used one allocation.
class Users {
 public:
  void add(const std::shared_ptr<Ticket>& user, bool writes) {
    if (user == writer) return;
    if (writer) requireOrder(*user, writes, *writer, true);
    if (!writes) {
      std::shared_ptr<Ticket>& latest = readers[user->stream];
      if (latest != user) latest = user;
      return;
    }
    for (const auto& [stream, reader] : readers) requireOrder(*user, true, *reader, false);
    readers.clear();
    writer = user;
  }

 private:
  std::shared_ptr<Ticket> writer;
  std::map<const void*, std::shared_ptr<Ticket>> readers;

  static void requireOrder(const Ticket& one, bool oneWrites, const Ticket& other,
                           bool otherWrites) {
    if (one.follows(other)) return;
    fail(LAUNCH_FAILED,
         "race between streams: %s %s a buffer that %s %s on another stream, with no wait between",
         one.name.c_str(), oneWrites ? "writes" : "reads", other.name.c_str(),
         otherWrites ? "writes" : "reads");
  }
};
