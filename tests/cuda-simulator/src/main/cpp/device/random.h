// The source of every shuffle and of all garbage.
#pragma once

#include <cstdint>

// SplitMix64.
struct Random {
  uint64_t state;

  uint64_t next() {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  uint32_t below(uint32_t bound) { return (next() >> 32) * bound >> 32; }
};
