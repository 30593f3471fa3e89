package io.kernelflux.opencl.internal;

import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_event;

/**
 * Keeps commands from starting until all of them are enqueued. PoCL's threads otherwise take the
 * core and the locks from the thread that enqueues, which doubles the cost of small launches.
 *
 * <p>It is for PoCL alone. That counts references to what a waiting command uses, while OpenCL
 * leaves undefined what other threads may release behind a user event.
 */
record Gate(cl_context context) {
  void holdBack(cl_command_queue queue, Runnable enqueue) {
    cl_event opened =
        Calls.create("clCreateUserEvent", code -> CL.clCreateUserEvent(context, code));
    try {
      Calls.check(
          "clEnqueueMarkerWithWaitList",
          () -> CL.clEnqueueMarkerWithWaitList(queue, 1, new cl_event[] {opened}, null));
      enqueue.run();
    } finally {
      Calls.check("clSetUserEventStatus", () -> CL.clSetUserEventStatus(opened, CL.CL_COMPLETE));
      OpenClFence.release(opened);
    }
  }
}
