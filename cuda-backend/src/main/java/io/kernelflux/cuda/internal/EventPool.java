package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static jcuda.driver.JCudaDriver.cuEventRecord;

import java.util.ArrayDeque;
import java.util.Deque;
import jcuda.driver.CUevent;
import jcuda.driver.CUstream;

/** The events behind fences, made as needed and reused. Used on the device thread only. */
final class EventPool {
  private final CudaContext context;
  private final Deque<CUevent> free = new ArrayDeque<>();

  EventPool(CudaContext context) {
    this.context = context;
  }

  /** An event that marks the present end of the stream. */
  CUevent recordOn(CUstream stream) {
    if (free.isEmpty()) {
      free.push(context.newSleepingEvent());
    }
    check("cuEventRecord", () -> cuEventRecord(free.element(), stream));
    return free.pop();
  }

  void recycle(CUevent event) {
    free.push(event);
  }
}
