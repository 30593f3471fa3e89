package io.kernelflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.kernelflux.LoopStrategy;
import io.kernelflux.cli.bench.BenchCommand;
import io.kernelflux.cli.common.Failures;
import io.kernelflux.cli.common.SeparateOutputs;
import io.kernelflux.cli.common.Spelling;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.cli.dec.DecCommand;
import io.kernelflux.cli.dec.MeshCommand;
import io.kernelflux.cli.qec.QecCommand;
import io.kernelflux.cli.script.ScriptCommand;
import io.kernelflux.cli.stabilizer.CanonicalizeCommand;
import io.kernelflux.cli.stabilizer.StabilizerCommand;
import io.kernelflux.cli.tensor.TensorCommand;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Integrator;
import io.kernelflux.dec.Precision;
import io.kernelflux.stabilizer.AlistOrder;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.TableauFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The tree of commands, and the rules of parsing that they share. */
@Command(
    name = "kernelflux",
    description = "Runs scientific pipelines on CUDA, OpenCL or the JVM.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = KernelfluxCommand.Version.class,
    usageHelpWidth = 100)
record KernelfluxCommand(Streams streams) implements Subcommand.Root {
  private static final List<String> COMMANDS =
      List.of(
          "canonicalize", "stabilizer", "qec", "tensor", "mesh", "dec", "run", "devices", "bench");

  private static final List<Class<? extends Enum<?>>> CHOICES =
      List.of(
          LoopStrategy.class,
          Form.class,
          AlistOrder.class,
          TableauFormat.class,
          Dual.class,
          Hodge.class,
          Precision.class,
          Integrator.class);

  /** Runs one command line and returns its exit status. */
  static int execute(Streams streams, String... args) {
    CommandLine root = new CommandLine(new KernelfluxCommand(streams));
    // Describing every command to picocli takes as long as a small job, so a named one stands
    // alone.
    boolean named = args.length > 0 && COMMANDS.contains(args[0]);
    (named ? List.of(args[0]) : COMMANDS).forEach(name -> root.addSubcommand(command(name)));
    CHOICES.forEach(type -> Spelling.register(type, root));
    return root.setExpandAtFiles(false)
        .setExecutionStrategy(
            line -> {
              try {
                SeparateOutputs.require(line);
              } catch (IllegalArgumentException clash) {
                return Failures.report(clash, streams.err());
              }
              return new CommandLine.RunLast().execute(line);
            })
        .setOut(new PrintWriter(streams.out(), true, UTF_8))
        .setErr(new PrintWriter(streams.err(), true, UTF_8))
        .setParameterExceptionHandler((misuse, line) -> Failures.report(misuse, streams.err()))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> Failures.report(failure, streams.err()))
        .execute(args);
  }

  private static CommandLine command(String name) {
    return switch (name) {
      case "canonicalize" -> new CommandLine(new CanonicalizeCommand());
      case "stabilizer" -> new CommandLine(new StabilizerCommand());
      case "qec" -> new CommandLine(new QecCommand());
      case "tensor" -> new CommandLine(new TensorCommand());
      case "mesh" -> new CommandLine(new MeshCommand());
      case "dec" -> DecCommand.tree();
      case "run" -> new CommandLine(new ScriptCommand()).setStopAtPositional(true);
      case "devices" -> new CommandLine(new DevicesCommand());
      case "bench" -> new CommandLine(new BenchCommand());
      default -> throw new AssertionError("There is no command " + name);
    };
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      try (InputStream text = requireNonNull(Version.class.getResourceAsStream("version.txt"))) {
        return new String[] {new String(text.readAllBytes(), UTF_8).strip()};
      }
    }
  }
}
