// Stands in front of the real NVRTC, to which it is linked and which answers every other call.
// Kernels are compiled for the real architecture, ptxas included, but the image that the caller
// gets in place of the CUBIN is the PTX behind it, with source lines for the simulator's messages.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int nvrtcGetPTXSize(void* program, size_t* size);
int nvrtcGetPTX(void* program, char* ptx);
int nvrtcGetProgramLogSize(void* program, size_t* size);
int nvrtcGetProgramLog(void* program, char* log);

int nvrtcGetCUBINSize(void* program, size_t* size) { return nvrtcGetPTXSize(program, size); }
int nvrtcGetCUBIN(void* program, char* image) { return nvrtcGetPTX(program, image); }

static void printLog(void* program) {
  size_t size;
  nvrtcGetProgramLogSize(program, &size);
  char* log = malloc(size);
  nvrtcGetProgramLog(program, log);
  fputs(log, stderr);
  free(log);
}

// While the simulator counts, ptxas tells each kernel's registers and spills.
int nvrtcCompileProgram(void* program, int count, const char** options) {
  int (*compile)(void*, int, const char**) = dlsym(RTLD_NEXT, "nvrtcCompileProgram");
  const char* all[count + 2];
  memcpy(all, options, count * sizeof *all);
  all[count++] = "-lineinfo";
  if (!getenv("CUDA_SIMULATOR_COUNT")) return compile(program, count, all);
  all[count++] = "--ptxas-options=--verbose";
  int result = compile(program, count, all);
  printLog(program);
  return result;
}
