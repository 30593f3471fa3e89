package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.requireSuccess;
import static jcuda.driver.CUresult.CUDA_ERROR_NOT_READY;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;

import io.kernelflux.internal.spi.Fence;
import jcuda.driver.CUevent;

/** A recorded event, with the transfers that finish when it is reached. */
final class CudaFence implements Fence {
  private final CUevent event;
  private final EventPool events;
  private final Batch batch;

  /** Kept for the poll, which is where a fence reports failure. */
  private volatile int awaitResult = CUDA_SUCCESS;

  CudaFence(CUevent event, EventPool events, Batch batch) {
    this.event = event;
    this.events = events;
    this.batch = batch;
  }

  @Override
  public boolean poll() {
    int queryResult = CudaErrors.codeOf(() -> cuEventQuery(event));
    if (queryResult == CUDA_ERROR_NOT_READY && awaitResult == CUDA_SUCCESS) {
      return false;
    }
    try {
      requireSuccess("cuEventSynchronize", awaitResult);
      requireSuccess("cuEventQuery", queryResult);
      batch.deliver();
      return true;
    } finally {
      batch.release();
      events.recycle(event);
    }
  }

  @Override
  public void await() {
    awaitResult = CudaErrors.codeOf(() -> cuEventSynchronize(event));
  }
}
