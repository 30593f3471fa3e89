package io.kernelflux.opencl.internal;

import io.kernelflux.internal.spi.HostRange;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;
import org.jocl.CL;
import org.jocl.cl_command_queue;

/** Blocking copies of any size, a chunk at a time, on a queue that runs no kernels. Thread-safe. */
final class BulkTransfers {
  static final int CHUNK_BYTES = 4 << 20;

  /** Two, so that one thread can fill a chunk while the device takes another's. */
  private static final int CHUNKS = 2;

  static final int PINNED_BYTES = CHUNKS * CHUNK_BYTES;

  private final cl_command_queue queue;
  private final Queue<ByteBuffer> idleChunks = new ConcurrentLinkedQueue<>();

  /** Fair, so that a short transfer gets its turn between the chunks of a long one. */
  private final Semaphore turns = new Semaphore(CHUNKS, true);

  BulkTransfers(cl_command_queue queue, ByteBuffer pinned) {
    this.queue = queue;
    for (int i = 0; i < CHUNKS; i++) {
      idleChunks.add(pinned.slice(i * CHUNK_BYTES, CHUNK_BYTES));
    }
  }

  void write(OpenClMemory target, long offset, HostRange source) {
    forEachChunk(
        source,
        (skipped, part, staging) -> {
          part.copyTo(staging);
          long at = target.bytes(offset + skipped);
          complete(() -> DirectCalls.write(queue, target.handle(), at, staging));
        });
  }

  void read(OpenClMemory source, long offset, HostRange target) {
    read(
        target,
        (skipped, staging) ->
            DirectCalls.read(queue, source.handle(), source.bytes(offset + skipped), staging));
  }

  /** Reads each chunk with a command that is enqueued by a function, which gives its event. */
  void read(HostRange target, ToLongBiFunction<Integer, ByteBuffer> enqueue) {
    forEachChunk(
        target,
        (skipped, part, staging) -> {
          complete(() -> enqueue.applyAsLong(skipped, staging));
          part.copyFrom(staging);
        });
  }

  /** Makes a short call while no copy is under way. */
  synchronized <T> T betweenCopies(Supplier<T> call) {
    return call.get();
  }

  private void forEachChunk(HostRange range, ChunkCopy copy) {
    int skipped = 0;
    while (skipped < range.length()) {
      HostRange part = range.chunk(skipped, CHUNK_BYTES / range.type().bytes());
      turns.acquireUninterruptibly();
      ByteBuffer chunk = idleChunks.remove();
      try {
        copy.run(skipped, part, chunk.slice(0, (int) part.bytes()));
      } finally {
        idleChunks.add(chunk);
        turns.release();
      }
      skipped += part.length();
    }
  }

  /**
   * Enqueues a copy and waits for it. A blocking write would not do: it may return before other
   * queues can see the data. One at a time: the queue is in order anyway, and Oclgrind's is not
   * thread-safe.
   */
  private synchronized void complete(LongSupplier enqueue) {
    Commands copy = new Commands();
    copy.add(enqueue.getAsLong());
    try {
      Calls.check("clFinish", () -> CL.clFinish(queue));
      Calls.check("A copy to or from the device", copy::firstFailure);
    } finally {
      copy.release();
    }
  }

  private interface ChunkCopy {
    void run(int skipped, HostRange part, ByteBuffer staging);
  }
}
