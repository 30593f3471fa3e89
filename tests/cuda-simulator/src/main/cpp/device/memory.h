// Device memory. Each allocation has 2^40 addresses to itself, for good, so that any access past
// its ends or after it is freed is caught. The host cannot read a device address.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ordering.h"
#include "races.h"

constexpr int OFFSET_BITS = 40;

// Where a group's and a lane's own memory appear to an access that names no state space.
constexpr uint64_t SHARED_BASE = uint64_t{1} << OFFSET_BITS;
constexpr uint64_t LOCAL_BASE = uint64_t{2} << OFFSET_BITS;

// Starts as garbage. Takes host memory only for the pages that are touched.
class Allocation {
 public:
  explicit Allocation(size_t size);
  Allocation(const Allocation&) = delete;
  ~Allocation();

  // The live allocation with these bytes in it, or null.
  static Allocation* holding(uint64_t address, size_t size);

  // The same, but an illegal address if there is none.
  static Allocation& at(uint64_t address, size_t size);

  char* host(uint64_t address) const { return bytes + (address - base); }

  const uint64_t base;
  const size_t size;
  char* const bytes;
  Shadow* const shadow;
  Users users;
};

// For memory that is not an allocation. At most a mebibyte.
void fillWithGarbage(char* bytes, size_t size);
