// The driver's functions that link, load and launch kernels. An image is PTX: see nvrtc_shim.c.
#include <cstring>
#include <fstream>

#include "calls.h"

namespace {

// Marks an image that has been through the linker with the device runtime.
const std::string LINKED = "// Linked with libcudadevrt\n";

struct LoadedModule {
  std::shared_ptr<Module> module;
  std::map<std::string, Handle> functions;
};

struct Linker {
  std::string image;
  char* errorLog = nullptr;
  size_t errorLogSize = 0;

  [[noreturn]] void refuse(const std::string& reason) const {
    snprintf(errorLog, errorLog ? errorLogSize : 0, "%s", reason.c_str());
    throw Failure{INVALID_IMAGE};
  }
};

Handle load(const char* image) {
  require(!std::string_view(image).starts_with("\177ELF"), INVALID_IMAGE,
          "the simulator runs PTX, not a CUBIN. KERNELFLUX_NVRTC must name its own NVRTC");
  std::shared_ptr<Module> module = readPtx(image);
  require(!module->needsDeviceRuntime || std::string_view(image).starts_with(LINKED), INVALID_IMAGE,
          "a kernel that launches others must be linked with the device runtime");
  return keep(std::make_shared<LoadedModule>(module));
}

void launch(Launch made, Handle handle, void** arguments) {
  for (size_t i = 0; i < made.kernel->parameters.size(); i++) {
    auto [offset, size] = made.kernel->parameters[i];
    memcpy(&made.arguments[offset], arguments[i], size);
  }
  std::shared_ptr<Stream> stream = findStream(handle);
  if (!currentCapture || currentCapture->stream != stream.get()) return stream->enqueue({made});
  if (currentCapture->isSpoilt) throw Failure{CAPTURE_INVALIDATED};
  currentCapture->launches.push_back(made);
}

}  // namespace

EXPORT Result cuModuleLoadData(Handle* module, const char* image) {
  return call(__func__, Needs::NO_CAPTURE, [&] { *module = load(image); });
}

EXPORT Result cuModuleLoadDataEx(Handle* module, const char* image, unsigned options, int*,
                                 void**) {
  return call(__func__, Needs::NO_CAPTURE, [&] {
    require(options == 0, NOT_SUPPORTED, "the simulator loads with no options");
    *module = load(image);
  });
}

EXPORT Result cuModuleUnload(Handle module) {
  return release(__func__, Needs::NO_CAPTURE, [&] {
    for (const auto& [name, function] : find<LoadedModule>(module)->functions)
      forget<Kernel>(function);
    forget<LoadedModule>(module);
  });
}

EXPORT Result cuModuleGetFunction(Handle* function, Handle handle, const char* name) {
  return call(__func__, Needs::NO_CAPTURE, [&] {
    auto& [module, functions] = *find<LoadedModule>(handle);
    if (!module->kernels.contains(name)) throw Failure{NOT_FOUND};
    if (!functions.contains(name)) {
      functions[name] = keep(std::shared_ptr<Kernel>(module, &module->kernels[name]));
    }
    *function = functions[name];
  });
}

EXPORT Result cuOccupancyMaxActiveBlocksPerMultiprocessor(int* groups, Handle function, int lanes,
                                                          size_t) {
  return call(__func__, Needs::CONTEXT, [&] {
    *groups = uint32_t(lanes) <= find<Kernel>(function)->maxLanes ? GROUPS_PER_PROCESSOR : 0;
  });
}

EXPORT Result cuLaunchKernel(Handle function, uint32_t groups, uint32_t groupsY, uint32_t groupsZ,
                             uint32_t lanes, uint32_t lanesY, uint32_t lanesZ, uint32_t sharedBytes,
                             Handle stream, void** arguments, void** extra) {
  return call(__func__, Needs::CONTEXT, [&] {
    require(!extra, NOT_SUPPORTED, "the simulator takes arguments only one by one");
    Launch made(find<Kernel>(function), {groups, groupsY, groupsZ}, {lanes, lanesY, lanesZ},
                sharedBytes);
    launch(made, stream, arguments);
  });
}

EXPORT Result cuLaunchCooperativeKernel(Handle function, uint32_t groups, uint32_t groupsY,
                                        uint32_t groupsZ, uint32_t lanes, uint32_t lanesY,
                                        uint32_t lanesZ, uint32_t sharedBytes, Handle stream,
                                        void** arguments) {
  return call(__func__, Needs::CONTEXT, [&] {
    Launch made(find<Kernel>(function), {groups, groupsY, groupsZ}, {lanes, lanesY, lanesZ},
                sharedBytes);
    require(Driver::get().hasCooperativeLaunch && !made.kernel->module->needsDeviceRuntime,
            NOT_SUPPORTED, "this device or this kernel cannot be launched cooperatively");
    if (groups > RESIDENT_GROUPS) {
      fail(COOPERATIVE_LAUNCH_TOO_LARGE, "%u groups cannot be resident at once, but only %u",
           groups, RESIDENT_GROUPS);
    }
    made.isCooperative = true;
    launch(made, stream, arguments);
  });
}

EXPORT Result cuLinkCreate_v2(unsigned options, int* keys, void** values, Handle* handle) {
  enum { ERROR_LOG_BUFFER = 5, ERROR_LOG_BUFFER_SIZE = 6 };
  return call(__func__, Needs::NO_CAPTURE, [&] {
    auto linker = std::make_shared<Linker>();
    for (unsigned i = 0; i < options; i++) {
      switch (keys[i]) {
        case ERROR_LOG_BUFFER: linker->errorLog = static_cast<char*>(values[i]); break;
        case ERROR_LOG_BUFFER_SIZE:
          linker->errorLogSize = reinterpret_cast<size_t>(values[i]);
          break;
        default: fail(NOT_SUPPORTED, "the simulator's linker has no option %d", keys[i]);
      }
    }
    *handle = keep(linker);
  });
}

EXPORT Result cuLinkAddData_v2(Handle linker, int type, const char* image, size_t size, const char*,
                               unsigned options, int*, void**) {
  constexpr int CUBIN = 0;
  return call(__func__, Needs::NO_CAPTURE, [&] {
    require(type == CUBIN && options == 0, NOT_SUPPORTED,
            "the simulator links only what NVRTC made");
    find<Linker>(linker)->image.append(image, strnlen(image, size));
  });
}

EXPORT Result cuLinkAddFile_v2(Handle handle, int type, const char* path, unsigned options, int*,
                               void**) {
  constexpr int LIBRARY = 4;
  return call(__func__, Needs::NO_CAPTURE, [&] {
    require(type == LIBRARY && options == 0, NOT_SUPPORTED, "the simulator links only libraries");
    Linker& linker = *find<Linker>(handle);
    std::string magic;
    getline(std::ifstream(path), magic);
    if (magic != "!<arch>") linker.refuse(std::string(path) + " is not an archive");
    linker.image.insert(0, LINKED);
  });
}

EXPORT Result cuLinkComplete(Handle linker, const char** image, size_t* size) {
  return call(__func__, Needs::NO_CAPTURE, [&] {
    const std::string& linked = find<Linker>(linker)->image;
    *image = linked.c_str();
    *size = linked.size() + 1;
  });
}

EXPORT Result cuLinkDestroy(Handle linker) {
  return release(__func__, Needs::NO_CAPTURE, [&] { forget<Linker>(linker); });
}
