package io.kernelflux.tensor.internal.io;

import io.kernelflux.tensor.TensorOp;

/** What an operation file asks for: a tensor, or one of the other results. */
public sealed interface Request {
  /** How many tensors it takes, not counting a destination. */
  int operands();

  /** The request for a tensor. */
  record Apply(TensorOp op) implements Request {
    @Override
    public int operands() {
      return op.operands();
    }
  }

  /** The requests whose result is not a tensor. */
  enum Query implements Request {
    /** The inner product of two tensors, and the norm of the first. */
    INNER,
    DENSE,
    LAYOUT;

    @Override
    public int operands() {
      return this == INNER ? 2 : 1;
    }
  }
}
