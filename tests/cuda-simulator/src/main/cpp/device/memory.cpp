#include "memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "random.h"

namespace {

constexpr size_t GARBAGE_BYTES = 4 << 20;
constexpr uint64_t MAX_ALLOCATIONS = uint64_t{1} << (64 - OFFSET_BITS);

// A file to map copy-on-write, so that garbage costs nothing until it is touched.
struct Garbage {
  int file = memfd_create("garbage", MFD_CLOEXEC);
  std::vector<uint64_t> words = std::vector<uint64_t>(GARBAGE_BYTES / 8);

  Garbage() {
    Random random{0};
    for (uint64_t& word : words) word = random.next();
    require(write(file, words.data(), GARBAGE_BYTES) == GARBAGE_BYTES, OUT_OF_MEMORY,
            "the host has no room for garbage");
  }

  static const Garbage& get() {
    static const Garbage& garbage = *new Garbage;
    return garbage;
  }
};

// By the top bits of their addresses. The first three are null, SHARED_BASE and LOCAL_BASE.
std::vector<Allocation*>& allocations = *new std::vector<Allocation*>(3);

char* map(char* at, size_t size, int flags, int file) {
  void* start =
      mmap(at, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE | flags, file, 0);
  require(start != MAP_FAILED, OUT_OF_MEMORY, "the host is out of memory");
  return static_cast<char*>(start);
}

char* mapGarbage(size_t size) {
  char* start = map(nullptr, size, MAP_ANONYMOUS, -1);
  for (size_t at = 0; at < size; at += GARBAGE_BYTES) {
    map(start + at, std::min(GARBAGE_BYTES, size - at), MAP_FIXED, Garbage::get().file);
  }
  return start;
}

size_t shadowBytes(size_t size) { return (size + 3) / 4 * sizeof(Shadow); }

uint64_t nextBase() {
  require(allocations.size() < MAX_ALLOCATIONS, OUT_OF_MEMORY, "all addresses have been used");
  return allocations.size() << OFFSET_BITS;
}

}  // namespace

Allocation::Allocation(size_t size)
    : base(nextBase()),
      size(size),
      bytes(mapGarbage(size)),
      shadow(reinterpret_cast<Shadow*>(map(nullptr, shadowBytes(size), MAP_ANONYMOUS, -1))) {
  allocations.push_back(this);
}

Allocation::~Allocation() {
  allocations[base >> OFFSET_BITS] = nullptr;
  munmap(bytes, size);
  munmap(shadow, shadowBytes(size));
}

Allocation* Allocation::holding(uint64_t address, size_t size) {
  uint64_t number = address >> OFFSET_BITS;
  Allocation* found = number < allocations.size() ? allocations[number] : nullptr;
  return found && size <= found->size && address - found->base <= found->size - size ? found
                                                                                     : nullptr;
}

Allocation& Allocation::at(uint64_t address, size_t size) {
  if (Allocation* found = holding(address, size)) return *found;
  uint64_t nearestBase = (address + SHARED_BASE / 2) >> OFFSET_BITS << OFFSET_BITS;
  if (Allocation* nearest = holding(nearestBase, 1)) {
    fail(ILLEGAL_ADDRESS, "%zu bytes at offset %ld are outside a buffer of %zu bytes", size,
         static_cast<int64_t>(address - nearestBase), nearest->size);
  }
  fail(ILLEGAL_ADDRESS, "address %#lx is in no buffer, or in one that was freed", address);
}

void fillWithGarbage(char* bytes, size_t size) {
  std::copy_n(reinterpret_cast<const char*>(Garbage::get().words.data()), size, bytes);
}
