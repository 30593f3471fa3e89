// A resident group of lanes. Unless they are counted, its lanes are dealt at random into warps. The
// lanes of a warp that are at the same instruction run it together, which makes the simulator fast.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "program.h"
#include "random.h"

class Grid;
class Group;

template <class T>
T fromBits(uint64_t bits) {
  if constexpr (std::is_integral_v<T>)
    return T(bits);
  else if constexpr (sizeof(T) == 4)
    return std::bit_cast<T>(uint32_t(bits));
  else
    return std::bit_cast<T>(bits);
}

// A signed integer is extended, as a load or a conversion into a wider register needs.
template <class T>
uint64_t toBits(T value) {
  if constexpr (std::is_integral_v<T>)
    return uint64_t(value);
  else if constexpr (sizeof(T) == 4)
    return std::bit_cast<uint32_t>(value);
  else
    return std::bit_cast<uint64_t>(value);
}

template <class Visit>
void forEachLane(Mask mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

struct Warp {
  // Lanes that are at one instruction.
  struct Path {
    uint32_t at;
    Mask lanes;
  };

  Group* group;
  Register* registers;
  const Register* constants;
  char* localMemory;

  // The last is the furthest behind. It runs first, so that paths which have parted meet again.
  std::vector<Path> ready;
  Mask atBarrier;

  // Whether in this lap it has read what another lane may be about to write, and so may be waiting.
  bool hasPolled;

  uint64_t* output(Operand operand) { return registers[operand].lane; }

  const uint64_t* input(Operand operand) const {
    return (operand & CONSTANT ? constants : registers)[operand & ~CONSTANT].lane;
  }

  void resumeAt(uint32_t at, Mask lanes);
};

// Its buffers are reused, so a group starts with the garbage that the one before it left.
class Group {
 public:
  void start(Grid& grid, uint32_t number);

  // Lets every warp run to the next barrier, or for a while. False once all lanes have ended.
  bool takeTurn(Random& random);

  Grid* grid;
  uint32_t number;
  uint64_t lastBarrier;
  std::vector<char> sharedMemory;
  std::vector<Shadow> sharedShadow;

 private:
  std::vector<Warp> warps;
  std::vector<Register> registers;
  std::vector<char> localMemory;
  std::vector<Warp::Path> resting;

  // The instruction after the barrier that lanes are waiting at, or zero.
  uint32_t afterBarrier;

  void run(Warp& warp);
  void runPath(Warp& warp, uint32_t& at, Mask lanes, int& laps);
  void waitAtBarrier(Warp& warp, uint32_t after, Mask lanes);
};
