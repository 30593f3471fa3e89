package io.kernelflux.dec;

/** An expression that cannot be read, or whose types do not fit. The message shows where. */
public final class ExpressionException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;
  private static final int SHOWN_EACH_SIDE = 40;

  private final String reason;
  private final int position;

  public ExpressionException(String reason, String text, int position) {
    super("At position " + position + " of the expression: " + reason + excerpt(text, position));
    this.reason = reason;
    this.position = position;
  }

  /** The same fault, where the expression begins at some offset in a longer text. */
  ExpressionException within(String text, int offset) {
    return new ExpressionException(reason, text, offset + position);
  }

  /** The index in the expression's text of the character at fault, from 0. */
  public int position() {
    return position;
  }

  private static String excerpt(String text, int position) {
    int from = Math.max(0, position - SHOWN_EACH_SIDE);
    int to = Math.min(text.length(), position + SHOWN_EACH_SIDE);
    String before = from > 0 ? "\n  ..." : "\n  ";
    return before
        + text.substring(from, to).replaceAll("\\p{Cc}", " ")
        + (to < text.length() ? "...\n" : "\n")
        + " ".repeat(before.length() - 1 + position - from)
        + "^";
  }
}
