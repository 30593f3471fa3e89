// What kernels do that costs time on a GPU. Nothing is counted unless that has been asked for.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "program.h"

// The sectors of device memory, or the wavefronts of SHARED memory, that accesses take.
struct Traffic {
  uint64_t taken = 0, fewest = 0;

  // What each file and line takes beyond the fewest.
  std::map<std::string, uint64_t> excess;

  void add(const std::string& place, uint64_t moreTaken, uint64_t moreFewest);
};

// Of all launches of the kernels with one name.
struct Counts {
  uint64_t launches = 0, groups = 0, barriers = 0, instructions = 0;
  Traffic sectors, wavefronts;

  // One instruction of one warp, in which each of these lanes touches `size` aligned bytes.
  void addGlobal(const std::string& place, const Register& addresses, Mask lanes, uint64_t size);
  void addShared(const std::string& place, const Register& addresses, Mask lanes, uint64_t size);
};

class Counter {
 public:
  // Never destroyed, since other threads may outlive main.
  static Counter& get();

  // Null unless it is on.
  Counts* of(const Kernel& kernel) { return isOn ? &kernels[kernel.name] : nullptr; }

  // A line of headings, and one for each kernel.
  std::string table() const;

  bool isOn = false;

 private:
  std::map<std::string, Counts> kernels;
};
