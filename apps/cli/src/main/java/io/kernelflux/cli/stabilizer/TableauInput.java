package io.kernelflux.cli.stabilizer;

import static java.util.stream.Collectors.joining;

import io.kernelflux.ByteProgress;
import io.kernelflux.Device;
import io.kernelflux.cli.common.SeparateOutputs;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.files.FileIo;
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
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import reactor.core.publisher.Mono;

/** {@code FILE}, or {@code --hx} with {@code --hz}, for every command that takes one tableau. */
public final class TableauInput {
  @Parameters(
      index = "0",
      paramLabel = "FILE",
      arity = "0..1",
      description =
          "Pauli text, a check matrix [X|Z], a binary tableau or a .stim circuit; - for standard"
              + " input.")
  private @Nullable Path file;

  @Option(
      names = "--hx",
      paramLabel = "FILE",
      description =
          "Instead of FILE, a CSS code's X checks: Matrix Market, alist, NumPy, SciPy or 0/1 text.")
  private @Nullable Path hx;

  @Option(names = "--hz", paramLabel = "FILE", description = "The same code's Z checks.")
  private @Nullable Path hz;

  @Option(
      names = "--alist",
      paramLabel = "ORDER",
      description =
          "Which size an alist gives first: columns-first or rows-first. Default: auto, the one"
              + " whose checks commute.")
  private AlistOrder alist = AlistOrder.AUTO;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  /** Asks for the device only if the input is a circuit, and leaves it open. */
  public Tableau read(Streams streams, Function<Circuit, Device> device) {
    if (file != null && hx == null && hz == null) {
      return alist == AlistOrder.AUTO
          ? read(file, streams, circuit -> device.apply(kept(circuit)))
          : Source.read(
              file,
              streams,
              (in, name) -> TableauFiles.read(in, name, alist),
              (path, progress) -> TableauFiles.read(path, alist));
    }
    if (file == null && hx != null && hz != null) {
      return readCss(hx, hz, alist, streams);
    }
    throw new ParameterException(command.commandLine(), "Give either FILE, or both --hx and --hz");
  }

  static Tableau read(Path file, Streams streams, Function<Circuit, Device> device) {
    Function<Circuit, Mono<Tableau>> run =
        circuit -> stateAfter(circuit, file, device.apply(circuit), streams);
    return Source.read(
        file,
        streams,
        (in, name) -> TableauFiles.readOrRun(in, name, run),
        (path, progress) -> TableauFiles.readOrRun(path, progress, run));
  }

  /** Reads one of many files, without a bar. */
  static Mono<Tableau> tableauOrCircuit(Path file, Device device, Streams streams) {
    return TableauFiles.readOrRun(
            file, ByteProgress.NONE, circuit -> stateAfter(circuit, file, device, streams))
        .onErrorMap(UncheckedIOException.class, Source::badInput);
  }

  private static Tableau readCss(Path hx, Path hz, AlistOrder order, Streams streams) {
    boolean xPiped = hx.equals(Streams.DASH);
    boolean zPiped = hz.equals(Streams.DASH);
    if (!xPiped && !zPiped) {
      return Source.await(TableauFiles.readCss(hx, hz, order));
    }
    if (xPiped && zPiped) {
      throw new IllegalArgumentException("Only one of --hx and --hz can be standard input.");
    }
    String name = (xPiped ? hz : hx).toString();
    try (InputStream file = Files.newInputStream(xPiped ? hz : hx)) {
      return Source.await(
          xPiped
              ? TableauFiles.readCss(streams.in(), Source.STANDARD_INPUT, file, name, order)
              : TableauFiles.readCss(file, name, streams.in(), Source.STANDARD_INPUT, order));
    } catch (IOException e) {
      throw Source.badInput(FileIo.cannot("read", xPiped ? hz : hx, e));
    }
  }

  private static Mono<Tableau> stateAfter(
      Circuit circuit, Path file, Device device, Streams streams) {
    if (!circuit.isUnitary()) {
      streams.note(
          Source.nameOf(file)
              + " measures, resets or has noise, and ran with seed 0. For another, pipe it"
              + " through 'kernelflux stabilizer run --seed S'.");
    }
    return Stabilizers.on(device).run(circuit, 0).map(CircuitResult::tableau);
  }

  /** A tableau may replace a tableau, but not the circuit that made it. */
  private Circuit kept(Circuit circuit) {
    SeparateOutputs.keep(command, file().stream().toList());
    return circuit;
  }

  Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** What errors call the input, once it has been read. */
  public String name() {
    return Stream.of(file, hx, hz)
        .filter(Objects::nonNull)
        .map(Source::nameOf)
        .collect(joining(" with "));
  }
}
