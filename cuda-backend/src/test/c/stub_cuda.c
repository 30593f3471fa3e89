// A stand-in for libcuda.so.1 that runs no kernels. Device memory is host memory, and a stream runs
// its copies and fills as late as it may, so that a missing wait shows as wrong data. Misuse that a
// real driver might let pass is logged. Tests steer it through StubCuda.java.
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SUCCESS = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NOT_FOUND = 500, NOT_READY = 600 };
enum { CAPTURE_INVALIDATED = 901 };
enum { PROCESSORS = 132, LANES_PER_PROCESSOR = 2048 };
enum { MAX_HANDLES = 1 << 16, MAX_GPUS = 2, LOG_BYTES = 1 << 20 };
static const size_t TOTAL_MEMORY = (size_t) 16 << 30;

typedef enum {
  CONTEXT, STREAM, EVENT, MODULE, LINKER, GRAPH, EXECUTABLE_GRAPH, DEVICE_MEMORY, PINNED_MEMORY
} Kind;

// A copy if it has a source. Otherwise a fill of `rows` rows of `width` words.
typedef struct Work {
  struct Work *next;
  char *target;
  const char *source;
  size_t width, rows, pitch;
  uint32_t word;
} Work;

// Never reused, so that a stale handle is recognised.
typedef struct Handle {
  Kind kind;
  int holds;
  char *start;  // of memory, a module's kernel name, a linker's image or a graph's launches
  size_t bytes;
  Work *first, *last;  // a stream's unfinished work
  long enqueued, finished;
  struct Handle *stream;  // where an event was recorded, and after how much work
  long position;
  int sleeps;
  struct Handle *capture;  // the graph that a stream's launches are going to
  int invalidated;
} Handle;

typedef struct {
  char text[LOG_BYTES];
  size_t length;
} Log;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Handle handles[MAX_HANDLES];
static int handle_count = MAX_GPUS;  // the first are the primary contexts
static __thread Handle *current;
static __thread Handle *capturing;
static __thread const char *call;

static Log calls, misuse, launches;
static int gpu_count = 1, architecture = 90, driver_version = 13000, cooperative = 1, busy;
static int calls_to_spare, failures_left, failure_code, sleeping_waits;
static char signature[1024];

static void append(Log *log, const char *format, ...) {
  va_list values;
  va_start(values, format);
  log->length += vsnprintf(log->text + log->length, LOG_BYTES - log->length, format, values);
  va_end(values);
  if (log->length >= LOG_BYTES) abort();
}

// Every call holds the lock until it returns, is logged, and may be the one to fail.

static int enter(const char *function) {
  pthread_mutex_lock(&lock);
  call = function;
  append(&calls, "%.*s\n", (int) strcspn(function, "_"), function);
  if (failures_left == 0 || calls_to_spare-- > 0) return SUCCESS;
  failures_left--;
  return failure_code;
}

static void leave(int *unused) { pthread_mutex_unlock(&lock); }

