package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.io.Output;
import java.nio.file.Path;

/** What an operation file asks for: a tensor, or one of the other results. */
public sealed interface TensorRequest {
  /** How many tensors it takes, not counting a destination. */
  int operands();

  /**
   * Refuses, before any work, a name whose extension promises a form that the result does not have.
   *
   * @throws IllegalArgumentException as writing the result would signal it
   */
  void requireSuits(Path file);

  /** The request for a tensor. */
  record Apply(TensorOp op) implements TensorRequest {
    @Override
    public int operands() {
      return op.operands();
    }

    @Override
    public void requireSuits(Path file) {
      Output.TENSOR.requireSuits(file);
    }
  }

  /** The requests whose result is not a tensor. */
  enum Query implements TensorRequest {
    /** The inner product of two tensors, and the norm of the first. */
    INNER(Output.INNER),
    DENSE(Output.DENSE),
    LAYOUT(Output.LAYOUT);

    private final Output output;

    Query(Output output) {
      this.output = output;
    }

    @Override
    public void requireSuits(Path file) {
      output.requireSuits(file);
    }

    @Override
    public int operands() {
      return this == INNER ? 2 : 1;
    }
  }
}
