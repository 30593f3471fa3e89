package io.kernelflux;

/**
 * Signals a file or text that cannot be read as what was asked for. The message begins with the
 * place, as a compiler's does: {@code codes/x.txt:3:7: unknown letter 'Q'. ...}
 */
public final class FileFormatException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String source;
  private final long line;
  private final long column;

  /** Reports a problem that has no line, such as damage to a binary file. */
  public FileFormatException(String source, String problem) {
    this(source, 0, 0, problem);
  }

  /** Reports a problem at a line and column, each counted from 1, or 0 if it has none. */
  public FileFormatException(String source, long line, long column, String problem) {
    super(source + suffix(line) + suffix(column) + ": " + problem);
    this.source = source;
    this.line = line;
    this.column = column;
  }

  /** Returns the path of the file, or the name given to the stream. */
  public String source() {
    return source;
  }

  /** Returns the line, counted from 1, or 0 if the problem has none. */
  public long line() {
    return line;
  }

  /** Returns the column, counted in characters from 1, or 0 if the problem has none. */
  public long column() {
    return column;
  }

  private static String suffix(long position) {
    return position > 0 ? ":" + position : "";
  }
}
