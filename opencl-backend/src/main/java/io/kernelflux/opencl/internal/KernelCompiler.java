package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.cache.CacheKey;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Resources;
import java.util.function.Consumer;
import org.jocl.CL;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_program;

/** Builds kernels for one device, and refuses those that exceed its limits. Thread-safe. */
final class KernelCompiler {
  /** Warnings are off because some drivers print their count to the console. */
  private static final String OPTIONS = "-cl-std=CL1.2 -w";

  private static final String OPTIONS_WITH_FENCES = "-cl-std=CL3.0 -w";

  /** Replaces {@code double} on a device without it, where some compilers would use float. */
  private static final String NO_DOUBLE = "kf_double_is_unsupported";

  private static final String PRELUDE = Resources.read(KernelCompiler.class, "prelude.cl");

  private final cl_context context;
  private final cl_device_id device;
  private final String deviceName;
  private final OpenClDevice.KernelLimits limits;
  private final KernelCache cache;
  private final ProgramBinaries binaries;

  KernelCompiler(cl_context context, OpenClDevice device, KernelCache cache) {
    this.context = context;
    this.device = device.id();
    this.deviceName = device.name();
    this.limits = device.limits();
    this.cache = cache;
    this.binaries = new ProgramBinaries(context, device);
  }

  /** One at a time: Oclgrind crashes on concurrent builds, and drivers take a lock anyway. */
  synchronized Program compile(KernelCode code) {
    // Not CL_KERNEL_WORK_GROUP_SIZE, which drivers may understate for a kernel of fixed group size.
    requireWithin(limits.lanes(), code.lanes(), "lanes in a group", code);
    cl_kernel kernel = loadOrBuild(code);
    Program program = new OpenClProgram(kernel, code);
    return Cleanup.onFailure(
        program::unload,
        () -> {
          long groupMemory = Query.of(kernel, device).int64(CL.CL_KERNEL_LOCAL_MEM_SIZE);
          requireWithin(limits.groupMemoryBytes(), groupMemory, "bytes of SHARED memory", code);
          return program;
        });
  }

  CacheKey cacheKey(KernelCode code) {
    return binaries.key(fullSource(code), options(code));
  }

  private cl_kernel loadOrBuild(KernelCode code) {
    CacheKey key = cacheKey(code);
    Consumer<cl_program> keep = built -> cache.store(key, () -> binaries.toBytes(built));
    return cache
        .load(key, binary -> build(code, binaries.toProgram(binary), built -> {}))
        .orElseGet(() -> build(code, toProgram(fullSource(code)), keep));
  }

  private cl_program toProgram(String source) {
    return Calls.create(
        "clCreateProgramWithSource",
        result -> CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, result));
  }

  private String options(KernelCode code) {
    boolean fenced =
        code.needs() == KernelCode.Needs.DEVICE_FENCE
            && limits.fence() == OpenClDevice.DeviceFence.OPENCL_3;
    return fenced ? OPTIONS_WITH_FENCES : OPTIONS;
  }

  /** Builds a program, and gives it up in exchange for its kernel. */
  private cl_kernel build(KernelCode code, cl_program program, Consumer<cl_program> whenBuilt) {
    cl_device_id[] devices = {device};
    String options = options(code);
    try {
      int built =
          Calls.codeOf(
              "clBuildProgram", () -> CL.clBuildProgram(program, 1, devices, options, null, null));
      if (built != CL.CL_SUCCESS) {
        throw buildFailure(code, program, built);
      }
      whenBuilt.accept(program);
      return Calls.create(
          "clCreateKernel", result -> CL.clCreateKernel(program, code.entry(), result));
    } finally {
      // The kernel holds a reference of its own.
      Calls.check("clReleaseProgram", () -> CL.clReleaseProgram(program));
    }
  }

  private String fullSource(KernelCode code) {
    String doubles = limits.doubles() ? "" : "#define double " + NO_DOUBLE + "\n";
    // Oclgrind cannot run what its compiler makes of restrict in an inlined function.
    String aliasing = deviceName.startsWith("Oclgrind") ? "#define restrict\n" : "";
    return "#define LANES " + code.lanes() + "\n" + PRELUDE + doubles + aliasing + code.source();
  }

  private DeviceException buildFailure(KernelCode code, cl_program program, int result) {
    DeviceException failure = Calls.failure("clBuildProgram", result);
    if (failure instanceof DeviceMemoryException) {
      return failure;
    }
    String log = Query.of(program, device).text(CL.CL_PROGRAM_BUILD_LOG);
    String problem =
        log.contains(NO_DOUBLE)
            ? "uses double, which \"" + deviceName + "\" lacks. Use float, or another device."
            : "does not compile for \"" + deviceName + "\".";
    return new KernelCompileException(
        "Kernel " + code.entry() + " " + problem + "\n" + log, failure);
  }

  private void requireWithin(long limit, long needed, String unit, KernelCode code) {
    if (needed > limit) {
      throw new KernelCompileException(
          "Kernel %s needs %s %s, but \"%s\" allows %s. Use smaller groups, or another device."
              .formatted(code.entry(), needed, unit, deviceName, limit));
    }
  }
}
