// The driver's functions that allocate, copy and fill.
#include <cstring>

#include "calls.h"

namespace {

struct PinnedMemory {
  size_t size;
  std::unique_ptr<char[]> bytes = std::make_unique_for_overwrite<char[]>(size);
};

Handle handleOf(const void* host) { return reinterpret_cast<Handle>(host) | Handle{1} << 63; }

// A real driver takes any host memory, but then the caller waits, which the back end must not.
void requirePinned(const void* host, size_t size) {
  auto& objects = Driver::get().objects;
  auto after = objects.upper_bound(handleOf(host));
  if (after != objects.begin() && (--after)->second.type == typeid(PinnedMemory)) {
    if (handleOf(host) + size <= after->first + find<PinnedMemory>(after->first)->size) return;
  }
  fail(INVALID_VALUE, "the host's side of an asynchronous copy is not within pinned memory");
}

Stream& forTransfer(Handle handle) {
  Stream& stream = *findStream(handle);
  require(!currentCapture || currentCapture->stream != &stream, NOT_SUPPORTED,
          "the simulator's graphs hold only launches");
  return stream;
}

template <class Word>
void fill(uint64_t start, size_t pitch, Word word, size_t width, size_t rows, Handle stream) {
  constexpr size_t SIZE = sizeof word;
  require(start % SIZE == 0 && pitch % SIZE == 0 && pitch >= SIZE * width && rows > 0,
          INVALID_VALUE, "the start or the pitch does not suit the size of a word");
  DeviceRange range(start, (rows - 1) * pitch + SIZE * width);
  forTransfer(stream).enqueue("a fill", [=](const auto& ticket) {
    char* bytes = range.use(ticket, true);
    for (size_t row = 0; row < rows; row++) {
      std::fill_n(reinterpret_cast<Word*>(bytes + row * pitch), width, word);
    }
  });
}

}  // namespace

EXPORT Result cuMemAlloc_v2(uint64_t* address, size_t size) {
  return call(__func__, Needs::NO_CAPTURE, [&] {
    require(size > 0, INVALID_VALUE, "the size is zero");
    if (size > currentContext->freeBytes) throw Failure{OUT_OF_MEMORY};
    auto buffer = std::make_shared<Allocation>(size);
    currentContext->freeBytes -= size;
    *address = keep(buffer, buffer->base);
  });
}

EXPORT Result cuMemFree_v2(uint64_t address) {
  return release(__func__, Needs::NO_CAPTURE, [&] {
    Machine::get().drain();
    currentContext->freeBytes += find<Allocation>(address)->size;
    forget<Allocation>(address);
  });
}

EXPORT Result cuMemAllocHost_v2(char** host, size_t size) {
  return call(__func__, Needs::NO_CAPTURE, [&] {
    auto pinned = std::make_shared<PinnedMemory>(size);
    *host = pinned->bytes.get();
    keep(pinned, handleOf(*host));
  });
}

EXPORT Result cuMemFreeHost(char* host) {
  return release(__func__, Needs::NO_CAPTURE, [&] {
    Machine::get().drain();
    forget<PinnedMemory>(handleOf(host));
  });
}

EXPORT Result cuMemGetAddressRange_v2(uint64_t* base, size_t* size, uint64_t inside) {
  return call(__func__, Needs::CONTEXT, [&] {
    Allocation* buffer = Allocation::holding(inside, 1);
    if (!buffer) throw Failure{NOT_FOUND};
    *base = buffer->base;
    *size = buffer->size;
  });
}

EXPORT Result cuMemcpyHtoDAsync_v2(uint64_t to, const char* from, size_t size, Handle stream) {
  return call(__func__, Needs::CONTEXT, [&] {
    DeviceRange target(to, size);
    requirePinned(from, size);
    forTransfer(stream).enqueue(
        "an upload", [=](const auto& ticket) { memcpy(target.use(ticket, true), from, size); });
  });
}

EXPORT Result cuMemcpyDtoHAsync_v2(char* to, uint64_t from, size_t size, Handle stream) {
  return call(__func__, Needs::CONTEXT, [&] {
    DeviceRange source(from, size);
    requirePinned(to, size);
    forTransfer(stream).enqueue(
        "a download", [=](const auto& ticket) { memcpy(to, source.use(ticket, false), size); });
  });
}

EXPORT Result cuMemcpyDtoDAsync_v2(uint64_t to, uint64_t from, size_t size, Handle stream) {
  return call(__func__, Needs::CONTEXT, [&] {
    DeviceRange target(to, size), source(from, size);
    require(to + size <= from || from + size <= to, INVALID_VALUE, "the ranges overlap");
    forTransfer(stream).enqueue("a copy", [=](const auto& ticket) {
      memcpy(target.use(ticket, true), source.use(ticket, false), size);
    });
  });
}

EXPORT Result cuMemsetD8Async(uint64_t start, uint8_t word, size_t count, Handle stream) {
  return call(__func__, Needs::CONTEXT, [&] { fill(start, count, word, count, 1, stream); });
}

EXPORT Result cuMemsetD16Async(uint64_t start, uint16_t word, size_t count, Handle stream) {
  return call(__func__, Needs::CONTEXT, [&] { fill(start, 2 * count, word, count, 1, stream); });
}

EXPORT Result cuMemsetD32Async(uint64_t start, uint32_t word, size_t count, Handle stream) {
  return call(__func__, Needs::CONTEXT, [&] { fill(start, 4 * count, word, count, 1, stream); });
}

EXPORT Result cuMemsetD2D32Async(uint64_t start, size_t pitch, uint32_t word, size_t width,
                                 size_t rows, Handle stream) {
  return call(__func__, Needs::CONTEXT, [&] { fill(start, pitch, word, width, rows, stream); });
}
