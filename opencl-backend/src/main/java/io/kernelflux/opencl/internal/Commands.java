package io.kernelflux.opencl.internal;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.jocl.CL;
import org.jocl.cl_event;

/**
 * The events of commands that have been enqueued. A command that fails says so only in its own
 * event: {@code clFinish}, and the commands behind it, may still succeed.
 */
final class Commands {
  private long[] events = new long[4];
  private int count;

  /** How many, from the first, have been released. */
  private int released;

  /** Makes a call of JOCL's that enqueues a command, and stores its event where it is told to. */
  void enqueue(String name, ToIntFunction<cl_event> call) {
    cl_event event = new cl_event();
    Calls.check(name, () -> call.applyAsInt(event));
    add(event.getNativePointer());
  }

  /** Takes over the caller's reference to an event. */
  void add(long event) {
    if (count == events.length) {
      events = Arrays.copyOf(events, 2 * count);
    }
    events[count++] = event;
  }

  /** The error code of the first that has failed, or {@code CL_SUCCESS} if none has. */
  int firstFailure() {
    for (int i = released; i < count; i++) {
      int status = DirectCalls.statusOf(events[i]);
      if (status < 0) {
        return status;
      }
    }
    return CL.CL_SUCCESS;
  }

  /** Releases the first ones that have succeeded, which leaves less to do after the last. */
  void releaseSucceeded() {
    while (released < count && DirectCalls.statusOf(events[released]) == CL.CL_COMPLETE) {
      DirectCalls.release(events[released++]);
    }
  }

  void release() {
    while (released < count) {
      DirectCalls.release(events[released++]);
    }
  }
}
