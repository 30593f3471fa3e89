package io.kernelflux.opencl.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenClDeviceTest {
  /**
   * Among the capabilities, 1 is relaxed, 2 acquire-release, 16 group scope and 32 device scope.
   */
  @ParameterizedTest
  @CsvSource({
    "OpenCL 3.0, cl_khr_fp64,         50, 49, true",
    "OpenCL 3.0, cl_khr_fp64,         50, 17, false",
    "OpenCL 3.0, cl_khr_fp64,         18, 49, false",
    "OpenCL 3.0, cl_khr_fp64,         48, 49, false",
    "OpenCL 1.2, cl_khr_fp64,         50, 49, false",
    "OpenCL 3.0, cl_nv_pragma_unroll, 18, 17, true"
  })
  void theAtomicBarrierIsListedOnlyWithDeviceScopeFencesAndAtomics(
      String version, String extensions, long fences, long atomics, boolean listed) {
    Query answers =
        new Query(
            "clGetDeviceInfo",
            (property, capacity, value, size) -> {
              byte[] answer =
                  switch (property) {
                    case CL.CL_DEVICE_VERSION -> version.getBytes(UTF_8);
                    case CL.CL_DEVICE_EXTENSIONS -> extensions.getBytes(UTF_8);
                    default ->
                        ByteBuffer.allocate(8)
                            .order(ByteOrder.nativeOrder())
                            .putLong(
                                property == OpenClDevice.ATOMIC_MEMORY_CAPABILITIES
                                    ? atomics
                                    : fences)
                            .array();
                  };
              if (value == null) {
                size[0] = answer.length;
              } else {
                value.getByteBuffer(0, capacity).put(answer);
              }
              return CL.CL_SUCCESS;
            });
    var limits =
        new OpenClDevice.KernelLimits(1, 0, true, OpenClDevice.deviceFence(answers), false);
    var device =
        new OpenClDevice(
            new cl_platform_id(),
            new cl_device_id(),
            "made up",
            DeviceInfo.Type.GPU,
            1,
            1,
            1,
            limits);

    assertThat(device.info(0).strategies().contains(LoopStrategy.ATOMIC_BARRIER)).isEqualTo(listed);
  }
}
