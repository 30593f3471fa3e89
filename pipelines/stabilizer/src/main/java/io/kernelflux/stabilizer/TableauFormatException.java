package io.kernelflux.stabilizer;

/**
 * Signals text that cannot be read as a tableau. The message begins with the place, as a compiler's
 * does: {@code codes/x.txt:3:7: unknown letter 'Q'. ...}
 */
public final class TableauFormatException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String source;
  private final long line;
  private final long column;

  /** Reports a problem at a line and column, both counted from 1. */
  public TableauFormatException(String source, long line, long column, String problem) {
    super(source + ":" + line + ":" + column + ": " + problem);
    this.source = source;
    this.line = line;
    this.column = column;
  }

  /** Returns the path of the file, or the name given to the stream. */
  public String source() {
    return source;
  }

  /** Returns the line, counted from 1. */
  public long line() {
    return line;
  }

  /** Returns the column, counted in characters from 1. */
  public long column() {
    return column;
  }
}
