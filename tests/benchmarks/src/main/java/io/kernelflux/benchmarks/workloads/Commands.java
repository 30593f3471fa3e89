package io.kernelflux.benchmarks.workloads;

import io.kernelflux.Device;
import io.kernelflux.cli.workloads.StabilizerWorkloads;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.TableauFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import reactor.core.publisher.Mono;

/** Whole runs of the checkout's {@code kernelflux} command, each in a folder of its own. */
public final class Commands {
  /** The property that names the checkout, if that is not the working directory. */
  public static final String ROOT = "kernelflux.checkout";

  /** Bad inputs that must be refused quickly, in a small heap. */
  public static final List<String> REFUSALS =
      List.of(
          "truncated-tableau",
          "corrupt-tableau",
          "huge-qubit",
          "deep-repeat",
          "truncated-mesh",
          "bad-index",
          "huge-header",
          "nan-coordinate",
          "deep-expression");

  private static final String RESULT = "out.txt";
  private static final int DEPTH = 10_000;
  private static final int BAD_INPUT = 2;

  private final Path root = Path.of(System.getProperty(ROOT, "")).toAbsolutePath();
  private final Path folder;

  private Commands() throws IOException {
    folder = Files.createTempDirectory("command");
  }

  /**
   * The argument is a device's name for {@code canonicalize}, and the qubits for {@code file}.
   * {@code file-warm} does that command's work in this process, on the given device.
   */
  static Workload named(Device device, String name, String argument) {
    try {
      Commands commands = new Commands();
      return Workload.of(commands.prepare(device, name, argument))
          .releasedBy(Mono.fromRunnable(() -> FileUtils.deleteQuietly(commands.folder.toFile())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Mono<?> prepare(Device device, String name, String argument) throws IOException {
    return switch (name) {
      case "canonicalize" ->
          success("canonicalize", example("codes/steane.txt"), "--device", argument);
      case "tensor" ->
          success(
              "tensor", "apply", example("tensors/three-spins.json"), example("tensors/swap.json"));
      case "dec" -> success(evaluation("laplacian(u)"));
      case "file" ->
          run("-Xmx2g", 0, "canonicalize", randomState(argument), "--device", "jvm", "-o", RESULT);
      case "file-warm" ->
          TableauFiles.read(Path.of(randomState(argument)))
              .flatMap(Stabilizers.on(device)::canonicalize)
              .flatMap(form -> TableauFiles.write(form.tableau(), folder.resolve(RESULT)));
      case "truncated-tableau" -> refusal("canonicalize", damagedTableau(true));
      case "corrupt-tableau" -> refusal("canonicalize", damagedTableau(false));
      case "huge-qubit" -> refusal("stabilizer", "run", file("in.stim", "H 1000000000\n"));
      case "deep-repeat" ->
          refusal(
              "stabilizer",
              "run",
              file("in.stim", "REPEAT 2 {\n".repeat(DEPTH) + "H 0\n" + "}\n".repeat(DEPTH)));
      case "truncated-mesh" -> badMesh("in.off", "OFF\n3 1 0\n0 0 0\n1 0");
      case "bad-index" -> badMesh("in.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n");
      case "huge-header" -> badMesh("in.off", "OFF\n2147483648 1 0\n0 0 0\n");
      case "nan-coordinate" -> badMesh("in.obj", "v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
      case "deep-expression" -> refusal(evaluation("(".repeat(DEPTH) + "u" + ")".repeat(DEPTH)));
      default -> throw new IllegalArgumentException("There is no command " + name + ".");
    };
  }

  private static String[] evaluation(String expression) {
    return new String[] {"dec", "eval", "grid:3", "--define", "u=x", "--expr", expression};
  }

  private String randomState(String qubits) {
    success("stabilizer", "random", "--qubits", qubits, "--seed", "1", "-o", "in.txt").block();
    return folder.resolve("in.txt").toString();
  }

  private String example(String path) {
    return root.resolve("examples").resolve(path).toString();
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private String damagedTableau(boolean truncate) throws IOException {
    Path file = folder.resolve("in.kft");
    TableauFiles.write(StabilizerWorkloads.denseState(500), file).block();
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    return Files.write(file, truncate ? Arrays.copyOf(bytes, bytes.length / 2) : bytes).toString();
  }

  private Mono<?> badMesh(String name, String text) throws IOException {
    return refusal("mesh", "info", file(name, text));
  }

  private Mono<?> success(String... args) {
    return run("", 0, args);
  }

  private Mono<?> refusal(String... args) {
    return run("-Xmx256m", BAD_INPUT, args);
  }

  private Mono<?> run(String javaOptions, int expectedStatus, String... args) {
    Path log = folder.resolve("log");
    ProcessBuilder command =
        new ProcessBuilder(
                Stream.concat(Stream.of(root.resolve("kernelflux").toString()), Stream.of(args))
                    .toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command.environment().put("KERNELFLUX_JAVA_OPTS", javaOptions);
    return Mono.fromCallable(
        () -> {
          int status = command.start().waitFor();
          if (status != expectedStatus) {
            throw new IllegalStateException("Exit status " + status + ": " + Files.readString(log));
          }
          return status;
        });
  }
}
