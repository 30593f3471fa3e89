package io.kernelflux.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.Device;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Pivots;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import io.kernelflux.stabilizer.TableauFormat;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Canonical forms, with small tableaux sharing launches. */
record Canonicalization(InputColumn column, CanonicalOptions options, TableauFormat format)
    implements TableauOperation<CanonicalForm> {
  /** Half of what a Java array can hold, since Spark copies a row into one with its input. */
  private static final long MAX_CELL_BYTES = 1 << 30;

  /** Up to here, spelling letter by letter is quicker than setting up the writer of files. */
  private static final int FEW_LETTERS = 4096;

  @Override
  public Tableau read(Row row) {
    Tableau tableau = TableauOperation.super.read(row);
    long letters = tableau.rows() * (tableau.qubits() + 8L);
    long written =
        switch (format) {
          case BINARY -> letters / 4;
          case PAULI -> letters;
          case CHECK_MATRIX -> 4 * letters;
        };
    if (written > MAX_CELL_BYTES) {
      throw new IllegalArgumentException(
          "%s: a result may take 1024 MiB, but this would take %s MiB in the format %s."
              .formatted(column.name(), written >> 20, format));
    }
    return tableau;
  }

  @Override
  public Flux<Mono<CanonicalForm>> compute(Device device, List<Tableau> tableaux) {
    LoopStrategy strategy = options.strategy();
    List<LoopStrategy> supported = device.info().strategies();
    if (strategy != LoopStrategy.AUTO && !supported.contains(strategy)) {
      return Flux.error(
          new IllegalArgumentException(
              "Device \"%s\" cannot run loop strategy %s. Use AUTO, or one of %s."
                  .formatted(device.info().id(), strategy, supported)));
    }
    return Stabilizers.on(device)
        .canonicalizeAll(Flux.fromIterable(tableaux), options)
        .map(result -> Mono.fromSupplier(result::orElseThrow));
  }

  @Override
  public List<Object> cells(CanonicalForm result) {
    Pivots pivots = result.pivots();
    Object canonical = written(result.tableau());
    if (options.form() != Form.GOTTESMAN) {
      return List.of(canonical, pivots.rank());
    }
    return List.of(canonical, pivots.rank(), pivots.permutation());
  }

  private Object written(Tableau tableau) {
    if (format == TableauFormat.PAULI && (long) tableau.rows() * tableau.qubits() <= FEW_LETTERS) {
      return IntStream.range(0, tableau.rows())
          .mapToObj(row -> tableau.row(row) + "\n")
          .collect(Collectors.joining());
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TableauFiles.write(tableau, out, format).block();
    return format == TableauFormat.BINARY ? out.toByteArray() : out.toString(UTF_8);
  }
}
