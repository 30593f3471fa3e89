package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuDeviceGetAttribute;
import static jcuda.driver.JCudaDriver.cuDeviceGetName;
import static jcuda.driver.JCudaDriver.cuDeviceTotalMem;

import com.sun.jna.Native;
import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import java.util.List;
import jcuda.driver.CUdevice;

/**
 * A GPU as the driver describes it.
 *
 * @param architecture its compute capability: 90 for 9.0
 */
record Gpu(CUdevice device, DeviceInfo info, int architecture) {
  private static final int MAX_NAME_BYTES = 256;

  static Gpu query(int index) {
    CUdevice device = new CUdevice();
    check("cuDeviceGet", cuDeviceGet(device, index));
    long[] memoryBytes = {0};
    check("cuDeviceTotalMem", cuDeviceTotalMem(memoryBytes, device));
    DeviceInfo info =
        new DeviceInfo(
            CudaBackend.NAME + ":" + index,
            name(device),
            DeviceInfo.Type.GPU,
            attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
            memoryBytes[0],
            memoryBytes[0],
            List.of(LoopStrategy.HOST_ASYNC, LoopStrategy.HOST_SYNC));
    int major = attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
    int minor = attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    return new Gpu(device, info, 10 * major + minor);
  }

  private static String name(CUdevice device) {
    byte[] name = new byte[MAX_NAME_BYTES];
    check("cuDeviceGetName", cuDeviceGetName(name, name.length, device));
    return Native.toString(name, UTF_8.name());
  }

  private static int attribute(CUdevice device, int attribute) {
    int[] value = {0};
    check("cuDeviceGetAttribute", cuDeviceGetAttribute(value, attribute, device));
    return value[0];
  }
}
