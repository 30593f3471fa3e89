package io.kernelflux.dec.internal.syntax;

/**
 * One entry of an expression in postfix order.
 *
 * @param kind what it is
 * @param text its digits, name or symbol
 * @param arity how many of the values before it are its operands
 * @param position where it begins in the expression's text
 */
public record Term(Kind kind, String text, int arity, int position) {
  /** An operator with one operand is the minus sign. */
  public enum Kind {
    NUMBER,
    FIELD,
    OPERATOR,
    FUNCTION
  }
}
