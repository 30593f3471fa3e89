package io.kernelflux.tensor.internal.io;

import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.internal.Numbers;

/** What a tensor's file holds. The numbers are as many as the spaces need. */
public record Contents(TensorSpace space, Numbers numbers) {}
