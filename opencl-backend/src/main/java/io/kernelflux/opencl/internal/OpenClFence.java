package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.HostRange;
import java.util.List;
import org.jocl.CL;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/** A marker's event, and the commands and small transfers that end with it. */
final class OpenClFence implements Fence {
  /** A queued transfer. Only a read has a destination on the host. */
  record Transfer(StagingPool.Staging staging, @Nullable HostRange destination) {
    void deliver() {
      if (destination != null) {
        destination.copyFrom(staging.bytes());
      }
    }
  }

  private final cl_event marker;
  private final Commands commands;
  private final List<Transfer> transfers;
  private final @Nullable DeviceException refusal;
  private volatile int waitCode = CL.CL_SUCCESS;

  /** A launch before it may have been refused, which is told once the queue has got here. */
  OpenClFence(
      cl_event marker,
      Commands commands,
      List<Transfer> transfers,
      @Nullable DeviceException refusal) {
    this.marker = marker;
    this.commands = commands;
    this.transfers = transfers;
    this.refusal = refusal;
  }

  static void release(cl_event event) {
    Calls.check("clReleaseEvent", () -> CL.clReleaseEvent(event));
  }

  @Override
  public boolean poll() {
    if (!Cleanup.onFailure(this::releaseAll, this::reached)) {
      return false;
    }
    transfers.forEach(Transfer::deliver);
    releaseAll();
    return true;
  }

  @Override
  public void await() {
    waitCode =
        Calls.codeOf("clWaitForEvents", () -> CL.clWaitForEvents(1, new cl_event[] {marker}));
  }

  private boolean reached() {
    int status = DirectCalls.statusOf(marker.getNativePointer());
    if (status > CL.CL_COMPLETE) {
      commands.releaseSucceeded();
    }
    int failure = status == CL.CL_COMPLETE ? commands.firstFailure() : status;
    if (failure < 0) {
      // OpenCL leaves a context undefined once one of its commands has failed.
      DeviceException cause = Calls.failure("A queued OpenCL command", failure);
      throw new DeviceLostException(cause.getMessage() + " Open the device again.", cause);
    }
    // Some drivers report a kernel's fault only to the thread that waits for it.
    if (waitCode != CL.CL_SUCCESS) {
      throw Calls.failure("clWaitForEvents", waitCode);
    }
    if (status == CL.CL_COMPLETE && refusal != null) {
      throw refusal;
    }
    return status == CL.CL_COMPLETE;
  }

  private void releaseAll() {
    transfers.forEach(transfer -> transfer.staging().release().run());
    commands.release();
    release(marker);
  }
}
