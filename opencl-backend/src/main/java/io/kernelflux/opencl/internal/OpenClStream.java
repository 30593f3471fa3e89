package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/** An in-order command queue. */
final class OpenClStream implements Stream {
  private final cl_command_queue queue;
  private final StagingPool pool;
  private final Burst burst;
  private final List<OpenClFence.Transfer> unfenced = new ArrayList<>();
  private Commands commands = new Commands();

  OpenClStream(cl_command_queue queue, StagingPool pool, @Nullable Gate gate) {
    this.queue = queue;
    this.pool = pool;
    this.burst = new Burst(queue, gate);
  }

  @Override
  public void launch(Program.Binding binding, int iteration) {
    OpenClProgram.Launch launch = (OpenClProgram.Launch) binding;
    if (launch.mayBeHeldBack()) {
      burst.add(launch, commands);
    } else {
      burst.send(commands);
      launch.enqueue(queue, iteration, commands);
    }
  }

  @Override
  public void fill(Memory target, long offset, long length, long bits) {
    burst.send(commands);
    OpenClMemory to = (OpenClMemory) target;
    commands.enqueue(
        "clEnqueueFillBuffer",
        event ->
            CL.clEnqueueFillBuffer(
                queue,
                to.handle(),
                Pointer.to(new long[] {bits}),
                to.elementBytes(),
                to.bytes(offset),
                to.bytes(length),
                0,
                null,
                event));
  }

  @Override
  public void copy(
      Memory source, long sourceOffset, Memory target, long targetOffset, long length) {
    burst.send(commands);
    OpenClMemory from = (OpenClMemory) source;
    OpenClMemory to = (OpenClMemory) target;
    commands.enqueue(
        "clEnqueueCopyBuffer",
        event ->
            CL.clEnqueueCopyBuffer(
                queue,
                from.handle(),
                to.handle(),
                from.bytes(sourceOffset),
                to.bytes(targetOffset),
                to.bytes(length),
                0,
                null,
                event));
  }

  @Override
  public void write(Memory target, long offset, HostRange source) {
    OpenClMemory to = (OpenClMemory) target;
    stage(
        source,
        null,
        staging -> {
          source.copyTo(staging);
          return DirectCalls.write(queue, to.handle(), to.bytes(offset), staging);
        });
  }

  @Override
  public void read(Memory source, long offset, HostRange target) {
    OpenClMemory from = (OpenClMemory) source;
    stage(
        target,
        target,
        staging -> DirectCalls.read(queue, from.handle(), from.bytes(offset), staging));
  }

  @Override
  public Fence fence() {
    burst.send(commands);
    DeviceException refusal = burst.takeRefusal();
    cl_event marker = new cl_event();
    Calls.check(
        "clEnqueueMarkerWithWaitList",
        () -> CL.clEnqueueMarkerWithWaitList(queue, 0, null, marker));
    return Cleanup.onFailure(
        () -> OpenClFence.release(marker),
        () -> {
          Calls.check("clFlush", () -> CL.clFlush(queue));
          Fence fence = new OpenClFence(marker, commands, List.copyOf(unfenced), refusal);
          unfenced.clear();
          commands = new Commands();
          return fence;
        });
  }

  @Override
  public cl_command_queue handle() {
    return queue;
  }

  private void stage(
      HostRange range, @Nullable HostRange destination, ToLongFunction<ByteBuffer> enqueue) {
    burst.send(commands);
    StagingPool.Staging staging = pool.take((int) range.bytes());
    try {
      commands.add(enqueue.applyAsLong(staging.bytes()));
    } catch (DeviceException e) {
      staging.release().run();
      throw e;
    }
    unfenced.add(new OpenClFence.Transfer(staging, destination));
  }
}
