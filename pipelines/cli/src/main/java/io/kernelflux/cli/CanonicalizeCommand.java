package io.kernelflux.cli;

import static io.kernelflux.cli.Blocking.await;

import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Pivots;
import io.kernelflux.stabilizer.Tableau;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "canonicalize", description = "Prints a tableau's canonical form, a row a line.")
final class CanonicalizeCommand implements Runnable {
  @Mixin private final TableauInput input = new TableauInput();

  @Option(
      names = "--form",
      paramLabel = "FORM",
      description = "standard, rref, gottesman, clipped or stim. Default: standard.")
  private Form form = Form.STANDARD;

  @Option(
      names = "--qubits",
      paramLabel = "LIST",
      converter = QubitList.Converter.class,
      description = "Takes --form rref over these qubits only, in this order, such as 12,0-9.")
  private @Nullable QubitList qubits;

  @Option(names = "--no-phases", description = "Skips the phases, so the signs mean nothing.")
  private boolean noPhases;

  @Option(
      names = "--facts",
      paramLabel = "FILE",
      description = "Also writes the size, and the form's ranks and permutations, as JSON.")
  private @Nullable Path factsFile;

  @Option(
      names = "--strategy",
      paramLabel = "STRATEGY",
      completionCandidates = Spelling.Strategies.class,
      description = "How the loop is driven: ${COMPLETION-CANDIDATES}. Default: auto.")
  private LoopStrategy strategy = LoopStrategy.AUTO;

  @Mixin private final DeviceOption deviceOption = new DeviceOption();
  @Mixin private final TableauOutput output = new TableauOutput();

  private final Streams streams;

  CanonicalizeCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    if (qubits != null && form != Form.RREF) {
      throw new IllegalArgumentException("--qubits needs --form rref.");
    }
    Consumer<Tableau> rows = output.checked(streams);
    Optional<Destination> facts =
        Optional.ofNullable(factsFile).map(path -> Destination.checked(path, streams));

    CanonicalForm canonical = canonicalize();
    // Facts first, since a reader of the rows may close the pipe and so end the run.
    facts.ifPresent(destination -> destination.write(Json.of(factsOf(canonical))));
    Tableau reduced = canonical.tableau();
    rows.accept(form == Form.STIM ? reduced.firstRows(canonical.pivots().rank()) : reduced);
  }

  private CanonicalForm canonicalize() {
    CanonicalOptions options =
        CanonicalOptions.defaults().withForm(form).withPhases(!noPhases).withStrategy(strategy);
    try (TableauDevice device = new TableauDevice(deviceOption)) {
      // The host's copy of the input is garbage after this.
      DeviceTableau tableau = device.upload(input.read(streams, device), options);
      Pivots pivots =
          reduce(
              tableau,
              qubits == null ? options : options.withQubits(qubits.within(tableau.qubits())));
      return new CanonicalForm(await(tableau.download()), pivots);
    }
  }

  private Pivots reduce(DeviceTableau tableau, CanonicalOptions options) {
    try (Bar bar = new Bar("Canonicalizing", streams)) {
      return await(
              tableau
                  .canonicalizeWithProgress(options)
                  .doOnNext(progress -> bar.update(progress.fraction()))
                  .last())
          .result()
          .orElseThrow();
    }
  }

  private Fields factsOf(CanonicalForm canonical) {
    return new Fields()
        .add("rows", canonical.tableau().rows())
        .add("qubits", canonical.tableau().qubits())
        .add(Spelling.of(form), factsOf(canonical.pivots()));
  }

  private Fields factsOf(Pivots pivots) {
    return switch (form) {
      case STANDARD -> new Fields().add("xRank", pivots.xRank()).add("rank", pivots.rank());
      case RREF -> new Fields().add("remaining", pivots.remaining());
      case GOTTESMAN ->
          new Fields()
              .add("r", pivots.xRank())
              .add("s", pivots.rank() - pivots.xRank())
              .add("xPermutation", Arrays.stream(pivots.xPermutation()).boxed().toList())
              .add("zPermutation", Arrays.stream(pivots.zPermutation()).boxed().toList());
      case CLIPPED, STIM -> new Fields().add("rank", pivots.rank());
    };
  }
}
