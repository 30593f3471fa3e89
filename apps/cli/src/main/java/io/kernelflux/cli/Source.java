package io.kernelflux.cli;

import io.kernelflux.ByteProgress;
import io.kernelflux.Device;
import io.kernelflux.internal.io.FileErrors;
import io.kernelflux.stabilizer.AlistOrder;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.CircuitResult;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Reads a command's input from a file, or from standard input. */
final class Source {
  static final String STANDARD_INPUT = "<stdin>";

  private Source() {}

  /** What errors call the input. */
  static String nameOf(Path file) {
    return file.equals(Streams.DASH) ? STANDARD_INPUT : file.toString();
  }

  /** Asks for the device only if the input is a circuit, and leaves it open. */
  static Tableau readTableau(Path file, Streams streams, Function<Circuit, Device> device) {
    Function<Circuit, Mono<Tableau>> run =
        circuit -> stateAfter(circuit, file, device.apply(circuit), streams);
    try (Bar bar = new Bar("Reading", streams)) {
      return await(
          file.equals(Streams.DASH)
              ? TableauFiles.readOrRun(streams.in(), STANDARD_INPUT, run)
              : TableauFiles.readOrRun(file, bar::update, run));
    }
  }

  static Tableau readTableau(Path file, AlistOrder order, Streams streams) {
    return await(
        file.equals(Streams.DASH)
            ? TableauFiles.read(streams.in(), STANDARD_INPUT, order)
            : TableauFiles.read(file, order));
  }

  /** Reads one of many files, without a bar. */
  static Mono<Tableau> tableauOrCircuit(Path file, Device device, Streams streams) {
    return TableauFiles.readOrRun(
            file, ByteProgress.NONE, circuit -> stateAfter(circuit, file, device, streams))
        .onErrorMap(UncheckedIOException.class, Source::badInput);
  }

  static Tableau readCss(Path hx, Path hz, AlistOrder order, Streams streams) {
    boolean xPiped = hx.equals(Streams.DASH);
    boolean zPiped = hz.equals(Streams.DASH);
    if (!xPiped && !zPiped) {
      return await(TableauFiles.readCss(hx, hz, order));
    }
    if (xPiped && zPiped) {
      throw new IllegalArgumentException("Only one of --hx and --hz can be standard input.");
    }
    String name = (xPiped ? hz : hx).toString();
    try (InputStream file = Files.newInputStream(xPiped ? hz : hx)) {
      return await(
          xPiped
              ? TableauFiles.readCss(streams.in(), STANDARD_INPUT, file, name, order)
              : TableauFiles.readCss(file, name, streams.in(), STANDARD_INPUT, order));
    } catch (IOException e) {
      throw badInput(FileErrors.cannot("read", name, e));
    }
  }

  private static Mono<Tableau> stateAfter(
      Circuit circuit, Path file, Device device, Streams streams) {
    if (!circuit.isUnitary()) {
      streams
          .err()
          .println(
              "kernelflux: note: "
                  + nameOf(file)
                  + " measures or resets, with seed 0. For another, pipe it"
                  + " through 'kernelflux stabilizer run --seed S'.");
    }
    return Stabilizers.on(device).run(circuit, 0).map(CircuitResult::tableau);
  }

  static <T> T await(Mono<T> input) {
    return Blocking.await(input.onErrorMap(UncheckedIOException.class, Source::badInput));
  }

  /** A failed read is bad input, whereas a failed write is a failed run. */
  static IllegalArgumentException badInput(UncheckedIOException unreadable) {
    return new IllegalArgumentException(unreadable.getMessage(), unreadable);
  }
}
