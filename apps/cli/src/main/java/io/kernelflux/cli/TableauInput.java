package io.kernelflux.cli;

import static java.util.stream.Collectors.joining;

import io.kernelflux.Device;
import io.kernelflux.stabilizer.AlistOrder;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Tableau;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code FILE}, or {@code --hx} with {@code --hz}, for every command that takes one tableau. */
final class TableauInput {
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
      converter = Orders.class,
      description =
          "Which size an alist gives first: columns-first or rows-first. Default: auto, the one"
              + " whose checks commute.")
  private AlistOrder alist = AlistOrder.AUTO;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  /** Asks for the device only if the input is a circuit, and leaves it open. */
  Tableau read(Streams streams, Function<Circuit, Device> device) {
    if (file != null && hx == null && hz == null) {
      return alist == AlistOrder.AUTO
          ? Source.readTableau(file, streams, circuit -> device.apply(kept(circuit)))
          : Source.readTableau(file, alist, streams);
    }
    if (file == null && hx != null && hz != null) {
      return Source.readCss(hx, hz, alist, streams);
    }
    throw new ParameterException(command.commandLine(), "Give either FILE, or both --hx and --hz");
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
  String name() {
    return Stream.of(file, hx, hz)
        .filter(Objects::nonNull)
        .map(Source::nameOf)
        .collect(joining(" with "));
  }

  static final class Orders implements ITypeConverter<AlistOrder> {
    @Override
    public AlistOrder convert(String text) {
      return Spelling.parse(AlistOrder.class, text);
    }
  }
}
