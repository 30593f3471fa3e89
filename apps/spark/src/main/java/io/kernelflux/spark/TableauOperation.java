package io.kernelflux.spark;

import io.kernelflux.Device;
import io.kernelflux.FileFormatException;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Row;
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

  /** Emits the cells for one tableau. */
  interface Question extends Function<DeviceTableau, Mono<List<Object>>>, Serializable {}

  /** Puts each tableau on the device, and asks the same of it. */
  record Asking(InputColumn column, Question question) implements TableauOperation<List<Object>> {
    @Override
    public Flux<Mono<List<Object>>> compute(Device device, List<Tableau> tableaux) {
      return Flux.fromIterable(tableaux).map(one -> Stabilizers.on(device).using(one, question));
    }

    @Override
    public List<Object> cells(List<Object> answer) {
      return answer;
    }
  }
}
