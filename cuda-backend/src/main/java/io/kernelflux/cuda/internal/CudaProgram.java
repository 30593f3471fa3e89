package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static jcuda.driver.JCudaDriver.cuLaunchCooperativeKernel;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataEx;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.driver.JCudaDriver.cuOccupancyMaxActiveBlocksPerMultiprocessor;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.KernelCode.Needs;
import io.kernelflux.internal.spi.Program;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;

/** A loaded module and its one kernel. */
final class CudaProgram implements Program {
  private final CUmodule module = new CUmodule();
  private final CUfunction function = new CUfunction();
  private final int lanes;
  private final boolean cooperative;
  private final int residentGroups;

  /** Blocking. Loads an image that needs no more linking. */
  CudaProgram(KernelCode code, Pointer image, int processors) {
    lanes = code.lanes();
    cooperative = code.needs() == Needs.COOPERATIVE_LAUNCH;
    Pointer noOptionValues = Pointer.to(ByteBuffer.allocateDirect(Long.BYTES));
    check(
        "cuModuleLoadDataEx",
        () -> cuModuleLoadDataEx(module, image, 0, new int[0], noOptionValues));
    try {
      // The driver loads lazily: this is what puts the code on the GPU.
      check("cuModuleGetFunction", () -> cuModuleGetFunction(function, module, code.entry()));
      residentGroups = hasBarrier(code) ? processors * groupsPerProcessor() : 0;
    } catch (DeviceException e) {
      CudaErrors.cleanUpAfter(e, this::unload);
      throw e;
    }
  }

  static boolean hasBarrier(KernelCode code) {
    return code.needs() == Needs.COOPERATIVE_LAUNCH || code.needs() == Needs.DEVICE_FENCE;
  }

  @Override
  public Binding bind(int groups, List<Object> arguments) {
    if (arguments.size() >= ArgumentTable.CAPACITY) {
      throw new DeviceException(
          "A CUDA kernel takes fewer than %d arguments, but was given %d."
              .formatted(ArgumentTable.CAPACITY, arguments.size()));
    }
    long[] cells = new long[arguments.size()];
    Arrays.setAll(cells, i -> ArgumentTable.encode(arguments.get(i)));
    return new Launch(groups, cells);
  }

  @Override
  public int residentGroups() {
    return residentGroups;
  }

  @Override
  public void unload() {
    check("cuModuleUnload", () -> cuModuleUnload(module));
  }

  private int groupsPerProcessor() {
    int[] groups = {0};
    check(
        "cuOccupancyMaxActiveBlocksPerMultiprocessor",
        () -> cuOccupancyMaxActiveBlocksPerMultiprocessor(groups, function, lanes, 0));
    return groups[0];
  }

  /** The kernel with its geometry and encoded arguments. */
  final class Launch implements Binding {
    private final int groups;
    private final long[] cells;

    private Launch(int groups, long[] cells) {
      this.groups = groups;
      this.cells = cells;
    }

    void enqueue(CUstream stream, ArgumentTable table, int iteration) {
      Pointer arguments = table.holding(cells, iteration);
      if (cooperative) {
        check(
            "cuLaunchCooperativeKernel",
            () ->
                cuLaunchCooperativeKernel(
                    function, groups, 1, 1, lanes, 1, 1, 0, stream, arguments));
      } else {
        check(
            "cuLaunchKernel",
            () -> cuLaunchKernel(function, groups, 1, 1, lanes, 1, 1, 0, stream, arguments, null));
      }
    }
  }
}
