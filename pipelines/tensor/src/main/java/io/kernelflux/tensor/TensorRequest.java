package io.kernelflux.tensor;

/** What an operation file asks for: a tensor, or one of the other results. */
public sealed interface TensorRequest permits TensorOp, TensorRequest.Query {
  /** How many tensors it takes, not counting a destination. */
  int operands();

  /** The requests whose result is not a tensor. */
  enum Query implements TensorRequest {
    /** {@link Tensors#inner} of two tensors, and the norm of the first. */
    INNER,
    /** {@link SymmetricTensor#toDense}. */
    DENSE,
    /** {@link TensorSpace#subblocks}. */
    LAYOUT;

    @Override
    public int operands() {
      return this == INNER ? 2 : 1;
    }
  }
}
