package io.kernelflux.benchmarks.workloads;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.NativeAccess;
import java.util.function.IntConsumer;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;

/** The baseline for launches: JOCL with nothing around it. */
final class BareOpenCl {
  private static final String[] SOURCE = {
    "__kernel void count(__global int* x) { x[get_global_id(0)] += 1; }"
  };

  private BareOpenCl() {}

  /** What is returned launches so many times, and then waits once. */
  static IntConsumer launcher(NativeAccess lent, DeviceBuffer<int[]> counters) {
    cl_command_queue queue = lent.stream(cl_command_queue.class);
    cl_context context = new cl_context();
    check(
        CL.clGetCommandQueueInfo(
            queue, CL.CL_QUEUE_CONTEXT, Sizeof.cl_context, Pointer.to(context), null));
    cl_program program = CL.clCreateProgramWithSource(context, 1, SOURCE, null, null);
    check(CL.clBuildProgram(program, 0, null, null, null, null));
    cl_kernel kernel = CL.clCreateKernel(program, "count", null);
    check(
        CL.clSetKernelArg(
            kernel, 0, Sizeof.cl_mem, Pointer.to(lent.handle(counters, cl_mem.class))));
    long[] size = {counters.length()};
    return launches -> {
      for (int i = 0; i < launches; i++) {
        check(CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, size, size, 0, null, null));
      }
      check(CL.clFinish(queue));
    };
  }

  private static void check(int code) {
    if (code != CL.CL_SUCCESS) {
      throw new IllegalStateException(CL.stringFor_errorCode(code));
    }
  }
}
