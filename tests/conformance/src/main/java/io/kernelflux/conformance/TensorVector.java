package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.TensorFiles;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An operation on tensors, with the result that TensorKit.jl gave for it. */
record TensorVector(String name) {
  static List<TensorVector> all() {
    return new String(bytes("cases.txt").orElseThrow(), UTF_8)
        .lines()
        .map(TensorVector::new)
        .toList();
  }

  TensorRequest request() {
    return await(TensorFiles.readRequest(open("op.json").orElseThrow(), name));
  }

  TensorOp operation() {
    return await(TensorFiles.readOperation(open("op.json").orElseThrow(), name));
  }

  List<SymmetricTensor> operands() {
    return Stream.of("src.json", "src2.json").flatMap(file -> tensor(file).stream()).toList();
  }

  Optional<SymmetricTensor> tensor(String file) {
    return open(file).map(in -> await(TensorFiles.read(in, name + "/" + file)));
  }

  JsonNode expected() throws IOException {
    return new ObjectMapper().readTree(open("expected.json").orElseThrow());
  }

  private Optional<InputStream> open(String file) {
    return bytes(name + "/" + file).map(ByteArrayInputStream::new);
  }

  private static Optional<byte[]> bytes(String file) {
    try (InputStream in = TensorVector.class.getResourceAsStream("tensor-vectors/" + file)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
