package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static jcuda.driver.CUevent_flags.CU_EVENT_BLOCKING_SYNC;
import static jcuda.driver.CUevent_flags.CU_EVENT_DISABLE_TIMING;
import static jcuda.driver.CUstream_flags.CU_STREAM_NON_BLOCKING;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRelease;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRetain;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventDestroy;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;

import io.kernelflux.DeviceException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUevent;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/**
 * A hold on a GPU's primary context, which other libraries in the process share. It owns the
 * streams, events and pinned memory that are made through it.
 */
final class CudaContext {
  private final CUcontext context = new CUcontext();
  private final Deque<Runnable> releases = new ConcurrentLinkedDeque<>();

  CudaContext(CUdevice device) {
    check("cuDevicePrimaryCtxRetain", () -> cuDevicePrimaryCtxRetain(context, device));
    releases.push(
        () -> check("cuDevicePrimaryCtxRelease", () -> cuDevicePrimaryCtxRelease(device)));
  }

  void makeCurrent() {
    check("cuCtxSetCurrent", () -> cuCtxSetCurrent(context));
  }

  /** Blocking. Waits for all that any library has enqueued so far, on any stream. */
  void awaitAllWork() {
    Captures.excludeDuring(() -> check("cuCtxSynchronize", JCudaDriver::cuCtxSynchronize));
  }

  /** A stream that does not wait for the default stream, which other libraries may be using. */
  CUstream newStream() {
    CUstream stream = new CUstream();
    check("cuStreamCreate", () -> cuStreamCreate(stream, CU_STREAM_NON_BLOCKING));
    releases.push(() -> check("cuStreamDestroy", () -> cuStreamDestroy(stream)));
    releases.push(() -> LibraryCalls.release(stream));
    return stream;
  }

  /** An event for waits of any length, which put the thread to sleep. */
  CUevent newSleepingEvent() {
    return newEvent(CU_EVENT_DISABLE_TIMING | CU_EVENT_BLOCKING_SYNC);
  }

  /** An event for waits about as short as waking a thread would be. */
  CUevent newSpinningEvent() {
    return newEvent(CU_EVENT_DISABLE_TIMING);
  }

  /** Blocking: pinning memory can wait for running kernels. */
  PinnedBuffer newPinnedBuffer(int bytes) {
    Pointer pointer = new Pointer();
    check("cuMemAllocHost", () -> cuMemAllocHost(pointer, bytes));
    releases.push(() -> check("cuMemFreeHost", () -> cuMemFreeHost(pointer)));
    return new PinnedBuffer(pointer.getByteBuffer(0, bytes));
  }

  /** Releases everything, newest first, and only then throws the first failure. */
  void close() {
    try {
      while (!releases.isEmpty()) {
        releases.pop().run();
      }
    } catch (DeviceException first) {
      while (!releases.isEmpty()) {
        CudaErrors.cleanUpAfter(first, releases.pop());
      }
      throw first;
    }
  }

  private CUevent newEvent(int flags) {
    CUevent event = new CUevent();
    check("cuEventCreate", () -> cuEventCreate(event, flags));
    releases.push(() -> check("cuEventDestroy", () -> cuEventDestroy(event)));
    return event;
  }
}
