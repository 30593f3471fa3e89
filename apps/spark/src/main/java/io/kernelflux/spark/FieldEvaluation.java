package io.kernelflux.spark;

import io.kernelflux.Device;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One expression on one mesh, whose fields are the row's columns of the same names. */
record FieldEvaluation(
    Broadcast<TravellingMesh> mesh,
    String expression,
    Map<InputColumn, FieldType> inputs,
    DecOptions options)
    implements RowOperation<Map<String, Field>, Field> {

  @Override
  public Map<String, Field> read(Row row) {
    Map<String, Field> fields = new HashMap<>();
    inputs.forEach((column, type) -> fields.put(column.name(), field(row, column, type)));
    return fields;
  }

  @Override
  public long bytes(Map<String, Field> fields) {
    // The row keeps each value in a box as well.
    return 4L * Double.BYTES * fields.values().stream().mapToLong(Field::length).sum();
  }

  @Override
  public Flux<Mono<Field>> compute(Device device, List<Map<String, Field>> rows) {
    Dec dec = Dec.on(device, options);
    Expression parsed = Expression.parse(expression);
    Map<String, FieldType> types = new HashMap<>();
    inputs.forEach((column, type) -> types.put(column.name(), type));
    // Compiling first keeps an expression that is unfit for the mesh from being blamed on each row.
    return dec.explain(parsed, mesh.value().mesh(), types)
        .thenMany(Flux.fromIterable(rows))
        .map(fields -> dec.evaluate(parsed, fields));
  }

  @Override
  public List<Object> cells(Field result) {
    return List.of(result.values());
  }

  private Field field(Row row, InputColumn column, FieldType type) {
    Mesh shared = mesh.value().mesh();
    double[] values = column.numbers(row);
    try {
      return Field.of(shared, type, values);
    } catch (IllegalArgumentException wrongLength) {
      throw new IllegalArgumentException(
          column.name() + ": " + wrongLength.getMessage(), wrongLength);
    }
  }
}
