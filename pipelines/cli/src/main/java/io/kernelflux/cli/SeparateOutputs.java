package io.kernelflux.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Refuses a command line on which one output would replace another, or an input. */
final class SeparateOutputs {
  private static final String RESULT = "--output";
  private static final Set<String> OUTPUTS =
      Set.of(RESULT, "--facts", "--picture", "--measurements");

  private SeparateOutputs() {}

  /** Only the main result may replace an input, which is how a file is changed in place. */
  static void require(ParseResult line) {
    ParseResult command = line;
    while (command.hasSubcommand()) {
      command = command.subcommand();
    }
    Map<Path, String> outputs = new HashMap<>();
    List<Path> inputs = new ArrayList<>();
    for (ArgSpec argument : command.matchedArgs().stream().distinct().toList()) {
      if (!(argument.getValue() instanceof Path path) || isStream(path)) {
        continue;
      }
      Path file = path.toAbsolutePath().normalize();
      if (!(argument instanceof OptionSpec option) || !OUTPUTS.contains(option.longestName())) {
        inputs.add(file);
        continue;
      }
      String other = outputs.put(file, option.longestName());
      if (other != null) {
        throw refusal(
            command, "%s and %s would both go to %s".formatted(other, option.longestName(), path));
      }
    }
    for (Path input : inputs) {
      String output = outputs.getOrDefault(input, RESULT);
      if (!output.equals(RESULT)) {
        throw refusal(command, output + " would replace the input " + input.getFileName());
      }
    }
  }

  private static boolean isStream(Path path) {
    return path.equals(Streams.DASH) || (Files.exists(path) && !Files.isRegularFile(path));
  }

  private static ParameterException refusal(ParseResult command, String message) {
    return new ParameterException(command.commandSpec().commandLine(), message);
  }
}
