// What one core can do at best. Each request gives the time of one of N steps.
// "lookup N": a step XORs into an accumulator the 64-byte entry that a byte picks from a table.
//             The table and the bytes stay in the first-level cache.
// "cycle N":  a step is one addition that waits for the last, which takes one cycle.

// GCC would regroup and reorder the XORs, and then run out of registers.
#pragma GCC optimize("no-tree-reassoc", "no-tree-ter")

#include <stdint.h>
#include <stdlib.h>

#include "worker.h"

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES)));

// Each of four rows has its own accumulator, so that no XOR waits for another.
enum { PARTS = 64 / VECTOR_BYTES, ROWS = 4, PICKS = 2048, UNROLLED = 16 };

static _Alignas(64) vector table[256][PARTS];
static uint16_t offsets[PICKS];
static volatile vector sink;

static double lookup(int steps) {
  for (int i = 0; i < PICKS; i++) {
    offsets[i] = rand() % 256 * sizeof table[0];
    table[i % 256][i / 256 % PARTS][0] = rand();
  }
  vector sums[ROWS * PARTS] = {0};
  int passes = steps / PICKS + 1;
  double start = now_ms();
  for (int pass = 0; pass < passes; pass++) {
    for (int i = 0; i < PICKS; i += UNROLLED) {
#pragma GCC unroll 64
      for (int k = 0; k < UNROLLED * PARTS; k++) {
        const vector *entry = (const vector *)((const char *)table + offsets[i + k / PARTS]);
        sums[k % (ROWS * PARTS)] ^= entry[k % PARTS];
      }
    }
    __asm__ volatile("" ::: "memory"); // Or two passes could be seen to cancel.
  }
  double millis = now_ms() - start;
#pragma GCC unroll 16
  for (int k = 0; k < ROWS * PARTS; k++) {
    sink = sums[k];
  }
  return millis / passes / PICKS;
}

static double cycle(int steps) {
  uint64_t sum = 0, addend = rand();
  int passes = steps / UNROLLED + 1;
  double start = now_ms();
  for (int pass = 0; pass < passes; pass++) {
#pragma GCC unroll 16
    for (int k = 0; k < UNROLLED; k++) {
      sum += addend;
      __asm__ volatile("" : "+r"(sum)); // Or the additions would become one multiplication.
    }
  }
  return (now_ms() - start) / passes / UNROLLED;
}

static double call(const char *name, int size) {
  return strcmp(name, "lookup") == 0 ? lookup(size) : cycle(size);
}
