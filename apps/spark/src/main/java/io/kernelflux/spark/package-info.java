/**
 * The pipelines over a Spark {@code Dataset}. Each operation is a lazy transformation, which keeps
 * the rows, their order and their columns, and adds its results and a column {@code error}.
 *
 * <p><strong>Devices:</strong> a task uses the GPU that Spark assigns to it, which it shares with
 * the executor's other tasks on that GPU. With none assigned, it uses a JVM device with as many
 * threads as it has CPUs. An assigned GPU that cannot be opened fails the task.
 *
 * <p><strong>Leases:</strong> none. <strong>Cancellation:</strong> a task that is killed cancels
 * its work, whose memory is freed once the device has finished.
 *
 * <p><strong>Errors:</strong> a row that is null, malformed, unfit for the operation or too large
 * for the device gets null results and the reason in {@code error}. A fault of the device fails the
 * task, so that Spark tries it again. What would be wrong for every row, such as a missing column,
 * is an {@link java.lang.IllegalArgumentException} from the call itself.
 */
@NullMarked
package io.kernelflux.spark;

import org.jspecify.annotations.NullMarked;