#define ENTER int injected __attribute__((cleanup(leave))) = enter(__func__)
#define REQUIRE(condition) \
  if (!(condition)) return append(&misuse, "%s needs %s\n", call, #condition), INVALID_VALUE
#define REQUIRE_CONTEXT REQUIRE(is_live(current, CONTEXT))
#define QUERY ENTER; if (injected) return injected
#define CALL ENTER; REQUIRE_CONTEXT; REQUIRE(!capturing); if (injected) return injected

static int is_live(Handle *handle, Kind kind) {
  return handle && handle->kind == kind && handle->holds > 0;
}

static Handle *create(Kind kind) {
  if (handle_count == MAX_HANDLES) abort();
  handles[handle_count] = (Handle) {.kind = kind, .holds = 1};
  return &handles[handle_count++];
}

// A release that is made to fail still counts, so that a second attempt is misuse.
static int release(Handle *handle, Kind kind, int injected) {
  REQUIRE(kind == CONTEXT || is_live(current, CONTEXT));
  REQUIRE(is_live(handle, kind));
  handle->holds--;
  return injected;
}

static Handle *holding(const char *start, size_t bytes, Kind kind) {
  for (Handle *h = handles + handle_count - 1; h >= handles; h--) {
    if (is_live(h, kind) && start >= h->start && start + bytes <= h->start + h->bytes) return h;
  }
  return NULL;
}

static int enqueue(Handle *stream, Work work) {
  REQUIRE(is_live(stream, STREAM));
  Work *queued = memcpy(malloc(sizeof work), &work, sizeof work);
  *(stream->first ? &stream->last->next : &stream->first) = queued;
  stream->last = queued;
  stream->enqueued++;
  return SUCCESS;
}

static void run_until(Handle *stream, long position) {
  for (; stream->finished < position; stream->finished++) {
    Work *work = stream->first;
    if (work->source) memcpy(work->target, work->source, work->width);
    for (size_t row = 0; row < work->rows; row++) {
      uint32_t *words = (uint32_t *) (work->target + row * work->pitch);
      for (size_t i = 0; i < work->width; i++) words[i] = work->word;
    }
    stream->first = work->next;
    free(work);
  }
}

// Devices and contexts

int cuInit(unsigned flags) { QUERY; return SUCCESS; }
int cuDriverGetVersion(int *version) { QUERY; *version = driver_version; return SUCCESS; }
int cuDeviceGetCount(int *count) { QUERY; *count = gpu_count; return SUCCESS; }
int cuDeviceTotalMem_v2(size_t *bytes, int device) { QUERY; *bytes = TOTAL_MEMORY; return SUCCESS; }

int cuDeviceGet(int *device, int index) {
  QUERY;
  REQUIRE(index < gpu_count);
  *device = index;
  return SUCCESS;
}

int cuDeviceGetName(char *name, int capacity, int device) {
  QUERY;
  snprintf(name, capacity, "Stub %d, not a GPU", device);
  return SUCCESS;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  enum { MULTIPROCESSORS = 16, MAJOR = 75, MINOR = 76, COOPERATIVE_LAUNCH = 95 };
  QUERY;
  switch (attribute) {
    case MULTIPROCESSORS: *value = PROCESSORS; break;
    case MAJOR: *value = architecture / 10; break;
    case MINOR: *value = architecture % 10; break;
    default:
      REQUIRE(attribute == COOPERATIVE_LAUNCH);
      *value = cooperative;
  }
  return SUCCESS;
}

int cuDevicePrimaryCtxRetain(Handle **context, int device) {
  QUERY;
  *context = &handles[device];
  handles[device].holds++;
  return SUCCESS;
}

int cuDevicePrimaryCtxRelease_v2(int device) {
  ENTER;
  return release(&handles[device], CONTEXT, injected);
}

int cuCtxSetCurrent(Handle *context) {
  QUERY;
  REQUIRE(is_live(context, CONTEXT));
  current = context;
  return SUCCESS;
}

// Memory

static int allocate(char **start, size_t bytes, Kind kind) {
  if (bytes > TOTAL_MEMORY) return OUT_OF_MEMORY;
  int lazily = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, lazily, -1, 0);
  REQUIRE(*start != MAP_FAILED);
  Handle *memory = create(kind);
  memory->start = *start;
  memory->bytes = bytes;
  return SUCCESS;
}

// Waits for every stream, as a real driver does.
static int deallocate(char *start, Kind kind, int injected) {
  Handle *memory = holding(start, 1, kind);
  REQUIRE(memory && memory->start == start);
  for (int i = 0; i < handle_count; i++) run_until(&handles[i], handles[i].enqueued);
  munmap(start, memory->bytes);
  return release(memory, kind, injected);
}

static int copy(char *target, Kind to, const char *source, Kind from, size_t bytes, Handle *stream) {
  REQUIRE(holding(target, bytes, to) && holding(source, bytes, from));
  return enqueue(stream, (Work) {.target = target, .source = source, .width = bytes});
}

