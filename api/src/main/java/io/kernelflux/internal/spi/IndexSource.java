package io.kernelflux.internal.spi;

/** An index kernel in Java. */
public interface IndexSource {
  /** The body of a class that extends the JVM device's {@code IndexFunction}. */
  String classBody();

  /** The user's file and line, as {@code file:line}, for a line of that body. */
  String locate(int line);
}
