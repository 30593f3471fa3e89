package io.kernelflux.stabilizer;

/** One instruction of a {@link Circuit}: a gate with its targets, or a repeated block. */
public sealed interface Instruction permits Operation, Repeat {
  /** Returns the text in brackets after its name, or "". A tag changes no result. */
  String tag();
}
