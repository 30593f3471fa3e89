package io.kernelflux.cli.stabilizer;

import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.stabilizer.Tableau;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "random", description = "Prints a dense random pure state.")
final class RandomCommand extends Subcommand implements Runnable {
  @Option(names = "--qubits", paramLabel = "N", required = true, description = "The state's size.")
  private int qubits;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Gives the same state on every machine. Default: a new state each time.")
  private long seed = ThreadLocalRandom.current().nextLong();

  @Mixin private final TableauOutput output = new TableauOutput();

  @Override
  public void run() {
    Consumer<Tableau> result = output.checked(streams());
    result.accept(Blocking.awaitCall(() -> Tableau.random(qubits, seed)));
  }
}