static int fill(char *start, size_t pitch, uint32_t word, size_t width, size_t rows, Handle *stream) {
  REQUIRE((uintptr_t) start % 4 == 0 && pitch % 4 == 0 && pitch >= 4 * width);
  REQUIRE(holding(start, (rows - 1) * pitch + 4 * width, DEVICE_MEMORY));
  Work work = {.target = start, .width = width, .rows = rows, .pitch = pitch, .word = word};
  return enqueue(stream, work);
}

int cuMemAlloc_v2(char **start, size_t bytes) { CALL; return allocate(start, bytes, DEVICE_MEMORY); }
int cuMemFree_v2(char *start) { ENTER; return deallocate(start, DEVICE_MEMORY, injected); }
int cuMemFreeHost(char *start) { ENTER; return deallocate(start, PINNED_MEMORY, injected); }

int cuMemAllocHost_v2(char **start, size_t bytes) {
  CALL;
  return allocate(start, bytes, PINNED_MEMORY);
}

int cuMemGetAddressRange_v2(char **base, size_t *bytes, char *inside) {
  CALL;
  Handle *memory = holding(inside, 1, DEVICE_MEMORY);
  if (!memory) return NOT_FOUND;
  *base = memory->start;
  *bytes = memory->bytes;
  return SUCCESS;
}

int cuMemcpyHtoDAsync_v2(char *target, const char *source, size_t bytes, Handle *stream) {
  CALL;
  return copy(target, DEVICE_MEMORY, source, PINNED_MEMORY, bytes, stream);
}

int cuMemcpyDtoHAsync_v2(char *target, const char *source, size_t bytes, Handle *stream) {
  CALL;
  return copy(target, PINNED_MEMORY, source, DEVICE_MEMORY, bytes, stream);
}

int cuMemcpyDtoDAsync_v2(char *target, const char *source, size_t bytes, Handle *stream) {
  CALL;
  return copy(target, DEVICE_MEMORY, source, DEVICE_MEMORY, bytes, stream);
}

int cuMemsetD32Async(char *start, uint32_t word, size_t count, Handle *stream) {
  CALL;
  return fill(start, 4 * count, word, count, 1, stream);
}

int cuMemsetD2D32Async(
    char *start, size_t pitch, uint32_t word, size_t width, size_t rows, Handle *stream) {
  CALL;
  return fill(start, pitch, word, width, rows, stream);
}

// Streams and events

int cuStreamDestroy_v2(Handle *stream) { ENTER; return release(stream, STREAM, injected); }
int cuEventDestroy_v2(Handle *event) { ENTER; return release(event, EVENT, injected); }

int cuStreamCreate(Handle **stream, unsigned flags) {
  enum { NON_BLOCKING = 1 };
  CALL;
  REQUIRE(flags == NON_BLOCKING);
  *stream = create(STREAM);
  return SUCCESS;
}

int cuStreamSynchronize(Handle *stream) {
  CALL;
  REQUIRE(is_live(stream, STREAM));
  run_until(stream, stream->enqueued);
  return SUCCESS;
}

int cuEventCreate(Handle **event, unsigned flags) {
  enum { BLOCKING_SYNC = 1, DISABLE_TIMING = 2 };
  CALL;
  REQUIRE((flags & ~BLOCKING_SYNC) == DISABLE_TIMING);
  *event = create(EVENT);
  (*event)->sleeps = flags & BLOCKING_SYNC;
  return SUCCESS;
}

int cuEventRecord(Handle *event, Handle *stream) {
  CALL;
  REQUIRE(is_live(event, EVENT) && is_live(stream, STREAM));
  event->stream = stream;
  event->position = stream->enqueued;
  return SUCCESS;
}

static int reach(Handle *event, int may_wait) {
  REQUIRE(is_live(event, EVENT) && event->stream);
  sleeping_waits += may_wait && event->sleeps;
  if (busy && !may_wait && event->stream->finished < event->position) return NOT_READY;
  run_until(event->stream, event->position);
  return SUCCESS;
}

int cuEventQuery(Handle *event) { CALL; return reach(event, 0); }
int cuEventSynchronize(Handle *event) { CALL; return reach(event, 1); }

