package io.kernelflux.tensor;

/** An operation to time on random data. */
public record TensorCase(String name, TensorSpace space, ScalarType scalarType, TensorOp op) {}
