#include <algorithm>

#include "device/program.h"

namespace {

constexpr uint32_t UNSEEN = UINT32_MAX;

struct Lifetime {
  uint32_t block = UNSEEN;
  uint32_t lastUse = 0;

  // Set for certain before it is read, and used in one basic block alone.
  bool isTemporary = false;
  Operand place = UNSEEN;
};

// Visits the inputs before the outputs.
template <class Visit>
void forEachRegister(Instruction& instruction, Visit visit) {
  if (instruction.guard != Guard::ALWAYS) visit(instruction.predicate, false);
  for (int i = instruction.count - 1; i >= 0; i--) {
    Operand& operand = instruction.operands[i];
    if (operand >= FIRST_FREE && operand < CONSTANT) visit(operand, i < instruction.outputs);
  }
}

std::vector<Lifetime> findLifetimes(Kernel& kernel) {
  std::vector<bool> startsBlock(kernel.code.size() + 1);
  for (size_t at = 0; at < kernel.code.size(); at++) {
    if (kernel.code[at].flow != Flow::BRANCH) continue;
    startsBlock[at + 1] = startsBlock[kernel.code[at].offset] = true;
  }
  std::vector<Lifetime> lifetimes(kernel.registers);
  uint32_t block = 0;
  for (uint32_t at = 0; at < kernel.code.size(); at++) {
    Instruction& instruction = kernel.code[at];
    block += startsBlock[at];
    forEachRegister(instruction, [&](Operand operand, bool isOutput) {
      Lifetime& lifetime = lifetimes[operand];
      if (lifetime.block == UNSEEN) {
        lifetime.block = block;
        lifetime.isTemporary = isOutput && instruction.guard == Guard::ALWAYS;
      }
      lifetime.isTemporary &= lifetime.block == block;
      lifetime.lastUse = at;
    });
  }
  return lifetimes;
}

}  // namespace

void packRegisters(Kernel& kernel) {
  std::vector<Lifetime> lifetimes = findLifetimes(kernel);
  std::vector<Operand> free, freed;
  kernel.registers = FIRST_FREE;
  for (uint32_t at = 0; at < kernel.code.size(); at++) {
    forEachRegister(kernel.code[at], [&](Operand& operand, bool) {
      Lifetime& lifetime = lifetimes[operand];
      if (lifetime.place == UNSEEN && lifetime.isTemporary && !free.empty()) {
        lifetime.place = free.back();
        free.pop_back();
      } else if (lifetime.place == UNSEEN) {
        lifetime.place = kernel.registers++;
      }
      operand = lifetime.place;
      if (lifetime.isTemporary && lifetime.lastUse == at) {
        freed.push_back(operand);
        lifetime.isTemporary = false;
      }
    });
    free.insert(free.end(), freed.begin(), freed.end());
    freed.clear();
  }
}
