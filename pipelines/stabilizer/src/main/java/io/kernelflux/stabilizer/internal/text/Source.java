package io.kernelflux.stabilizer.internal.text;

/**
 * What is being read.
 *
 * @param name what errors call it
 * @param maxBytes the most that the caller allows for the content, and for the tableau
 */
public record Source(String name, long maxBytes) {
  /** A source with no limit but the tableau's own and the heap. */
  public static Source named(String name) {
    return new Source(name, Long.MAX_VALUE);
  }

  /** The place of a problem that has no line. */
  public Place whole() {
    return new Place(this, 0, 0);
  }
}
