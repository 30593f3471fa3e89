package io.kernelflux.cuda.internal;

import static io.kernelflux.LoopStrategy.ATOMIC_BARRIER;
import static io.kernelflux.LoopStrategy.DEVICE_LAUNCH;
import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static io.kernelflux.LoopStrategy.HOST_SYNC;
import static io.kernelflux.LoopStrategy.NATIVE_BARRIER;
import static io.kernelflux.cuda.internal.CudaErrors.check;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuDeviceGetAttribute;
import static jcuda.driver.JCudaDriver.cuDeviceGetName;
import static jcuda.driver.JCudaDriver.cuDeviceTotalMem;

import com.sun.jna.Native;
import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import java.util.List;
import java.util.stream.Stream;
import jcuda.driver.CUdevice;

/**
 * A GPU as the driver describes it.
 *
 * @param architecture its compute capability: 90 for 9.0
 */
record Gpu(CUdevice device, DeviceInfo info, int architecture) {
  private static final int MAX_NAME_BYTES = 256;

  static Gpu query(int index, Toolchain toolchain) {
    CUdevice device = new CUdevice();
    check("cuDeviceGet", () -> cuDeviceGet(device, index));
    long[] memoryBytes = {0};
    check("cuDeviceTotalMem", () -> cuDeviceTotalMem(memoryBytes, device));
    int major = attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
    int minor = attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    int architecture = 10 * major + minor;
    boolean cooperative = attribute(device, CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH) != 0;
    DeviceInfo info =
        new DeviceInfo(
            CudaBackend.NAME + ":" + index,
            name(device),
            DeviceInfo.Type.GPU,
            attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
            memoryBytes[0],
            memoryBytes[0],
            strategies(cooperative, toolchain.linksDeviceRuntimeFor(architecture)));
    return new Gpu(device, info, architecture);
  }

  /**
   * Fastest first, going by the probes in docs/performance.md. A replayed graph would beat the
   * barriers, but most loops end before capturing one pays.
   */
  private static List<LoopStrategy> strategies(boolean cooperative, boolean deviceRuntime) {
    return Stream.of(NATIVE_BARRIER, ATOMIC_BARRIER, HOST_ASYNC, HOST_SYNC, DEVICE_LAUNCH)
        .filter(strategy -> strategy != NATIVE_BARRIER || cooperative)
        .filter(strategy -> strategy != DEVICE_LAUNCH || deviceRuntime)
        .toList();
  }

  private static String name(CUdevice device) {
    byte[] name = new byte[MAX_NAME_BYTES];
    check("cuDeviceGetName", () -> cuDeviceGetName(name, name.length, device));
    return Native.toString(name, UTF_8.name());
  }

  private static int attribute(CUdevice device, int attribute) {
    int[] value = {0};
    check("cuDeviceGetAttribute", () -> cuDeviceGetAttribute(value, attribute, device));
    return value[0];
  }
}
