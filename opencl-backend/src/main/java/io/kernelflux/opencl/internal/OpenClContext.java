package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_mem;

/** A context, with the queues and pinned memory that live as long as it does. */
final class OpenClContext {
  private final cl_device_id device;
  private final cl_context handle;
  private final Deque<Runnable> releases = new ArrayDeque<>();

  OpenClContext(OpenClDevice device) {
    cl_context_properties properties = new cl_context_properties();
    properties.addProperty(CL.CL_CONTEXT_PLATFORM, device.platform());
    cl_device_id[] devices = {device.id()};
    this.device = device.id();
    this.handle =
        Calls.create(
            "clCreateContext",
            // Some drivers start their compiler only here.
            code ->
                SignalHandlers.preservedAcross(
                    () -> CL.clCreateContext(properties, 1, devices, null, null, code)));
    releases.push(() -> Calls.check("clReleaseContext", () -> CL.clReleaseContext(handle)));
  }

  cl_context handle() {
    return handle;
  }

  /** An in-order queue. */
  @SuppressWarnings("deprecation") // Its replacement needs OpenCL 2.0.
  cl_command_queue newQueue() {
    cl_command_queue queue =
        Calls.create(
            "clCreateCommandQueue", code -> CL.clCreateCommandQueue(handle, device, 0, code));
    releases.push(
        () -> Calls.check("clReleaseCommandQueue", () -> CL.clReleaseCommandQueue(queue)));
    return queue;
  }

  /**
   * Host memory that a GPU reaches directly. Copies through any other kind are slower, and some
   * drivers wait for them even when asked not to.
   */
  ByteBuffer newPinnedMemory(cl_command_queue queue, int bytes) {
    cl_mem buffer =
        Calls.create(
            "clCreateBuffer",
            code -> CL.clCreateBuffer(handle, CL.CL_MEM_ALLOC_HOST_PTR, bytes, null, code));
    releases.push(() -> Calls.check("clReleaseMemObject", () -> CL.clReleaseMemObject(buffer)));
    long access = CL.CL_MAP_READ | CL.CL_MAP_WRITE;
    ByteBuffer mapped =
        Calls.create(
            "clEnqueueMapBuffer",
            code ->
                CL.clEnqueueMapBuffer(queue, buffer, true, access, 0, bytes, 0, null, null, code));
    releases.push(
        () -> {
          DirectCalls.unmap(queue, buffer, mapped);
          Calls.check("clFinish", () -> CL.clFinish(queue));
        });
    return mapped;
  }

  /** Releases everything, newest first, even if some of it fails. */
  void close() {
    DeviceException failure = null;
    while (!releases.isEmpty()) {
      try {
        releases.pop().run();
      } catch (DeviceException e) {
        if (failure == null) {
          failure = e;
        } else {
          failure.addSuppressed(e);
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }
}
