package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.FieldType;

/** What a part of an expression stands for. */
public sealed interface Value {
  /** A number that is known when compiling. Arithmetic applies it to every entry. */
  record Scalar(double value) implements Value {
    @Override
    public String toString() {
      return "a number";
    }
  }

  /** A number that only the device knows, such as the time or a sum: a node with one entry. */
  record Computed(Node node) implements Value {
    @Override
    public String toString() {
      return "a number";
    }
  }

  /** A form or a vector field. */
  record Form(FieldType type, Node node) implements Value {
    int degree() {
      return type.degree();
    }

    boolean isPrimalForm() {
      return type.isPrimal() && !type.isVector();
    }

    boolean isDualForm() {
      return !type.isPrimal() && !type.isVector();
    }

    @Override
    public String toString() {
      return type.toString();
    }
  }
}
