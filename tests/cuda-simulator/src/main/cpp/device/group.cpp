#include "group.h"

#include <algorithm>
#include <utility>

#include "grid.h"

namespace {

// How many times a warp may branch backwards before the others get their turn.
constexpr int LAPS_PER_TURN = 256;

template <class T>
void growWithGarbage(std::vector<T>& memory, size_t length) {
  for (size_t at = memory.size(); at < length; at = memory.size()) {
    memory.resize(std::min(length, at + (1 << 20) / sizeof(T)));
    fillWithGarbage(reinterpret_cast<char*>(&memory[at]), (memory.size() - at) * sizeof(T));
  }
}

Mask passingGuard(const Instruction& instruction, const Warp& warp, Mask lanes) {
  if (instruction.guard == Guard::ALWAYS) return lanes;
  const uint64_t* predicate = warp.input(instruction.predicate);
  uint64_t holds = 0;
  for (uint64_t lane = 0; lane < WARP_LANES; lane++) holds |= (predicate[lane] & 1) << lane;
  return lanes & (instruction.guard == Guard::IF ? holds : ~holds);
}

}  // namespace

void Warp::resumeAt(uint32_t at, Mask lanes) {
  if (lanes == 0) return;
  auto place = ready.end();
  while (place != ready.begin() && place[-1].at < at) --place;
  if (place != ready.begin() && place[-1].at == at) {
    place[-1].lanes |= lanes;
  } else {
    ready.insert(place, {at, lanes});
  }
}

void Group::start(Grid& of, uint32_t groupNumber) {
  const Launch& launch = of.launch;
  const Kernel& kernel = *launch.kernel;
  grid = &of;
  number = groupNumber;
  lastBarrier = Grid::tick();
  afterBarrier = 0;
  warps.resize((launch.lanes + WARP_LANES - 1) / WARP_LANES);
  growWithGarbage(registers, warps.size() * kernel.registers);
  growWithGarbage(localMemory, warps.size() * WARP_LANES * kernel.localBytes);
  sharedMemory.clear();
  growWithGarbage(sharedMemory, kernel.sharedBytes);
  sharedShadow.resize(std::max<size_t>(sharedShadow.size(), kernel.sharedBytes / 4));
  for (uint32_t i = 0; i < warps.size(); i++) {
    Warp& warp = warps[i];
    uint32_t lanes = std::min<uint32_t>(WARP_LANES, launch.lanes - i * WARP_LANES);
    warp.group = this;
    warp.registers = &registers[i * kernel.registers];
    warp.constants = kernel.constants.data();
    warp.localMemory = localMemory.data() + size_t{i} * WARP_LANES * kernel.localBytes;
    warp.ready = {{0, ~Mask{0} >> (WARP_LANES - lanes)}};
    warp.atBarrier = 0;
    warp.hasPolled = false;
    std::copy_n(&of.laneOrder[i * WARP_LANES], lanes, warp.output(LANE_ID));
    std::fill_n(warp.output(GROUP_ID), WARP_LANES, number);
    std::fill_n(warp.output(LANE_COUNT), WARP_LANES, launch.lanes);
    std::fill_n(warp.output(GROUP_COUNT), WARP_LANES, launch.groups);
    std::fill_n(warp.output(LAUNCH_ERROR), WARP_LANES, 0);
  }
}

bool Group::takeTurn(Random& random) {
  bool anyReady = false;
  for (size_t i = 0, first = random.below(warps.size()); i < warps.size(); i++) {
    Warp& warp = warps[(first + i) % warps.size()];
    run(warp);
    anyReady |= !warp.ready.empty();
  }
  if (anyReady || afterBarrier == 0) return anyReady;
  for (Warp& warp : warps) warp.resumeAt(afterBarrier, std::exchange(warp.atBarrier, 0));
  afterBarrier = 0;
  lastBarrier = Grid::tick();
  if (grid->counts) grid->counts->barriers++;
  return true;
}

void Group::run(Warp& warp) {
  uint32_t at = 0;
  int laps = LAPS_PER_TURN;
  resting.clear();
  try {
    while (!warp.ready.empty()) {
      Warp::Path path = warp.ready.back();
      warp.ready.pop_back();
      runPath(warp, at = path.at, path.lanes, laps);
    }
  } catch (Failure& failure) {
    const Kernel& kernel = *grid->launch.kernel;
    const Instruction& culprit = kernel.code[at];
    std::string place = culprit.line ? kernel.placeOf(culprit) + ", " : "";
    failure.reason = "kernel " + kernel.name + ", " + place + "group " + std::to_string(number) +
                     ": " + failure.reason;
    throw;
  }
  for (Warp::Path path : resting) warp.resumeAt(path.at, path.lanes);
}

// Runs lanes until they branch, wait or end, or catch up with another path.
void Group::runPath(Warp& warp, uint32_t& at, Mask lanes, int& laps) {
  const Instruction* code = grid->launch.kernel->code.data();
  for (uint32_t ahead = warp.ready.empty() ? UINT32_MAX : warp.ready.back().at; at < ahead; at++) {
    const Instruction& instruction = code[at];
    if (grid->counts) grid->counts->instructions++;
    Mask taking = passingGuard(instruction, warp, lanes);
    if (taking == 0) continue;
    if (instruction.flow == Flow::NEXT) {
      instruction.run(instruction, warp, taking);
      continue;
    }
    warp.resumeAt(at + 1, lanes & ~taking);
    if (instruction.flow == Flow::BARRIER) {
      waitAtBarrier(warp, at + 1, taking);
    } else if (instruction.flow == Flow::BRANCH) {
      uint32_t target = instruction.offset;
      if (target <= at && (warp.hasPolled || --laps <= 0)) {
        resting.push_back({target, taking});
        grid->noteLap(std::exchange(warp.hasPolled, false));
      } else {
        warp.resumeAt(target, taking);
      }
    }
    return;
  }
  warp.resumeAt(at, lanes);
}

// As on a GPU, lanes that have ended are not waited for.
void Group::waitAtBarrier(Warp& warp, uint32_t after, Mask lanes) {
  require(afterBarrier == 0 || afterBarrier == after, LAUNCH_FAILED,
          "lanes of one group wait at different barriers");
  afterBarrier = after;
  warp.atBarrier |= lanes;
}
