package io.kernelflux.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.cli.common.Failures;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.cli.common.VectorModule;
import io.kernelflux.files.Decoding;
import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Runs a single-file Java program with the library on its class path.")
public final class ScriptCommand extends Subcommand implements Callable<Integer> {
  private static final int MAX_BYTES = 16 << 20;

  @Parameters(index = "0", paramLabel = "SCRIPT.java", description = "Its first class has main.")
  private Path file = Streams.DASH;

  @Parameters(index = "1..*", paramLabel = "ARGS", description = "Passed to it as they are.")
  private List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      throw new IllegalArgumentException(
          "A script needs a JDK, but this Java has no compiler. Set JAVA_HOME to a JDK.");
    }
    String source =
        Source.read(
            file,
            streams(),
            (in, name) -> FileIo.read(in, name, this::textOf),
            (path, progress) -> FileIo.read(path, progress, this::textOf));
    Script script = ScriptCompiler.compile(Source.nameOf(file), source);
    VectorModule.load();

    PrintStream original = System.out;
    PrintStream out = new PrintStream(streams().out(), true, UTF_8);
    System.setOut(out);
    // Where a failed thread ends the process, it is now reported as the script's.
    if (Thread.getDefaultUncaughtExceptionHandler() != null) {
      Thread.setDefaultUncaughtExceptionHandler(
          (thread, failure) -> System.exit(Failures.reportOfScript(failure, streams().err())));
    }
    try {
      Optional<Throwable> failure = script.run(arguments.toArray(String[]::new));
      if (failure.isEmpty() && out.checkError()) {
        streams().err().println("kernelflux: Some of the script's output could not be written.");
      }
      return failure
          .map(thrown -> Failures.reportOfScript(thrown, streams().err()))
          .orElse(Failures.answer(!out.checkError()));
    } finally {
      System.setOut(original);
    }
  }

  private String textOf(InputStream in) throws IOException {
    byte[] bytes = Decoding.utf8(in).readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new IllegalArgumentException(file + ": a script has at most 16 MiB.");
    }
    return new String(bytes, UTF_8);
  }
}
