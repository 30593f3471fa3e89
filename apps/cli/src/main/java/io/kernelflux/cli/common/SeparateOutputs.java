package io.kernelflux.cli.common;

import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Refuses outputs that would replace an input or each other, under whatever name or link. The one
 * exception is a result of the same kind as the input, which changes that file in place.
 */
public final class SeparateOutputs {
  private static final String RESULT = "--output";
  private static final List<String> OUTPUTS =
      List.of(RESULT, "--facts", "--picture", "--measurements", "--observables", "--resume");
  private static final String RENAME = "Choose another name.";

  /** The file behind a shell's {@code <}, on the systems that have this name. */
  private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

  /** A command whose result may be of the same kind as an input. */
  public interface InPlace {
    /** The inputs that {@code -o} may name, unless a later {@link #keep} withdraws them. */
    List<Path> likeTheResult();
  }

  /** A file to be written, and what messages call its writer. */
  public record Output(String writer, Path file) {}

  private SeparateOutputs() {}

  /** Checks a command line, on which every path that is no output counts as an input. */
  public static void require(ParseResult line) {
    ParseResult parsed = line;
    while (parsed.hasSubcommand()) {
      parsed = parsed.subcommand();
    }
    List<Path> inputs = new ArrayList<>();
    for (ArgSpec argument : parsed.matchedArgs().stream().distinct().toList()) {
      if (argument.getValue() instanceof Path path
          && !(argument instanceof OptionSpec option && OUTPUTS.contains(option.longestName()))) {
        inputs.add(path);
      }
    }
    CommandSpec command = parsed.commandSpec();
    List<Output> further = new ArrayList<>(outputsOf(command));
    further.removeIf(output -> output.writer().equals(RESULT));
    require(inputs, further, RENAME);
    if (command.userObject() instanceof InPlace inPlace) {
      inPlace.likeTheResult().forEach(inputs::remove);
    }
    keep(command, inputs);
  }

  /** Refuses the first output that is an input, or that an earlier output has taken. */
  public static void require(List<Path> inputs, List<Output> outputs, String wayOut) {
    Map<Object, String> inputNames = new HashMap<>();
    for (Path input : outputs.isEmpty() ? List.<Path>of() : inputs) {
      Path file = input.equals(Streams.DASH) ? STANDARD_INPUT : input;
      inputNames.put(identityOf(file), Source.nameOf(input));
    }
    Map<Path, String> writers = new HashMap<>();
    for (Output output : outputs) {
      Path file = output.file();
      if (file.equals(Streams.DASH) || (Files.exists(file) && !Files.isRegularFile(file))) {
        continue;
      }
      String input = inputNames.get(identityOf(file));
      if (input != null) {
        throw refusal("%s would replace the input %s.".formatted(output.writer(), input), wayOut);
      }
      String other = writers.put(realPathOf(file), output.writer());
      if (other != null) {
        throw refusal(
            "%s and %s would both go to %s.".formatted(other, output.writer(), file), wayOut);
      }
    }
  }

  /** Keeps inputs from all of a command's outputs, once they are known to be unlike its result. */
  public static void keep(CommandSpec command, List<Path> inputs) {
    require(inputs, outputsOf(command), RENAME);
  }

  private static List<Output> outputsOf(CommandSpec command) {
    return OUTPUTS.stream()
        .map(command::findOption)
        .filter(option -> option != null && option.getValue() != null)
        .map(option -> new Output(option.longestName(), Path.of("" + option.getValue())))
        .toList();
  }

  private static Object identityOf(Path file) {
    try {
      Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
      return Objects.requireNonNullElseGet(key, () -> realPathOf(file));
    } catch (IOException absent) {
      return realPathOf(file);
    }
  }

  private static Path realPathOf(Path file) {
    try {
      return FileIo.realPath(file);
    } catch (IOException unreachable) {
      return file.toAbsolutePath().normalize(); // Reading or writing it will say why.
    }
  }

  private static IllegalArgumentException refusal(String clash, String wayOut) {
    return new IllegalArgumentException(
        Character.toUpperCase(clash.charAt(0)) + clash.substring(1) + " " + wayOut);
  }
}
