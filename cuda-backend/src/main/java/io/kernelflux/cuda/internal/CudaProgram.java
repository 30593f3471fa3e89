package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataEx;
import static jcuda.driver.JCudaDriver.cuModuleUnload;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.spi.KernelCode;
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

  /** Blocking. Loads an image from {@link CudaCompiler}. */
  CudaProgram(KernelCode code, byte[] image) {
    lanes = code.lanes();
    // Loading can wait for running kernels, and JCuda stalls the collector while it holds an array.
    Pointer offHeapImage = Pointer.to(ByteBuffer.allocateDirect(image.length).put(0, image));
    Pointer noOptionValues = Pointer.to(ByteBuffer.allocateDirect(Long.BYTES));
    check(
        "cuModuleLoadDataEx",
        cuModuleLoadDataEx(module, offHeapImage, 0, new int[0], noOptionValues));
    try {
      // The driver loads lazily: this is what puts the code on the GPU.
      check("cuModuleGetFunction", cuModuleGetFunction(function, module, code.entry()));
    } catch (DeviceException e) {
      CudaErrors.cleanUpAfter(e, this::unload);
      throw e;
    }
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
  public void unload() {
    check("cuModuleUnload", cuModuleUnload(module));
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
      check(
          "cuLaunchKernel",
          cuLaunchKernel(function, groups, 1, 1, lanes, 1, 1, 0, stream, arguments, null));
    }
  }
}
