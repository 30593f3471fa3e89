package io.kernelflux.cli;

import static io.kernelflux.cli.Blocking.await;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Pivots;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "canonicalize", description = "Prints a tableau's canonical form, a row a line.")
final class CanonicalizeCommand implements Runnable {
  private static final String AUTO = "auto";

  @Parameters(paramLabel = "FILE", description = "Pauli text, or - for standard input.")
  private Path file = Streams.DASH;

  @Option(names = "--form", paramLabel = "FORM", description = "The canonical form: standard.")
  private Form form = Form.STANDARD;

  @Option(names = "--no-phases", description = "Skips the phases, so the signs mean nothing.")
  private boolean noPhases;

  @Option(
      names = "--facts",
      paramLabel = "FILE",
      description = "Also writes the size and the ranks, as JSON.")
  private @Nullable Path factsFile;

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      description = "auto, jvm, opencl[:N] or cuda[:N]. Default: auto, the fastest for the job.")
  private String deviceId = AUTO;

  @Option(
      names = "--strategy",
      paramLabel = "STRATEGY",
      completionCandidates = Spelling.Strategies.class,
      description = "How the loop is driven: ${COMPLETION-CANDIDATES}. Default: auto.")
  private LoopStrategy strategy = LoopStrategy.AUTO;

  @Mixin private final ThreadsOption threads = new ThreadsOption();
  @Mixin private final OutputOption output = new OutputOption();

  private final Streams streams;

  CanonicalizeCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    Destination rows = output.destination(streams);
    Optional<Destination> facts =
        Optional.ofNullable(factsFile).map(path -> Destination.checked(path, streams));

    CanonicalForm canonical = canonicalize();
    // Facts first, since a reader of the rows may close the pipe and so end the run.
    facts.ifPresent(destination -> destination.write(Json.of(factsOf(canonical))));
    rows.write(canonical.tableau());
  }

  private CanonicalForm canonicalize() {
    try (OpenDevices devices = new OpenDevices()) {
      DeviceTableau tableau = readOntoDevice(devices);
      Pivots pivots = reduce(tableau);
      return new CanonicalForm(await(tableau.download()), pivots);
    }
  }

  /** The host's copy of the input is garbage once this returns. */
  private DeviceTableau readOntoDevice(OpenDevices devices) {
    DeviceOptions limits = threads.deviceOptions();
    Tableau input = Source.readTableau(file, streams);
    Device device =
        devices.open(
            deviceId.equalsIgnoreCase(AUTO)
                ? Stabilizers.openDeviceFor(input, options(), limits)
                : Devices.open(deviceId, limits));
    VectorModule.loadIfItPays(input, device.info());
    return await(Stabilizers.on(device).upload(input));
  }

  private Pivots reduce(DeviceTableau tableau) {
    try (Bar bar = new Bar("Canonicalizing", streams)) {
      return await(
              tableau
                  .canonicalizeWithProgress(options())
                  .doOnNext(progress -> bar.update(progress.fraction()))
                  .last())
          .result()
          .orElseThrow();
    }
  }

  private CanonicalOptions options() {
    return CanonicalOptions.defaults().withPhases(!noPhases).withStrategy(strategy);
  }

  private Fields factsOf(CanonicalForm canonical) {
    Pivots ranks = canonical.pivots();
    return new Fields()
        .add("rows", canonical.tableau().rows())
        .add("qubits", canonical.tableau().qubits())
        .add(Spelling.of(form), new Fields().add("xRank", ranks.xRank()).add("rank", ranks.rank()));
  }
}
