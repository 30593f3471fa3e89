#include "grid.h"

#include <numeric>

namespace {

constexpr uint32_t MAX_GROUPS = INT32_MAX;

// Some seconds at most. A bounded wait in a test spins for fewer.
constexpr uint64_t MAX_FRUITLESS_POLLS = 1 << 21;

}  // namespace

Launch::Launch(std::shared_ptr<Kernel> of, Extent grid, Extent group, uint32_t sharedBytes)
    : kernel(std::move(of)), groups(grid.x), lanes(group.x), arguments(kernel->parameterBytes) {
  require(grid.y == 1 && grid.z == 1 && group.y == 1 && group.z == 1 && sharedBytes == 0,
          NOT_SUPPORTED, "the simulator has one dimension, and no dynamic shared memory");
  if (groups < 1 || groups > MAX_GROUPS || lanes < 1 || lanes > kernel->maxLanes) {
    fail(INVALID_VALUE, "kernel %s takes 1 to %u groups of 1 to %u lanes, not %u of %u",
         kernel->name.c_str(), MAX_GROUPS, kernel->maxLanes, groups, lanes);
  }
}

Grid::Grid(Launch what, std::shared_ptr<Ticket> ticket, Processors& processors, uint64_t seed)
    : launch(std::move(what)),
      ticket(std::move(ticket)),
      processors(processors),
      laneOrder(launch.lanes),
      random{seed} {
  for (uint32_t lane = 0; lane < launch.lanes; lane++) {
    laneOrder[lane] = lane;
    // Counts hold only for a GPU's warps, which have consecutive lanes.
    if (!counts) std::swap(laneOrder[lane], laneOrder[random.below(lane + 1)]);
  }
  if (counts) {
    counts->launches++;
    counts->groups += launch.groups;
  }
  // A stride with no factor in common with the count visits every group once.
  firstGroup = random.below(launch.groups);
  do {
    groupStride = 1 + random.below(launch.groups);
  } while (std::gcd(groupStride, uint64_t{launch.groups}) != 1);
}

Grid::~Grid() {
  for (auto& group : resident) processors.idle.push_back(std::move(group));
}

bool Grid::advance() {
  admit();
  if (resident.empty()) return true;
  std::swap(resident[random.below(resident.size())], resident.back());
  if (resident.back()->takeTurn(random)) return true;
  processors.idle.push_back(std::move(resident.back()));
  resident.pop_back();
  noteChange();
  return !resident.empty() || admitted < launch.groups;
}

// A resident group keeps its place until it ends, and a cooperative launch needs all at once.
void Grid::admit() {
  if (launch.isCooperative && processors.idle.size() < launch.groups - admitted) return;
  for (; admitted < launch.groups && !processors.idle.empty(); admitted++) {
    resident.push_back(std::move(processors.idle.back()));
    processors.idle.pop_back();
    resident.back()->start(*this, (firstGroup + admitted * groupStride) % launch.groups);
  }
}

void Grid::noteLap(bool hasPolled) {
  if (!hasPolled || ++processors.fruitlessPolls < MAX_FRUITLESS_POLLS) return;
  fail(LAUNCH_TIMEOUT,
       "deadlock: %zu resident groups wait for memory to change, and %u more cannot start",
       resident.size(), launch.groups - admitted);
}