// Kernels. A module stands for its one function too.

int cuModuleLoadDataEx(Handle **module, const char *image, unsigned count, int *keys, void **values) {
  CALL;
  REQUIRE(count == 0 && strstr(image, "--gpu-architecture=") == image);
  REQUIRE(!strstr(image, "-rdc=true") || strstr(image, "+runtime"));
  *module = create(MODULE);
  return SUCCESS;
}

int cuModuleUnload(Handle *module) { ENTER; return release(module, MODULE, injected); }

int cuModuleGetFunction(Handle **function, Handle *module, const char *name) {
  CALL;
  REQUIRE(is_live(module, MODULE));
  module->start = strdup(name);
  *function = module;
  return SUCCESS;
}

int cuOccupancyMaxActiveBlocksPerMultiprocessor(
    int *groups, Handle *function, int lanes, size_t shared_bytes) {
  CALL;
  REQUIRE(is_live(function, MODULE) && !shared_bytes);
  *groups = LANES_PER_PROCESSOR / lanes;
  return SUCCESS;
}

static int launch(Handle *function, unsigned groups, unsigned lanes, Handle *stream,
    void **arguments, int injected) {
  REQUIRE(is_live(current, CONTEXT) && is_live(function, MODULE) && is_live(stream, STREAM));
  REQUIRE(stream == capturing || !(capturing || stream->capture));
  if (injected == CAPTURE_INVALIDATED) stream->invalidated = 1;
  if (injected) return injected;
  append(&launches, "%s<<<%u, %u>>>", function->start, groups, lanes);
  for (int i = 0; signature[i]; i++) {
    void *value = arguments[i];
    switch (signature[i]) {
      case 'i': append(&launches, " %d", *(int32_t *) value); break;
      case 'l': append(&launches, " %ld", *(int64_t *) value); break;
      case 'f': append(&launches, " %g", *(float *) value); break;
      case 'd': append(&launches, " %g", *(double *) value); break;
      default:
        REQUIRE(holding(*(char **) value, 4, DEVICE_MEMORY));
        append(&launches, " [%d]", **(int32_t **) value);
    }
  }
  append(&launches, "\n");
  return capturing ? SUCCESS : enqueue(stream, (Work) {0});
}

int cuLaunchKernel(Handle *function, unsigned groups, unsigned groups_y, unsigned groups_z,
    unsigned lanes, unsigned lanes_y, unsigned lanes_z, unsigned shared_bytes, Handle *stream,
    void **arguments, void **extra) {
  ENTER;
  REQUIRE(groups_y == 1 && groups_z == 1 && lanes_y == 1 && lanes_z == 1 && !shared_bytes && !extra);
  return launch(function, groups, lanes, stream, arguments, injected);
}

int cuLaunchCooperativeKernel(Handle *function, unsigned groups, unsigned groups_y,
    unsigned groups_z, unsigned lanes, unsigned lanes_y, unsigned lanes_z, unsigned shared_bytes,
    Handle *stream, void **arguments) {
  ENTER;
  REQUIRE(groups_y == 1 && groups_z == 1 && lanes_y == 1 && lanes_z == 1 && !shared_bytes);
  REQUIRE(cooperative && groups <= PROCESSORS * (LANES_PER_PROCESSOR / lanes));
  return launch(function, groups, lanes, stream, arguments, injected);
}

// Linking. The linked image is the compiled one with a suffix, and is wiped with its linker.

int cuLinkCreate_v2(unsigned count, int *keys, void **values, Handle **linker) {
  CALL;
  REQUIRE(count == 0);
  *linker = create(LINKER);
  (*linker)->start = calloc(256, 1);
  return SUCCESS;
}

int cuLinkAddData_v2(Handle *linker, int type, const char *image, size_t bytes, const char *name,
    unsigned count, int *keys, void **values) {
  enum { CUBIN = 0 };
  CALL;
  REQUIRE(is_live(linker, LINKER) && type == CUBIN && count == 0);
  REQUIRE(bytes == strlen(image) + 1 && strstr(image, "=sm_") && strstr(image, "-rdc=true"));
  strcat(linker->start, image);
  return SUCCESS;
}

