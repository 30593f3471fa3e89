package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.LoopStrategy;
import java.util.List;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** A device as its driver describes it. */
record OpenClDevice(
    cl_platform_id platform,
    cl_device_id id,
    String name,
    DeviceInfo.Type type,
    int processors,
    long memoryBytes,
    long maxBufferBytes,
    KernelLimits limits) {

  // From OpenCL 3.0, which JOCL predates.
  static final int ATOMIC_MEMORY_CAPABILITIES = 0x1063;
  private static final int ATOMIC_FENCE_CAPABILITIES = 0x1064;
  private static final long DEVICE_SCOPE = 1 << 5;
  private static final long ACQUIRE_RELEASE_AT_DEVICE_SCOPE = 1 << 1 | DEVICE_SCOPE;

  /**
   * What one kernel may ask for.
   *
   * @param distrustsBarriers whether we turn barriers into loops ourselves. PoCL does that too, but
   *     with barriers in loops and branches it can take minutes, and give wrong results.
   */
  record KernelLimits(
      long lanes,
      long groupMemoryBytes,
      boolean doubles,
      DeviceFence fence,
      boolean distrustsBarriers) {}

  /** How a kernel can order memory between groups, which OpenCL 1.2 leaves undefined. */
  enum DeviceFence {
    NONE,
    OPENCL_3,
    NVIDIA_PTX
  }

  /** Asks the driver, and throws with the reason if the device cannot run kernels. */
  static OpenClDevice describe(cl_platform_id platform, cl_device_id id) {
    Query query = Query.of(id);
    String name = query.text(CL.CL_DEVICE_NAME);
    requireUsable(name, query);
    boolean cpu = (query.int64(CL.CL_DEVICE_TYPE) & CL.CL_DEVICE_TYPE_CPU) != 0;
    return new OpenClDevice(
        platform,
        id,
        name,
        cpu ? DeviceInfo.Type.CPU : DeviceInfo.Type.GPU,
        query.int32(CL.CL_DEVICE_MAX_COMPUTE_UNITS),
        query.int64(CL.CL_DEVICE_GLOBAL_MEM_SIZE),
        query.int64(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        new KernelLimits(
            Math.min(
                query.int64(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE),
                query.int64(CL.CL_DEVICE_MAX_WORK_ITEM_SIZES)),
            query.int64(CL.CL_DEVICE_LOCAL_MEM_SIZE),
            query.text(CL.CL_DEVICE_EXTENSIONS).contains("cl_khr_fp64"),
            deviceFence(query),
            cpu && isPocl(platform)));
  }

  static DeviceFence deviceFence(Query query) {
    if (query.text(CL.CL_DEVICE_EXTENSIONS).contains("cl_nv_pragma_unroll")) {
      return DeviceFence.NVIDIA_PTX;
    }
    boolean reported =
        query.text(CL.CL_DEVICE_VERSION).startsWith("OpenCL 3.")
            && (query.int64(ATOMIC_MEMORY_CAPABILITIES) & DEVICE_SCOPE) != 0
            && (~query.int64(ATOMIC_FENCE_CAPABILITIES) & ACQUIRE_RELEASE_AT_DEVICE_SCOPE) == 0;
    return reported ? DeviceFence.OPENCL_3 : DeviceFence.NONE;
  }

  boolean isPoclCpu() {
    return type == DeviceInfo.Type.CPU && isPocl(platform);
  }

  String driverVersion() {
    return "%s, driver %s"
        .formatted(
            Query.of(platform).text(CL.CL_PLATFORM_VERSION),
            Query.of(id).text(CL.CL_DRIVER_VERSION));
  }

  DeviceInfo info(int index) {
    return new DeviceInfo(
        OpenClBackend.NAME + ":" + index,
        name,
        type,
        processors,
        memoryBytes,
        maxBufferBytes,
        limits.fence() == DeviceFence.NONE
            ? List.of(LoopStrategy.HOST_ASYNC, LoopStrategy.HOST_SYNC)
            : List.of(
                LoopStrategy.HOST_ASYNC, LoopStrategy.ATOMIC_BARRIER, LoopStrategy.HOST_SYNC));
  }

  private static boolean isPocl(cl_platform_id platform) {
    return Query.of(platform).text(CL.CL_PLATFORM_NAME).equals("Portable Computing Language");
  }

  private static void requireUsable(String name, Query query) {
    String version = query.text(CL.CL_DEVICE_VERSION);
    if (version.startsWith("OpenCL 1.0") || version.startsWith("OpenCL 1.1")) {
      throw new DeviceUnavailableException(name + " has " + version + ", but 1.2 is needed.");
    }
    if (query.int32(CL.CL_DEVICE_AVAILABLE) == 0) {
      throw new DeviceUnavailableException(name + " is not available.");
    }
    if (query.int32(CL.CL_DEVICE_COMPILER_AVAILABLE) == 0) {
      throw new DeviceUnavailableException(name + " has no compiler.");
    }
  }
}
