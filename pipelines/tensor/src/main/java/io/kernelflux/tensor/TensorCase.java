package io.kernelflux.tensor;

/** An operation to time on random data, from {@link TensorFiles#readCases}. */
public record TensorCase(String name, TensorSpace space, ScalarType scalarType, TensorOp op) {}
