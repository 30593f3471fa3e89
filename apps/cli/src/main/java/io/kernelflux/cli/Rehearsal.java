package io.kernelflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.cli.common.Streams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a tiny job of each common kind, so that the launcher can archive the classes they load. */
final class Rehearsal {
  private static final Map<String, String> INPUTS =
      Map.of(
          "state.txt",
          "XX\nZZ\n",
          "noisy.stim",
          "H 0\nCX 0 1\nX_ERROR(0.1) 0\nM 0 1\nDETECTOR rec[-1] rec[-2]\n",
          "pair.json",
          """
          {"symmetry": "SU2", "scalar": "float64", "data": [1],
           "codomain": [{"sectors": {"1/2": 1}}], "domain": [{"sectors": {"1/2": 1}}]}""",
          "bend.json",
          """
          {"kind": "permute", "codomain": [0, 1], "domain": []}""");

  /** A word that starts with a slash is a file in the folder. */
  private static final List<String> COMMANDS =
      List.of(
          "canonicalize /state.txt -o /result.txt",
          "canonicalize - --facts /facts.json",
          "stabilizer random --qubits 1100 --seed 1 -o /large.txt",
          "canonicalize /large.txt --device jvm -o /large.txt",
          "stabilizer run /noisy.stim",
          "qec detect /noisy.stim --shots 1",
          "tensor apply /pair.json /bend.json",
          "dec eval grid:2 --define u=x --expr laplacian(u)");

  private Rehearsal() {}

  /** Takes a folder to work in. Ends as a real run does, through {@link Main}. */
  public static void main(String[] args) throws IOException {
    run(Path.of(args[0]), Streams.ofProcess());
    Main.main(new String[] {"--version"});
  }

  static void run(Path folder, Streams streams) throws IOException {
    Files.createDirectories(folder);
    for (Map.Entry<String, String> input : INPUTS.entrySet()) {
      Files.writeString(folder.resolve(input.getKey()), input.getValue());
    }
    InputStream rows = new ByteArrayInputStream("XX ZZ".getBytes(UTF_8));
    Streams piped = new Streams(rows, streams.out(), streams.err(), streams.columns());
    for (String command : COMMANDS) {
      Stream<String> words =
          Stream.of(command.split(" ")).map(word -> word.startsWith("/") ? folder + word : word);
      if (KernelfluxCommand.execute(piped, words.toArray(String[]::new)) != 0) {
        throw new IllegalStateException("This failed: " + command);
      }
    }
  }
}
