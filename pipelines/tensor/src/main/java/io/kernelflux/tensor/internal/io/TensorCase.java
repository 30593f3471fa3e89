package io.kernelflux.tensor.internal.io;

import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;

/** An operation to time on random data. */
public record TensorCase(String name, TensorSpace space, ScalarType scalarType, TensorOp op) {}
