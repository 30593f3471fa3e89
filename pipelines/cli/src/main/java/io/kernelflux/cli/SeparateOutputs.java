package io.kernelflux.cli;

import io.kernelflux.internal.io.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Refuses outputs that would replace an input or each other, under whatever name or link. */
final class SeparateOutputs {
  private static final String RESULT = "--output";
  private static final Set<String> FURTHER_OUTPUTS =
      Set.of("--facts", "--picture", "--measurements");

  private final String wayOut;
  private final Map<Path, Path> inputs = new HashMap<>();
  private final Map<Path, String> writers = new HashMap<>();

  SeparateOutputs() {
    this("Choose another name.");
  }

  SeparateOutputs(String wayOut) {
    this.wayOut = wayOut;
  }

  /** Only the main result may replace an input, which is how a file is changed in place. */
  static void require(ParseResult line) {
    ParseResult command = line;
    while (command.hasSubcommand()) {
      command = command.subcommand();
    }
    SeparateOutputs files = new SeparateOutputs();
    Map<String, Path> further = new LinkedHashMap<>();
    List<Path> read = new ArrayList<>();
    for (ArgSpec argument : command.matchedArgs().stream().distinct().toList()) {
      if (argument.getValue() instanceof Path path) {
        String name = argument instanceof OptionSpec option ? option.longestName() : "";
        if (name.equals(RESULT)) {
          files.addOutput(path, name);
        } else if (FURTHER_OUTPUTS.contains(name)) {
          further.put(name, path);
        } else {
          read.add(path);
        }
      }
    }
    read.forEach(files::addInput);
    try {
      further.forEach((name, path) -> files.addOutput(path, name));
    } catch (IllegalArgumentException clash) {
      throw new ParameterException(command.commandSpec().commandLine(), clash.getMessage(), clash);
    }
  }

  /** Keeps the file from the outputs that are added later. */
  void addInput(Path file) {
    if (!isStream(file)) {
      inputs.put(identityOf(file), file);
    }
  }

  /** Refuses a file that is taken. The writer is what the message calls this output. */
  void addOutput(Path file, String writer) {
    if (isStream(file)) {
      return;
    }
    Path identity = identityOf(file);
    Path input = inputs.get(identity);
    if (input != null) {
      throw refusal("%s would replace the input %s.".formatted(writer, input));
    }
    String other = writers.put(identity, writer);
    if (other != null) {
      throw refusal("%s and %s would both go to %s.".formatted(other, writer, file));
    }
  }

  private static boolean isStream(Path path) {
    return path.equals(Streams.DASH) || (Files.exists(path) && !Files.isRegularFile(path));
  }

  private static Path identityOf(Path file) {
    try {
      return WholeFile.realPath(file);
    } catch (IOException unreachable) {
      return file.toAbsolutePath().normalize(); // Reading or writing it will say why.
    }
  }

  private IllegalArgumentException refusal(String clash) {
    return new IllegalArgumentException(
        Character.toUpperCase(clash.charAt(0)) + clash.substring(1) + " " + wayOut);
  }
}
