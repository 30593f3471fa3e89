package io.kernelflux;

/** Follows the reading or writing of a file, on the working thread, after each buffer. */
@FunctionalInterface
public interface ByteProgress {
  /** Ignores every report. */
  ByteProgress NONE = (bytes, totalBytes) -> {};

  /**
   * Reports the bytes read or written so far.
   *
   * @param totalBytes what {@code bytes} will reach, or -1 if that is unknown, as for a pipe
   */
  void update(long bytes, long totalBytes);
}