int cuLinkAddFile_v2(
    Handle *linker, int type, const char *path, unsigned count, int *keys, void **values) {
  enum { LIBRARY = 4 };
  CALL;
  REQUIRE(is_live(linker, LINKER) && type == LIBRARY && count == 0);
  REQUIRE(strstr(path, "/libcudadevrt.a") && access(path, R_OK) == 0);
  strcat(linker->start, "+runtime");
  return SUCCESS;
}

int cuLinkComplete(Handle *linker, char **image, size_t *bytes) {
  CALL;
  REQUIRE(is_live(linker, LINKER));
  *image = linker->start;
  *bytes = strlen(*image) + 1;
  return SUCCESS;
}

int cuLinkDestroy(Handle *linker) {
  ENTER;
  if (is_live(linker, LINKER)) *linker->start = 0;
  return release(linker, LINKER, injected);
}

// Graphs. The end of a capture moves its launches out of the log, and each replay puts them back.

int cuGraphDestroy(Handle *graph) { ENTER; return release(graph, GRAPH, injected); }
int cuGraphExecDestroy(Handle *graph) { ENTER; return release(graph, EXECUTABLE_GRAPH, injected); }

int cuStreamBeginCapture_v2(Handle *stream, int mode) {
  enum { THREAD_LOCAL = 1 };
  CALL;
  REQUIRE(is_live(stream, STREAM) && !stream->capture && mode == THREAD_LOCAL);
  stream->capture = create(GRAPH);
  stream->capture->position = launches.length;
  stream->invalidated = 0;
  capturing = stream;
  return SUCCESS;
}

int cuStreamEndCapture(Handle *stream, Handle **graph) {
  ENTER;
  REQUIRE(stream && stream == capturing);
  Handle *captured = stream->capture;
  captured->start = strdup(launches.text + captured->position);
  launches.text[launches.length = captured->position] = 0;
  capturing = stream->capture = NULL;
  int result = stream->invalidated ? CAPTURE_INVALIDATED : injected;
  captured->holds = result == SUCCESS;
  *graph = result == SUCCESS ? captured : NULL;
  return result;
}

int cuGraphInstantiateWithFlags(Handle **executable, Handle *graph, unsigned long long flags) {
  CALL;
  REQUIRE(is_live(graph, GRAPH) && flags == 0);
  *executable = create(EXECUTABLE_GRAPH);
  (*executable)->start = graph->start;
  return SUCCESS;
}

int cuGraphLaunch(Handle *executable, Handle *stream) {
  CALL;
  REQUIRE(is_live(executable, EXECUTABLE_GRAPH));
  append(&launches, "%s", executable->start);
  return enqueue(stream, (Work) {0});
}

// What StubCuda.java calls

void setGpuCount(int count) { gpu_count = count; }
void setArchitecture(int value) { architecture = value; }
void setDriverVersion(int version) { driver_version = version; }
void setCooperative(int value) { cooperative = value; }
void setBusy(int value) { busy = value; }
void setSignature(const char *types) { snprintf(signature, sizeof signature, "%s", types); }
void forgetCalls(void) { calls.text[calls.length = 0] = 0; }
int sleepingWaits(void) { return sleeping_waits; }
const char *callLog(void) { return calls.text; }
const char *launchLog(void) { return launches.text; }
const char *misuseLog(void) { return misuse.text; }

void failCalls(int spared, int count, int code) {
  calls_to_spare = spared;
  failures_left = count;
  failure_code = code;
}

int liveHandles(void) {
  int live = 0;
  for (int i = 0; i < handle_count; i++) live += handles[i].holds;
  return live;
}

int unfinishedWork(void) {
  int unfinished = 0;
  for (int i = 0; i < handle_count; i++) unfinished += handles[i].enqueued - handles[i].finished;
  return unfinished;
}
