package io.kernelflux.internal.kernel;

/**
 * A public, immutable value whose definition only the library reads, through {@link Definitions}.
 */
public abstract class Defined<D> {
  protected final D definition;

  protected Defined(D definition) {
    this.definition = definition;
  }

  @Override
  public final String toString() {
    return definition.toString();
  }
}
