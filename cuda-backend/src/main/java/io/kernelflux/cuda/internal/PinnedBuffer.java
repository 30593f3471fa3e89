package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;

import io.kernelflux.internal.spi.HostRange;
import java.nio.ByteBuffer;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;

/** Page-locked host memory: the only kind that the driver copies without making the caller wait. */
final class PinnedBuffer {
  private final ByteBuffer bytes;
  private final Pointer pointer;

  PinnedBuffer(ByteBuffer bytes) {
    this.bytes = bytes;
    this.pointer = Pointer.to(bytes);
  }

  PinnedBuffer slice(int offset, int length) {
    return new PinnedBuffer(bytes.slice(offset, length));
  }

  /** Takes the elements now, and enqueues their copy to the device. */
  void upload(HostRange source, CUdeviceptr target, CUstream stream) {
    source.copyTo(bytes);
    check("cuMemcpyHtoDAsync", () -> cuMemcpyHtoDAsync(target, pointer, source.bytes(), stream));
  }

  /** Enqueues a copy from the device, to {@link #deliver} once it has finished. */
  void download(CUdeviceptr source, long byteCount, CUstream stream) {
    check("cuMemcpyDtoHAsync", () -> cuMemcpyDtoHAsync(pointer, source, byteCount, stream));
  }

  void deliver(HostRange target) {
    target.copyFrom(bytes);
  }
}
