package io.kernelflux.files.internal;

/**
 * What is being read.
 *
 * @param name what errors call it
 * @param maxBytes the most that the caller allows for the content, and for what is made of it
 */
public record Source(String name, long maxBytes) {
  /** A source with no limit but the heap. */
  public static Source named(String name) {
    return new Source(name, Long.MAX_VALUE);
  }

  /** The place of a problem that has no line. */
  public Place whole() {
    return new Place(this, 0, 0);
  }
}
