// Stands in front of the real NVRTC, to which it is linked and which answers every other call.
// Kernels are compiled for the real architecture, ptxas included, but the image that the caller
// gets in place of the CUBIN is the PTX behind it, with source lines for the simulator's messages.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

int nvrtcGetPTXSize(void* program, size_t* size);
int nvrtcGetPTX(void* program, char* ptx);

int nvrtcGetCUBINSize(void* program, size_t* size) { return nvrtcGetPTXSize(program, size); }
int nvrtcGetCUBIN(void* program, char* image) { return nvrtcGetPTX(program, image); }

int nvrtcCompileProgram(void* program, int count, const char** options) {
  int (*compile)(void*, int, const char**) = dlsym(RTLD_NEXT, "nvrtcCompileProgram");
  const char* all[count + 1];
  memcpy(all, options, count * sizeof *all);
  all[count] = "-lineinfo";
  return compile(program, count + 1, all);
}
