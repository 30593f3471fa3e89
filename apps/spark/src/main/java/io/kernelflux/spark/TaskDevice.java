package io.kernelflux.spark;

import io.kernelflux.Device;
import io.kernelflux.DeviceLostException;
import io.kernelflux.Devices;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskInterruptListener;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** A task's use of a device, which ends when the task does. */
final class TaskDevice {
  private static final ExecutorDevices THIS_EXECUTOR = new ExecutorDevices(Devices::open);

  private final ExecutorDevices devices;
  private final Device device;
  private final Sinks.Empty<Void> killed = Sinks.empty();

  private TaskDevice(ExecutorDevices devices, Device device) {
    this.devices = devices;
    this.device = device;
  }

  static TaskDevice of(TaskContext task) {
    return of(task, THIS_EXECUTOR);
  }

  static TaskDevice of(TaskContext task, ExecutorDevices devices) {
    ResourceInformation gpus = task.resourcesJMap().get("gpu");
    int cpus = (int) Math.ceil(task.cpuAmount().toDouble());
    Device device = devices.take(gpus == null ? List.of() : List.of(gpus.addresses()), cpus);
    TaskDevice use = new TaskDevice(devices, device);
    task.addTaskCompletionListener((TaskCompletionListener) ended -> devices.giveBack(device));
    // Spark interrupts a killed task's thread only if the job asks for that.
    task.addTaskInterruptListener((TaskInterruptListener) (ended, reason) -> use.kill(reason));
    return use;
  }

  /** Blocks until the work ends, or cancels it and throws as soon as the task is killed. */
  void run(Function<Device, Mono<Void>> work) {
    Mono.firstWithSignal(killed.asMono(), Mono.defer(() -> work.apply(device)))
        .doOnError(TaskDevice::isLoss, loss -> devices.retire(device))
        .block();
  }

  private void kill(String reason) {
    // Only a second kill can fail to be emitted, and it has nothing to add.
    var unused = killed.tryEmitError(new TaskKilledException(reason));
  }

  private static boolean isLoss(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(DeviceLostException.class::isInstance);
  }
}
