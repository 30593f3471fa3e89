package io.kernelflux.cli.stabilizer;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.Demand;
import io.kernelflux.LoopStrategy;
import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.CommandDemands;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Json;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.SeparateOutputs;
import io.kernelflux.cli.common.Spelling;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Pivots;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFormat;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "canonicalize",
    description = {
      "Prints a tableau's canonical form, a row a line.",
      "With several files or a folder, -o names a folder. Running the command again does only what is missing there. --device then also takes a list with commas, or all."
    })
public final class CanonicalizeCommand extends Subcommand
    implements Callable<Integer>, SeparateOutputs.InPlace {
  @Mixin private final TableauInput input = new TableauInput();

  @Parameters(index = "1..*", paramLabel = "MORE", description = "More files, or folders.")
  private List<Path> more = new ArrayList<>();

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

  @Override
  public List<Path> likeTheResult() {
    return input.file().stream().toList();
  }

  @Override
  public Integer call() {
    if (qubits != null && form != Form.RREF) {
      throw new IllegalArgumentException("--qubits needs --form rref.");
    }
    List<Path> files = Stream.concat(input.file().stream(), more.stream()).toList();
    if (files.size() > 1
        || files.stream().anyMatch(Files::isDirectory)
        || (!files.isEmpty() && outputEndsInSlash())) {
      return canonicalizeMany(files);
    }
    canonicalizeOne();
    return 0;
  }

  /** So that a pattern which happens to match one file fills the folder too. */
  private boolean outputEndsInSlash() {
    return command.findOption("-o").originalStringValues().stream()
        .anyMatch(path -> path.endsWith("/") || path.endsWith(File.separator));
  }

  private int canonicalizeMany(List<Path> files) {
    for (String option : List.of("--facts", "--picture", "--hx", "--hz", "--alist")) {
      if (command.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new IllegalArgumentException(option + " goes with one input, not with several.");
      }
    }
    TableauFormat format = output.formatOfMany();
    if (format == TableauFormat.BINARY && output.folder().isEmpty()) {
      throw new IllegalArgumentException("Several binary results need a folder: give -o.");
    }
    List<FileList.Entry> entries = FileList.of(files, output.folder().orElse(null));
    String extension = format == TableauFormat.BINARY ? ".kft" : ".txt";
    // The mark keeps a result that does not name its permutation from counting as done.
    String mark = form == Form.GOTTESMAN ? " named" : "";
    String settings = "%s %s %s %s%s".formatted(form, qubits, noPhases, format, mark);
    Optional<ResultFolder> folder =
        output.folder().map(path -> new ResultFolder(path, entries, extension, settings));
    try (OpenDevices devices = new OpenDevices()) {
      Demand all =
          CommandDemands.ofFiles(entries.stream().map(FileList.Entry::file).toList())
              .drivenBy(strategy);
      ManyFiles work =
          new ManyFiles(entries, deviceOption.openEach(devices, all), this::optionsFor, streams());
      return folder.isPresent() ? work.write(folder.get(), format) : work.print(format);
    }
  }

  private void canonicalizeOne() {
    Consumer<Tableau> rows = output.checked(streams());
    Optional<Destination> facts =
        Optional.ofNullable(factsFile).map(path -> Destination.checked(path, streams()));

    CanonicalForm canonical = canonicalize();
    facts.ifPresent(destination -> destination.write(Json.of(factsOf(canonical))));
    rows.accept(
        facts.isPresent()
            ? canonical.tableau()
            : namingPermutation(canonical, output.format(), "", streams()));
  }

  /** A binary file has no comments, so there the words go to standard error, after the prefix. */
  static Tableau namingPermutation(
      CanonicalForm form, TableauFormat format, String prefix, Streams streams) {
    Optional<String> words = form.pivots().describePermutation();
    if (format == TableauFormat.BINARY) {
      words.ifPresent(text -> streams.note(prefix + text));
    }
    return words.map(form.tableau()::withComment).orElse(form.tableau());
  }

  private CanonicalForm canonicalize() {
    try (TableauDevice device = new TableauDevice(deviceOption)) {
      // The host's copy of the input is garbage after this.
      DeviceTableau tableau = device.upload(input.read(streams(), device::toRun), options());
      Pivots pivots = reduce(tableau, optionsFor(tableau.qubits()));
      return CanonicalForm.of(await(tableau.download()), pivots, options());
    }
  }

  private CanonicalOptions options() {
    return CanonicalOptions.defaults().withForm(form).withPhases(!noPhases).withStrategy(strategy);
  }

  private CanonicalOptions optionsFor(int width) {
    return qubits == null ? options() : options().withQubits(qubits.within(width));
  }

  private Pivots reduce(DeviceTableau tableau, CanonicalOptions options) {
    try (Bar bar = new Bar("Canonicalizing", streams())) {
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
