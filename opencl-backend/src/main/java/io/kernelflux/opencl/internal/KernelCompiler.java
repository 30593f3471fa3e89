package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.cache.CacheKey;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.spi.Dialect;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Resources;
import java.util.function.Consumer;
import java.util.function.Function;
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

  private static final String PRELUDE = Resources.read(KernelCompiler.class, "prelude.cl");

  private final cl_context context;
  private final cl_device_id device;
  private final String deviceName;
  private final OpenClDevice.KernelLimits limits;
  private final Dialect dialect;
  private final KernelCache cache;
  private final ProgramBinaries binaries;
  private final Function<cl_kernel, Query> kernelQuery;

  KernelCompiler(cl_context context, OpenClDevice device, KernelCache cache) {
    this(context, device, cache, kernel -> Query.of(kernel, device.id()));
  }

  /** For tests, since no CPU's driver gives a kernel a limit of its own. */
  KernelCompiler(
      cl_context context,
      OpenClDevice device,
      KernelCache cache,
      Function<cl_kernel, Query> kernelQuery) {
    this.kernelQuery = kernelQuery;
    this.context = context;
    this.device = device.id();
    this.deviceName = device.name();
    this.limits = device.limits();
    // Oclgrind cannot run what its compiler makes of restrict in an inlined function.
    String aliasing = deviceName.startsWith("Oclgrind") ? "#define restrict\n" : "";
    this.dialect =
        new Dialect(
            "OpenCL",
            aliasing + PRELUDE,
            true,
            limits.doubles(),
            limits.distrustsBarriers(),
            deviceName);
    this.cache = cache;
    this.binaries = new ProgramBinaries(context, device);
  }

  /**
   * One at a time: Oclgrind crashes on concurrent builds, and drivers take a lock anyway.
   *
   * <p>How many lanes a kernel may have depends on its registers, and so is known only once it is
   * built. One that has too many, and can do with fewer, is built again.
   */
  synchronized Program compile(KernelCode code) {
    boolean loops = dialect.loopsOverLanes() && code.body().loopsOverLanes(code);
    int lanes = loops ? 1 : lanesWithin(limits.lanes(), "", code);
    while (true) {
      cl_kernel kernel = loadOrBuild(code, lanes);
      Program program = new OpenClProgram(kernel, lanes, code.phase());
      long allowed = Cleanup.onFailure(program::unload, () -> allowedLanes(kernel, code));
      if (lanes <= allowed) {
        return program;
      }
      program.unload();
      lanes = lanesWithin(allowed, " for this kernel", code);
    }
  }

  CacheKey cacheKey(KernelCode code, int lanes) {
    return binaries.key(code.source(dialect, lanes), options(code));
  }

  /** Refuses a kernel that has too much group memory. */
  private long allowedLanes(cl_kernel kernel, KernelCode code) {
    Query query = kernelQuery.apply(kernel);
    long bytes = query.int64(CL.CL_KERNEL_LOCAL_MEM_SIZE);
    if (bytes > limits.groupMemoryBytes()) {
      throw tooLarge(
          code, bytes + " bytes of SHARED memory", String.valueOf(limits.groupMemoryBytes()));
    }
    return query.int64(CL.CL_KERNEL_WORK_GROUP_SIZE);
  }

  private int lanesWithin(long limit, String qualifier, KernelCode code) {
    for (int lanes = (int) Math.min(limit, code.lanes()); lanes >= code.fewestLanes(); lanes--) {
      if (code.lanes() % lanes == 0) {
        return lanes;
      }
    }
    throw tooLarge(code, code.fewestLanes() + " lanes in a group", limit + qualifier);
  }

  private cl_kernel loadOrBuild(KernelCode code, int lanes) {
    String source = code.source(dialect, lanes);
    CacheKey key = binaries.key(source, options(code));
    Consumer<cl_program> keep = built -> cache.store(key, () -> binaries.toBytes(built));
    return cache
        .load(key, binary -> build(code, binaries.toProgram(binary), built -> {}))
        .orElseGet(() -> build(code, toProgram(source), keep));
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

  private DeviceException buildFailure(KernelCode code, cl_program program, int result) {
    DeviceException failure = Calls.failure("clBuildProgram", result);
    if (failure instanceof DeviceMemoryException) {
      return failure;
    }
    String log = Query.of(program, device).text(CL.CL_PROGRAM_BUILD_LOG);
    return new KernelCompileException(
        "Kernel %s does not compile for \"%s\".\n%s".formatted(code.name(), deviceName, log),
        failure);
  }

  private KernelCompileException tooLarge(KernelCode code, String needed, String allowed) {
    return new KernelCompileException(
        "Kernel %s needs %s, but \"%s\" allows %s. Use smaller groups, or another device."
            .formatted(code.name(), needed, deviceName, allowed));
  }
}
