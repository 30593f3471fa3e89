// A stand-in for NVRTC 13, so that tests of the stub driver need no toolkit. It compiles nothing:
// a program's image is the options that it was given.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { IMAGE_BYTES = 64, BUILTIN_OPERATION_FAILURE = 7 };
static const int ARCHITECTURES[] = {75, 80, 90};

const char *nvrtcGetErrorString(int result) { return "NVRTC_ERROR_INTERNAL_ERROR"; }
int nvrtcVersion(int *major, int *minor) { *major = 13; *minor = 0; return 0; }
int nvrtcGetNumSupportedArchs(int *count) { *count = sizeof ARCHITECTURES / sizeof(int); return 0; }
int nvrtcGetSupportedArchs(int *all) { memcpy(all, ARCHITECTURES, sizeof ARCHITECTURES); return 0; }

int nvrtcCreateProgram(char **program, const char *source, const char *name, int header_count,
    const char **headers, const char **include_names) {
  *program = calloc(IMAGE_BYTES, 1);
  return 0;
}

int nvrtcCompileProgram(char *program, int count, const char **options) {
  if (!dlopen("libnvrtc-builtins.so.13.0", RTLD_NOW)) return BUILTIN_OPERATION_FAILURE;
  for (int i = 0; i < count; i++) strcat(strcat(program, options[i]), " ");
  return 0;
}

int nvrtcDestroyProgram(char **program) { free(*program); return 0; }
int nvrtcGetProgramLogSize(char *program, size_t *size) { *size = 1; return 0; }
int nvrtcGetProgramLog(char *program, char *log) { *log = 0; return 0; }
int nvrtcGetCUBINSize(char *program, size_t *size) { *size = strlen(program) + 1; return 0; }
int nvrtcGetCUBIN(char *program, char *image) { strcpy(image, program); return 0; }
int nvrtcGetPTXSize(char *program, size_t *size) { return nvrtcGetCUBINSize(program, size); }
int nvrtcGetPTX(char *program, char *image) { return nvrtcGetCUBIN(program, image); }
