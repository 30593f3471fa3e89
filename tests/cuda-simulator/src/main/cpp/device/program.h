// A kernel as the simulator runs it: one flat list of instructions, each for a warp at a time.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "memory.h"

constexpr int WARP_LANES = 32;

// A bit for each lane of a warp.
using Mask = uint32_t;

// One register of every lane. Above a narrow value's own bits, anything may stand.
struct alignas(64) Register {
  uint64_t lane[WARP_LANES];
};

// The number of a register or, with CONSTANT added, of a constant.
using Operand = uint32_t;
constexpr Operand CONSTANT = 1u << 31;

// The registers that every kernel has.
enum : Operand { LANE_ID, GROUP_ID, LANE_COUNT, GROUP_COUNT, CARRY, LAUNCH_ERROR, FIRST_FREE };

enum class Space : uint8_t { GENERIC, GLOBAL, SHARED, LOCAL };
enum class Flow : uint8_t { NEXT, BRANCH, BARRIER, EXIT };
enum class Guard : uint8_t { ALWAYS, IF, UNLESS };

struct Instruction;
struct Warp;
using Handler = void (*)(const Instruction&, Warp&, Mask);

struct Instruction {
  // For Flow::NEXT.
  Handler run = nullptr;
  Flow flow = Flow::NEXT;
  Guard guard = Guard::ALWAYS;
  Space space = Space::GENERIC;
  bool isVolatile = false;

  // The operands that it writes come first. An access has its address last.
  uint8_t outputs = 0;
  uint8_t count = 0;
  Operand operands[5] = {};
  Operand predicate = 0;

  // Added to an address; for a branch, its target.
  int64_t offset = 0;

  uint32_t file = 0, line = 0;
};

struct Module;

struct Kernel {
  struct Parameter {
    uint32_t offset, size;
  };

  std::string name;
  Module* module = nullptr;
  std::vector<Instruction> code;
  std::vector<Register> constants;
  std::vector<Parameter> parameters;
  uint32_t parameterBytes = 0, sharedBytes = 0, localBytes = 0;
  uint32_t registers = FIRST_FREE;
  uint32_t maxLanes = 1024;

  // Its file and line in the source.
  std::string placeOf(const Instruction& instruction) const;
};

struct Module : std::enable_shared_from_this<Module> {
  std::map<std::string, Kernel> kernels;
  std::deque<Allocation> variables;
  std::map<uint32_t, std::string> files;
  bool needsDeviceRuntime = false;
};

inline std::string Kernel::placeOf(const Instruction& instruction) const {
  return module->files[instruction.file] + ":" + std::to_string(instruction.line);
}

// Refuses whatever it does not know, with the line of the PTX.
std::shared_ptr<Module> readPtx(const std::string& text);

// Lets short-lived registers share a place, so that a warp's stay in the host's cache.
void packRegisters(Kernel& kernel);

// Each gives null for what it does not know.
Handler findArithmetic(const std::string& opcode);
Handler findAccess(const std::string& operation, const std::string& type);
Handler findRuntimeCall(const std::string& function);
