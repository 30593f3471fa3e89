package io.kernelflux;

import java.util.Collection;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Records steps that a device then runs in order, as one operation. Valid only inside the plan
 * given to {@link DeviceScope#submit}. Offsets and lengths count elements.
 *
 * <p><strong>Leases:</strong> shared on each buffer that the steps only read and exclusive on each
 * that they write, all granted together and held until the device has finished. Conflicting jobs
 * wait their turn in order of subscription; no thread blocks.
 *
 * <p><strong>Cancellation:</strong> a job that has not started never does, and none starts with
 * more than about 10 ms of work ahead of it. In one that has, a loop stops between iterations and
 * runs its epilogue. The other steps still run if the job writes to a buffer that existed before
 * it, so that nothing is left half done.
 *
 * <p><strong>Errors:</strong> signalled, not thrown: {@link IllegalArgumentException} or {@link
 * IndexOutOfBoundsException} for a bad step, before any has run; {@link IllegalStateException} if a
 * buffer, the scope or the device is closed; {@link DeviceMemoryException} if there is no room, and
 * neither running jobs nor other scopes will make it; {@link
 * java.util.concurrent.RejectedExecutionException} if the device has 65,536 jobs already; {@link
 * DeviceException} on a fault. A fault marks the buffers that the job writes, and reading one is an
 * error until it is overwritten whole.
 */
public interface Job {
  Device device();

  /** A new buffer of zeros, which outlives the job and belongs to its scope. */
  <A> DeviceBuffer<A> allocate(ElementType<A> type, long length);

  /**
   * Like {@link #allocate}, but it holds whatever its memory last held. For a buffer whose every
   * element the job's kernels write.
   */
  <A> DeviceBuffer<A> allocateUninitialized(ElementType<A> type, long length);

  /** Like {@link #allocate}, with what {@code values} holds now. */
  <A> DeviceBuffer<A> upload(ElementType<A> type, A values);

  /** Like {@link #upload}, with an array that is {@linkplain #writeWithoutCopy handed over}. */
  <A> DeviceBuffer<A> uploadWithoutCopy(ElementType<A> type, A values);

  /** A buffer of zeros, for this job's steps alone and freed when it ends. */
  <A> DeviceBuffer<A> scratch(ElementType<A> type, long length);

  /**
   * Like {@link #scratch}, but it holds whatever its memory last held. For kernels that write each
   * element before they read it.
   */
  <A> DeviceBuffer<A> scratchUninitialized(ElementType<A> type, long length);

  /**
   * A buffer over memory that another library owns, which kernelflux leases but never frees. That
   * memory must stay allocated until the buffer is closed.
   *
   * <p>On CUDA the job first waits for what its owner has enqueued so far, on any stream. On
   * OpenCL, finish the owner's own queues first.
   *
   * @param handle of the kind that {@link NativeAccess} lists for this device
   */
  <A> DeviceBuffer<A> wrap(ElementType<A> type, long length, Object handle);

  /** Writes what {@code values} holds now. The job keeps a copy on the host until it ends. */
  <A> void write(DeviceBuffer<A> target, long offset, A values);

  /**
   * Like {@link #write}, but the job reads {@code values} itself, when it comes to this step. So
   * nothing may change that array until the job has ended, which a cancel does not wait for. The
   * job never writes to it.
   */
  <A> void writeWithoutCopy(DeviceBuffer<A> target, long offset, A values);

  /** Copies to the host. The array can be had once the job has finished. */
  <A> Supplier<A> read(DeviceBuffer<A> source, long offset, int length);

  /** Sets a range to one value. For an integer buffer it must be an integer that fits. */
  void fill(DeviceBuffer<?> target, long offset, long length, Number value);

  /** Copies between ranges on this device, which must not overlap. */
  <A> void copy(
      DeviceBuffer<A> source, long offset, DeviceBuffer<A> target, long targetOffset, long length);

  void launch(Launch launch);

  void replay(Recording recording);

  /**
   * Lends buffers' native handles to {@code borrower}, once the earlier steps have finished. It
   * runs on a worker thread, with the driver's context current, and may block. If it throws, that
   * is a fault.
   */
  void borrow(
      Collection<? extends DeviceBuffer<?>> read,
      Collection<? extends DeviceBuffer<?>> written,
      Consumer<? super NativeAccess> borrower);

  /**
   * Runs {@code action} once the job holds its leases and has enqueued the earlier steps, which may
   * not have finished. So the actions of conflicting jobs run in the jobs' order, which suits what
   * a {@link DeviceValue} keeps on the host. It runs on the device's thread, and must be brief. If
   * it throws, that is a fault.
   */
  void inTurn(Runnable action);

  /**
   * Runs {@code check} once the job has finished, off the device thread and before the result is
   * computed. It may use what the steps have read. What it throws is the job's error, and no fault.
   */
  void check(Runnable check);

  /** Names the job in timelines and lease errors. Otherwise its first kernel or step does. */
  void name(String name);

  /**
   * Says what the job works on, such as "A matrix of 10 rows". If memory is short, the error then
   * begins "A matrix of 10 rows does not fit."
   */
  void subject(String subject);

  /** Runs a loop. How it ended can be had once the job has finished. */
  Loop.Outcome loop(Loop loop);

  /**
   * Runs a loop and shows {@code observer} what a small buffer holds between iterations, now and
   * then. Its calls come one at a time, off the device thread and before the job's result; a slow
   * observer gets only the latest contents. If it throws, the job stops as for a cancel, and fails
   * with that exception.
   *
   * @param watched at most 1,024 elements
   */
  Loop.Outcome loop(Loop loop, DeviceBuffer<int[]> watched, Consumer<int[]> observer);
}
