package io.kernelflux.benchmarks;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Recording;
import java.util.Collections;
import java.util.List;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import reactor.core.publisher.Mono;

/** What the library adds to a tiny launch, beside bare JOCL on the same queue and buffer. */
@SuppressWarnings("NullAway.Init")
public class LaunchBenchmark extends OnDevice {
  private static final int CHAIN = 200;
  private static final long[] SIZE = {256};
  private static final Kernel COUNT =
      Kernel.of("KERNEL void count(INOUT(int) x) { x[INDEX] += 1; }");
  private static final String BARE_COUNT =
      "__kernel void count(__global int* x) { x[get_global_id(0)] += 1; }";

  /** An OpenCL device. */
  @Param("opencl")
  public String on;

  private Mono<Void> one;
  private Mono<Void> together;
  private Mono<Void> recorded;
  private cl_command_queue queue;
  private cl_kernel bareKernel;

  @Override
  String deviceName() {
    return on;
  }

  @Override
  void prepare() {
    DeviceBuffer<int[]> counters = await(device.allocate(INT, SIZE[0]));
    Launch launch = COUNT.over(SIZE[0]).with(counters);
    one = device.launch(launch);
    together = Mono.when(Collections.nCopies(CHAIN, one));
    recorded = device.replay(Recording.of(Collections.nCopies(CHAIN, launch)));
    // Keeping the handles breaks the rules, but nothing else runs during the bare benchmarks.
    device
        .execute(
            job ->
                job.borrow(
                    List.of(),
                    List.of(counters),
                    lent ->
                        buildBare(
                            lent.stream(cl_command_queue.class),
                            lent.handle(counters, cl_mem.class))))
        .block();
  }

  @Benchmark
  @OperationsPerInvocation(CHAIN)
  public void oneBare() {
    for (int i = 0; i < CHAIN; i++) {
      launchBare(1);
    }
  }

  /** Each signal subscribes the next launch, so this is the time from subscription to signal. */
  @Benchmark
  @OperationsPerInvocation(CHAIN)
  public void one() {
    one.repeat(CHAIN - 1).blockLast();
  }

  @Benchmark
  @OperationsPerInvocation(CHAIN)
  public void chainBare() {
    launchBare(CHAIN);
  }

  @Benchmark
  @OperationsPerInvocation(CHAIN)
  public void chainSubscribedTogether() {
    together.block();
  }

  @Benchmark
  @OperationsPerInvocation(CHAIN)
  public void chainRecorded() {
    recorded.block();
  }

  private void buildBare(cl_command_queue lent, cl_mem counters) {
    queue = lent;
    cl_context context = new cl_context();
    check(
        CL.clGetCommandQueueInfo(
            queue, CL.CL_QUEUE_CONTEXT, Sizeof.cl_context, Pointer.to(context), null));
    cl_program program =
        CL.clCreateProgramWithSource(context, 1, new String[] {BARE_COUNT}, null, null);
    check(CL.clBuildProgram(program, 0, null, null, null, null));
    bareKernel = CL.clCreateKernel(program, "count", null);
    check(CL.clSetKernelArg(bareKernel, 0, Sizeof.cl_mem, Pointer.to(counters)));
  }

  private void launchBare(int times) {
    for (int i = 0; i < times; i++) {
      check(CL.clEnqueueNDRangeKernel(queue, bareKernel, 1, null, SIZE, SIZE, 0, null, null));
    }
    check(CL.clFinish(queue));
  }

  private static void check(int code) {
    if (code != CL.CL_SUCCESS) {
      throw new IllegalStateException(CL.stringFor_errorCode(code));
    }
  }
}
