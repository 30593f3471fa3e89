package io.kernelflux.cli.stabilizer;

import io.kernelflux.Device;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DevicePool;
import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.Failures;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.stabilizer.FileList.Entry;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import io.kernelflux.stabilizer.TableauFormat;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Canonicalizes many files on several devices. A bad file is reported, and the rest go on. */
final class ManyFiles {
  /** Reading and writing take most of a small file's time, and want the cores too. */
  private static final int JOBS_PER_DEVICE =
      Math.min(8, Runtime.getRuntime().availableProcessors() + 1);

  private sealed interface Result {}

  private record Made(Entry entry, String device, Tableau rows) implements Result {}

  private record Kept() implements Result {}

  private record Failed(Entry entry, Throwable cause) implements Result {}

  private final List<Entry> entries;
  private final List<Device> devices;
  private final IntFunction<CanonicalOptions> optionsForQubits;
  private final Streams streams;
  private final Map<String, Integer> madeOn = new TreeMap<>();
  private int kept;
  private int failed;
  private int status;

  ManyFiles(
      List<Entry> entries,
      List<Device> devices,
      IntFunction<CanonicalOptions> optionsForQubits,
      Streams streams) {
    this.entries = entries;
    this.devices = devices;
    this.optionsForQubits = optionsForQubits;
    this.streams = streams;
  }

  /** Prints each result under a comment with its file's name, in order. Returns the exit status. */
  int print(TableauFormat format) {
    Destination out = Destination.checked(Streams.DASH, streams);
    Flux<Result> results =
        pool()
            .runInOrder(
                Flux.fromIterable(entries),
                orFailed((device, entry) -> make(device, entry, format).map(made -> made)));
    for (Result result : results.toIterable(1)) {
      if (result instanceof Made made) {
        out.write("# " + made.entry().file().toString().replaceAll("\\R", " ") + "\n");
        TableauOutput.write(made.rows(), format, out, streams);
      }
      count(result);
    }
    return status;
  }

  /** Writes each result that the folder lacks. Returns the exit status. */
  int write(ResultFolder folder, TableauFormat format) {
    Flux<Result> results =
        pool()
            .run(
                Flux.fromIterable(entries),
                orFailed((device, entry) -> update(folder, format, device, entry)));
    try (Bar bar = new Bar("Canonicalizing", streams)) {
      results
          .index()
          .doOnNext(
              result -> {
                if (result.getT2() instanceof Failed) {
                  bar.pause(() -> count(result.getT2()));
                } else {
                  count(result.getT2());
                }
                bar.update(result.getT1() + 1, entries.size());
              })
          .blockLast();
    }
    streams.err().println("kernelflux: " + summary());
    return status;
  }

  private Mono<Result> update(
      ResultFolder folder, TableauFormat format, Device device, Entry entry) {
    return Mono.fromCallable(() -> folder.slotFor(entry))
        .subscribeOn(Schedulers.boundedElastic())
        .flatMap(
            slot ->
                slot.isCurrent()
                    ? Mono.just(new Kept())
                    : make(device, entry, format)
                        .delayUntil(made -> TableauFiles.write(made.rows(), slot.file(), format))
                        .doOnNext(made -> slot.markCurrent())
                        .doOnError(
                            IllegalArgumentException.class, failure -> warnIfStale(slot.file())));
  }

  private void warnIfStale(Path result) {
    if (Files.exists(result)) {
      streams.note(result + " is from an earlier run, and out of date.");
    }
  }

  private Mono<Made> make(Device device, Entry entry, TableauFormat format) {
    return TableauInput.tableauOrCircuit(entry.file(), device, streams)
        .doOnNext(input -> ColdStart.loadVectorsIfTheyPay(input, device.info()))
        .flatMap(
            input ->
                Stabilizers.on(device).canonicalize(input, optionsForQubits.apply(input.qubits())))
        .map(
            form ->
                CanonicalizeCommand.namingPermutation(form, format, entry.file() + ": ", streams))
        .map(rows -> new Made(entry, device.info().id(), rows));
  }

  /** The pool must see a lost device, and a lack of memory until every device has had its try. */
  private BiFunction<Device, Entry, Mono<Result>> orFailed(
      BiFunction<Device, Entry, Mono<Result>> job) {
    Map<Entry, Integer> refusals = new ConcurrentHashMap<>();
    return (device, entry) ->
        job.apply(device, entry)
            .onErrorResume(
                failure ->
                    failure instanceof DeviceMemoryException
                        ? refusals.merge(entry, 1, Integer::sum) >= devices.size()
                        : failure instanceof IllegalArgumentException
                            || failure instanceof UncheckedIOException,
                failure -> Mono.just(new Failed(entry, failure)));
  }

  private void count(Result result) {
    if (result instanceof Made made) {
      madeOn.merge(made.device(), 1, Integer::sum);
    } else if (result instanceof Failed failure) {
      failed++;
      status =
          Math.max(
              status, Failures.reportOn(failure.entry().file(), failure.cause(), streams.err()));
    } else {
      kept++;
    }
  }

  private String summary() {
    String where =
        madeOn.entrySet().stream()
            .map(on -> on.getValue() + " on " + on.getKey())
            .collect(Collectors.joining(", ", " (", ")"));
    return "%s written%s, %s up to date, %s failed."
        .formatted(entries.size() - kept - failed, madeOn.isEmpty() ? "" : where, kept, failed);
  }

  private DevicePool pool() {
    return DevicePool.of(devices, JOBS_PER_DEVICE);
  }
}
