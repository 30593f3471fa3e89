// A launch, and its groups as they run.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "counts.h"
#include "group.h"

// Few, so that most launches have more groups than are resident, and odd, to show wrong strides.
constexpr uint32_t PROCESSORS = 3;
constexpr uint32_t GROUPS_PER_PROCESSOR = 2;
constexpr uint32_t RESIDENT_GROUPS = PROCESSORS * GROUPS_PER_PROCESSOR;

struct Extent {
  uint32_t x, y, z;
};

struct Launch {
  std::shared_ptr<Kernel> kernel;
  uint32_t groups, lanes;
  bool isCooperative = false;
  std::vector<char> arguments;

  // Refuses a shape that the driver would refuse.
  Launch(std::shared_ptr<Kernel> kernel, Extent groups, Extent lanes, uint32_t sharedBytes);
};

// What all the grids on one GPU share.
struct Processors {
  std::vector<std::unique_ptr<Group>> idle;

  // Launches from the device count until the host's launch that led to them has ended.
  uint32_t pendingLaunches = 0;

  // Laps of loops that poll memory, since any memory changed or any group ended.
  uint64_t fruitlessPolls = 0;

  Processors() {
    while (idle.size() < RESIDENT_GROUPS) idle.push_back(std::make_unique<Group>());
  }
};

class Grid {
 public:
  Grid(Launch launch, std::shared_ptr<Ticket> ticket, Processors& processors, uint64_t seed);
  ~Grid();

  // Admits groups while there is room, and gives one a turn. False once all have ended.
  bool advance();

  void noteLap(bool hasPolled);
  void noteChange() { processors.fruitlessPolls = 0; }

  // The clock of the race check.
  static uint64_t now() { return time; }
  static uint64_t tick() { return ++time; }

  const Launch launch;
  const std::shared_ptr<Ticket> ticket;
  const uint64_t startedAt = tick();
  Processors& processors;
  Counts* const counts = Counter::get().of(*launch.kernel);
  std::vector<uint16_t> laneOrder;
  Fences fences;

  // Launches from the device: those whose arguments are being written, and those that are to
  // follow.
  std::vector<std::pair<std::unique_ptr<Allocation>, Launch>> preparing;
  std::vector<Launch> tail;

 private:
  static inline uint64_t time = 0;
  Random random;
  std::vector<std::unique_ptr<Group>> resident;
  uint32_t admitted = 0;
  uint64_t firstGroup, groupStride;

  void admit();
};
