// Loads, stores, atomics and fences. Every access is checked for its range, its alignment and
// races.
#include <algorithm>
#include <cstring>
#include <map>

#include "grid.h"

namespace {

enum class Kind { LOAD, STORE, ATOMIC };

// A buffer, or a group's or the lanes' own memory.
struct Block {
  Space space;
  uint64_t base, size;
  char* bytes;
  size_t bytesPerLane;
  Shadow* shadow;

  // Older accesses cannot race with this group's: they were another launch's, or before a barrier.
  uint64_t since;
};

// The block that holds an access whole, or else a fault.
Block blockOf(uint64_t address, size_t size, Space space, Warp& warp, bool writes) {
  Group& group = *warp.group;
  Grid& grid = *group.grid;
  auto own = [&](const char* name, const Block& block) {
    if (size <= block.size && address - block.base <= block.size - size) return block;
    fail(ILLEGAL_ADDRESS, "%zu bytes at offset %d are outside %s, of %zu bytes", size,
         int32_t(address), name, block.size);
  };
  uint64_t window = space == Space::GENERIC ? address >> OFFSET_BITS << OFFSET_BITS : 0;
  if (space == Space::SHARED || window == SHARED_BASE) {
    return own("the group's SHARED memory",
               {Space::SHARED, window, group.sharedMemory.size(), group.sharedMemory.data(), 0,
                group.sharedShadow.data(), group.lastBarrier});
  }
  if (space == Space::LOCAL || window == LOCAL_BASE) {
    size_t frame = grid.launch.kernel->localBytes;
    return own("the lane's own memory",
               {Space::LOCAL, window, frame, warp.localMemory, frame, nullptr, 0});
  }
  Allocation& buffer = Allocation::at(address, size);
  buffer.users.add(grid.ticket, writes);
  return {Space::GLOBAL, buffer.base, buffer.size, buffer.bytes, 0, buffer.shadow, grid.startedAt};
}

// Each block begins on a sector and in the first bank, so offsets serve as addresses.
void count(const Instruction& instruction, const Grid& grid, Space space, const Register& offsets,
           Mask lanes, uint64_t size) {
  std::string place = grid.launch.kernel->placeOf(instruction);
  if (space == Space::GLOBAL) grid.counts->addGlobal(place, offsets, lanes, size);
  if (space == Space::SHARED) grid.counts->addShared(place, offsets, lanes, size);
}

// Calls visit(lane, element, bytes) for each element of each lane, which says if memory changed.
template <class T, int ELEMENTS, Kind KIND, class Visit>
void accessEach(const Instruction& instruction, Warp& warp, Mask remaining, Visit visit) {
  constexpr uint64_t SIZE = ELEMENTS * sizeof(T);
  const Group& group = *warp.group;
  const uint64_t* addresses = warp.input(instruction.operands[instruction.count - 1]);
  const uint64_t addressBits = instruction.space == Space::SHARED ? UINT32_MAX : UINT64_MAX;
  const uint64_t* laneIds = warp.input(LANE_ID);
  const Stamp stamp(Grid::now(), group.number, KIND == Kind::ATOMIC);
  warp.hasPolled |= KIND == Kind::ATOMIC || (KIND == Kind::LOAD && instruction.isVolatile);
  bool anyChanged = false;
  while (remaining != 0) {
    uint64_t first = (addresses[std::countr_zero(remaining)] + instruction.offset) & addressBits;
    const Block block = blockOf(first, SIZE, instruction.space, warp, KIND != Kind::LOAD);
    if (first % SIZE != 0)
      fail(MISALIGNED_ADDRESS, "%lu bytes at %#lx are not aligned", SIZE, first);
    Register offsets;
    uint64_t inside = 0;
    for (uint64_t lane = 0; lane < WARP_LANES; lane++) {
      uint64_t at = ((addresses[lane] + instruction.offset) & addressBits) - block.base;
      offsets.lane[lane] = at;
      inside |= uint64_t((at <= block.size - SIZE) & (at % SIZE == 0)) << lane;
    }
    if (group.grid->counts)
      count(instruction, *group.grid, block.space, offsets, remaining & inside, SIZE);
    // Lanes may have different bytes of one word, and a volatile access is meant to race.
    const bool isChecked = sizeof(T) >= 4 && block.shadow && !instruction.isVolatile;
    const RaceCheck races{block.since, group.lastBarrier, &group.grid->fences};
    forEachLane(remaining & inside, [&](int lane) {
#pragma GCC unroll 4
      for (int element = 0; element < ELEMENTS; element++) {
        uint64_t at = offsets.lane[lane] + element * sizeof(T);
        bool changed = visit(lane, element, block.bytes + lane * block.bytesPerLane + at);
        anyChanged |= changed;
        if (!isChecked) continue;
        // An element of eight bytes goes by its first word.
        if (KIND == Kind::LOAD) races.read(block.shadow[at / 4], stamp.by(laneIds[lane]));
        if (KIND != Kind::LOAD) races.write(block.shadow[at / 4], stamp.by(laneIds[lane]), changed);
      }
    });
    remaining &= ~inside;
  }
  if (anyChanged) group.grid->noteChange();
}

template <class T>
T fetch(const char* bytes) {
  T value;
  memcpy(&value, bytes, sizeof value);
  return value;
}

template <class T>
bool change(char* bytes, T value) {
  bool differs = fetch<T>(bytes) != value;
  memcpy(bytes, &value, sizeof value);
  return differs;
}

template <class T, int ELEMENTS>
void load(const Instruction& instruction, Warp& warp, Mask mask) {
  uint64_t* outputs[ELEMENTS];
  for (int i = 0; i < ELEMENTS; i++) outputs[i] = warp.output(instruction.operands[i]);
  accessEach<T, ELEMENTS, Kind::LOAD>(instruction, warp, mask, [&](int lane, int i, char* bytes) {
    outputs[i][lane] = toBits(fetch<T>(bytes));
    return false;
  });
}

template <class T, int ELEMENTS>
void store(const Instruction& instruction, Warp& warp, Mask mask) {
  const uint64_t* inputs[ELEMENTS];
  for (int i = 0; i < ELEMENTS; i++) inputs[i] = warp.input(instruction.operands[i]);
  accessEach<T, ELEMENTS, Kind::STORE>(instruction, warp, mask, [&](int lane, int i, char* bytes) {
    return change(bytes, T(inputs[i][lane]));
  });
}

// Combine takes the old value and the instruction's first and last, which differ only for a swap.
template <class T, class Combine>
Handler atomic(Combine) {
  return [](const Instruction& instruction, Warp& warp, Mask mask) {
    accessEach<T, 1, Kind::ATOMIC>(instruction, warp, mask, [&](int lane, int, char* bytes) {
      auto given = [&](int i) { return fromBits<T>(warp.input(instruction.operands[i])[lane]); };
      T old = fetch<T>(bytes), updated = Combine{}(old, given(1), given(instruction.count - 2));
      warp.output(instruction.operands[0])[lane] = toBits(old);
      return change<T>(bytes, updated);
    });
  };
}

// The reader has checked that the address is an argument's.
template <class T>
void loadArgument(const Instruction& instruction, Warp& warp, Mask mask) {
  uint64_t at = warp.input(instruction.operands[1])[0] + instruction.offset;
  uint64_t value = toBits(fetch<T>(&warp.group->grid->launch.arguments[at]));
  uint64_t* output = warp.output(instruction.operands[0]);
  for (uint64_t lane = 0; lane < WARP_LANES; lane++) {
    if (uint64_t{mask} >> lane & 1) output[lane] = value;
  }
}

// Every store is visible at once, so a fence matters only to the race check.
void fence(const Instruction&, Warp& warp, Mask) {
  warp.group->grid->fences.pass(warp.group->number, Grid::tick());
}

void trap(const Instruction&, Warp&, Mask) { fail(LAUNCH_FAILED, "a lane reached a trap"); }

using Accesses = std::map<std::pair<std::string, std::string>, Handler>;

template <class T>
void addType(Accesses& accesses, std::initializer_list<const char*> types) {
  using Bits = std::make_unsigned_t<T>;
  for (const char* type : types) {
    accesses[{"ld.argument", type}] = loadArgument<T>;
    accesses[{"ld", type}] = load<T, 1>;
    accesses[{"st", type}] = store<Bits, 1>;
    accesses[{"ld.v2", type}] = load<T, 2>;
    accesses[{"st.v2", type}] = store<Bits, 2>;
    if constexpr (sizeof(T) <= 4) {
      accesses[{"ld.v4", type}] = load<T, 4>;
      accesses[{"st.v4", type}] = store<Bits, 4>;
    }
  }
}

template <class T>
void addAtomics(Accesses& accesses, const std::string& width) {
  using Signed = std::make_signed_t<T>;
  accesses[{"atom.add", "u" + width}] = atomic<T>([](T a, T b, T) { return a + b; });
  accesses[{"atom.and", "b" + width}] = atomic<T>([](T a, T b, T) { return a & b; });
  accesses[{"atom.or", "b" + width}] = atomic<T>([](T a, T b, T) { return a | b; });
  accesses[{"atom.xor", "b" + width}] = atomic<T>([](T a, T b, T) { return a ^ b; });
  accesses[{"atom.cas", "b" + width}] = atomic<T>([](T a, T b, T c) { return a == b ? c : a; });
  accesses[{"atom.min", "s" + width}] = atomic<T>([](Signed a, Signed b, T) { return a < b ? a : b; });
  accesses[{"atom.max", "s" + width}] = atomic<T>([](Signed a, Signed b, T) { return a > b ? a : b; });
}

Accesses allAccesses() {
  Accesses accesses = {
      {{"atom.add", "f32"}, atomic<float>([](float a, float b, float) { return a + b; })},
      {{"atom.add", "f64"}, atomic<double>([](double a, double b, double) { return a + b; })},
      {{"membar.gl", ""}, fence},
      {{"fence.sc.gpu", ""}, fence},
      {{"trap", ""}, trap},
  };
  addAtomics<uint32_t>(accesses, "32");
  addAtomics<uint64_t>(accesses, "64");
  addType<uint8_t>(accesses, {"b8", "u8"});
  addType<int8_t>(accesses, {"s8"});
  addType<uint16_t>(accesses, {"b16", "u16"});
  addType<int16_t>(accesses, {"s16"});
  addType<uint32_t>(accesses, {"b32", "u32", "f32"});
  addType<int32_t>(accesses, {"s32"});
  addType<uint64_t>(accesses, {"b64", "u64", "s64", "f64"});
  return accesses;
}

}  // namespace

Handler findAccess(const std::string& operation, const std::string& type) {
  static const Accesses& accesses = *new Accesses(allAccesses());
  auto found = accesses.find({operation, type});
  return found == accesses.end() ? nullptr : found->second;
}
