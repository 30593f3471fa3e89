package io.kernelflux.spark;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import io.kernelflux.Device;
import io.kernelflux.FileFormatException;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import io.kernelflux.stabilizer.Validity;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** An operation on a column of tableaux. */
interface TableauOperation<O> extends RowOperation<Tableau, O> {
  InputColumn column();

  /** Tries Pauli text first: for a small tableau, telling the format takes most of the time. */
  @Override
  default Tableau read(Row row) {
    if (!(column().cell(row) instanceof String text)) {
      return readAnyFormat(row);
    }
    try {
      return Tableau.parse(text);
    } catch (FileFormatException notPauliText) {
      return readAnyFormat(row);
    }
  }

  private Tableau readAnyFormat(Row row) {
    return TableauFiles.read(column().content(row), column().name()).blockOptional().orElseThrow();
  }

  @Override
  default long bytes(Tableau tableau) {
    return tableau.rows() * (tableau.qubits() / 4L + 2 * Long.BYTES);
  }

  /** Validity and rank. */
  record Check(InputColumn column) implements TableauOperation<Validity> {
    private static final StructType COLUMNS =
        new StructType()
            .add("valid", BooleanType)
            .add("verdict", StringType)
            .add("rank", IntegerType)
            .add("witness", createArrayType(IntegerType, false));

    @Override
    public StructType columns() {
      return COLUMNS;
    }

    @Override
    public Flux<Mono<Validity>> compute(Device device, List<Tableau> tableaux) {
      Stabilizers stabilizers = Stabilizers.on(device);
      return Flux.fromIterable(tableaux).map(one -> stabilizers.using(one, DeviceTableau::check));
    }

    @Override
    public List<Object> cells(Validity validity) {
      String verdict = validity.verdict().name().toLowerCase(Locale.ROOT);
      return List.of(validity.isValid(), verdict, validity.rank(), validity.rows().toArray());
    }
  }

  /** The entropy of some qubits. */
  record Entropy(InputColumn column, List<Integer> qubits) implements TableauOperation<Integer> {
    private static final StructType COLUMNS = new StructType().add("entropy", IntegerType);

    @Override
    public StructType columns() {
      return COLUMNS;
    }

    @Override
    public Flux<Mono<Integer>> compute(Device device, List<Tableau> tableaux) {
      Stabilizers stabilizers = Stabilizers.on(device);
      int[] set = qubits.stream().mapToInt(Integer::intValue).toArray();
      return Flux.fromIterable(tableaux)
          .map(one -> stabilizers.using(one, state -> state.entropy(set)));
    }

    @Override
    public List<Object> cells(Integer bits) {
      return List.of(bits);
    }
  }
}
