package io.kernelflux.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static jcuda.driver.JCudaDriver.cuCtxGetCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.NativeAccess;
import java.util.function.IntConsumer;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;

/** A tiny launch as a program would make it with JCuda alone. */
final class BareCuda {
  /** {@code x[threadIdx.x] += 1}, which the driver compiles for any GPU. */
  private static final String COUNT =
      """
      .version 7.0
      .target sm_50
      .address_size 64
      .visible .entry count(.param .u64 x) {
        .reg .b32 %lane, %value;
        .reg .b64 %at;
        ld.param.u64 %at, [x];
        cvta.to.global.u64 %at, %at;
        mov.u32 %lane, %tid.x;
        mad.wide.u32 %at, %lane, 4, %at;
        ld.global.u32 %value, [%at];
        add.s32 %value, %value, 1;
        st.global.u32 [%at], %value;
        ret;
      }
      """;

  private BareCuda() {}

  /**
   * Given n, launches one group over the counters n times and waits once, on any thread. It keeps
   * the borrowed handles, so nothing else may run on the device meanwhile. Its module goes with the
   * context.
   */
  static IntConsumer launcher(NativeAccess lent, DeviceBuffer<int[]> counters) {
    CUcontext context = new CUcontext();
    check(cuCtxGetCurrent(context));
    CUfunction count = load();
    CUstream stream = lent.stream(CUstream.class);
    Pointer arguments = Pointer.to(Pointer.to(lent.handle(counters, CUdeviceptr.class)));
    int lanes = Math.toIntExact(counters.length());
    return times -> {
      check(cuCtxSetCurrent(context));
      for (int i = 0; i < times; i++) {
        check(cuLaunchKernel(count, 1, 1, 1, lanes, 1, 1, 0, stream, arguments, null));
      }
      check(cuStreamSynchronize(stream));
    };
  }

  private static CUfunction load() {
    CUmodule module = new CUmodule();
    check(cuModuleLoadData(module, (COUNT + '\0').getBytes(US_ASCII)));
    CUfunction function = new CUfunction();
    check(cuModuleGetFunction(function, module, "count"));
    return function;
  }

  private static void check(int code) {
    if (code != CUresult.CUDA_SUCCESS) {
      throw new IllegalStateException(CUresult.stringFor(code));
    }
  }
}
