package io.kernelflux.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.Device;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.TensorFiles;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import org.apache.spark.sql.Row;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A tensor operation, which travels as its JSON.
 *
 * @param inputs the operands, and then the destination if there is one
 */
record TensorApplication(String operation, List<InputColumn> inputs)
    implements RowOperation<List<SymmetricTensor>, SymmetricTensor> {

  /** About 1 GiB of JSON, if they are complex. */
  private static final int MAX_ELEMENTS = 20_000_000;

  static TensorOp parse(String operation) {
    InputStream json = new ByteArrayInputStream(operation.getBytes(UTF_8));
    return TensorFiles.readOperation(json, "operation").blockOptional().orElseThrow();
  }

  @Override
  public List<SymmetricTensor> read(Row row) {
    return inputs.stream()
        .map(input -> TensorFiles.read(input.content(row), input.name()))
        .map(tensor -> tensor.blockOptional().orElseThrow())
        .toList();
  }

  @Override
  public long bytes(List<SymmetricTensor> tensors) {
    return tensors.stream().mapToLong(tensor -> 2L * Double.BYTES * tensor.space().size()).sum();
  }

  @Override
  public Flux<Mono<SymmetricTensor>> compute(Device device, List<List<SymmetricTensor>> rows) {
    Tensors tensors = Tensors.on(device);
    TensorOp op = parse(operation);
    return Flux.fromIterable(rows).map(row -> apply(tensors, op, row));
  }

  @Override
  public List<Object> cells(SymmetricTensor result) {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    TensorFiles.write(result, json).block();
    return List.of(json.toString(UTF_8));
  }

  private static Mono<SymmetricTensor> apply(
      Tensors tensors, TensorOp op, List<SymmetricTensor> row) {
    SymmetricTensor[] operands = row.subList(0, op.operands()).toArray(SymmetricTensor[]::new);
    if (row.size() > operands.length) {
      return tensors.applyTo(row.get(operands.length), op, operands);
    }
    return tensors
        .prepare(op, row.stream().map(SymmetricTensor::space).toArray(TensorSpace[]::new))
        .doOnNext(TensorApplication::requireFitsACell)
        .then(tensors.apply(op, operands));
  }

  private static void requireFitsACell(TensorSpace result) {
    if (result.size() > MAX_ELEMENTS) {
      throw new IllegalArgumentException(
          "A result may have %s elements, not %s.".formatted(MAX_ELEMENTS, result.size()));
    }
  }
}
