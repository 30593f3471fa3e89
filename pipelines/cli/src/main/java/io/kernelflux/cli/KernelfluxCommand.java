package io.kernelflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.Form;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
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
final class KernelfluxCommand {
  private KernelfluxCommand() {}

  /** Runs one command line and returns its exit status. */
  static int execute(Streams streams, String... args) {
    BenchCommand bench = new BenchCommand(streams);
    return new CommandLine(new KernelfluxCommand())
        .addSubcommand(new CanonicalizeCommand(streams))
        .addSubcommand(StabilizerCommand.tree(streams))
        .addSubcommand(TensorCommand.tree(streams))
        .addSubcommand(MeshCommand.tree(streams))
        .addSubcommand(DecCommand.tree(streams))
        .addSubcommand(ScriptCommand.tree(streams))
        .addSubcommand(new DevicesCommand(streams))
        .addSubcommand(
            new CommandLine(bench)
                .addSubcommand(new StabilizerBench(bench))
                .addSubcommand(new TensorBench(bench))
                .addSubcommand(new DecBench(bench))
                .addSubcommand(new LoopsBench(bench)))
        .registerConverter(LoopStrategy.class, text -> Spelling.parse(LoopStrategy.class, text))
        .registerConverter(Form.class, text -> Spelling.parse(Form.class, text))
        .setExpandAtFiles(false)
        .setExecutionStrategy(
            line -> {
              SeparateOutputs.require(line);
              return new CommandLine.RunLast().execute(line);
            })
        .setOut(new PrintWriter(streams.out(), true, UTF_8))
        .setErr(new PrintWriter(streams.err(), true, UTF_8))
        .setParameterExceptionHandler((misuse, line) -> Failures.report(misuse, streams.err()))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> Failures.report(failure, streams.err()))
        .execute(args);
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
