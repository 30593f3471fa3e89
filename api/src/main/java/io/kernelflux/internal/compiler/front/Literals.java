package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Folding;
import io.kernelflux.internal.compiler.tree.Type;
import java.math.BigInteger;
import java.util.Locale;

/** Numbers and characters as C or Java spell them. */
final class Literals {
  private Literals() {}

  static Const read(Token token) {
    if (token.text().startsWith("'")) {
      return character(token);
    }
    String text = token.text().toLowerCase(Locale.ROOT).replace("_", "");
    boolean isHex = text.startsWith("0x");
    boolean isReal =
        isHex
            ? text.contains("p")
            : text.contains(".") || text.contains("e") || text.endsWith("f") || text.endsWith("d");
    try {
      return isReal ? real(token, text) : integer(token, text);
    } catch (NumberFormatException e) {
      throw token.error(
          text.contains("u")
              ? "the kernel language has no unsigned numbers. Leave out the u."
              : token + " is no number.");
    }
  }

  /** Whether C would take it for a positive number, and Java for a negative one. */
  static boolean isUnsignedInC(Const literal) {
    return literal.type() == Type.INT && literal.asLong() < 0;
  }

  private static Const character(Token token) {
    try {
      return Const.of(token.text().translateEscapes().charAt(1));
    } catch (IllegalArgumentException e) {
      throw token.error(token + " is no character.");
    }
  }

  private static Const real(Token token, String text) {
    boolean isFloat = text.endsWith("f");
    double value = isFloat ? Float.parseFloat(text) : Double.parseDouble(text);
    Type type = isFloat ? Type.FLOAT : Type.DOUBLE;
    if (Double.isInfinite(value)) {
      throw token.error("%s is too large for a %s.".formatted(token, type));
    }
    return new Const(type, value);
  }

  private static Const integer(Token token, String text) {
    int end = text.length() - (text.endsWith("ll") ? 2 : text.endsWith("l") ? 1 : 0);
    int radix =
        text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : text.startsWith("0") ? 8 : 10;
    String digits = text.substring(radix == 16 || radix == 2 ? 2 : 0, end);
    BigInteger value = new BigInteger(digits.length() > 100 ? "" : digits, radix);
    // Java lets 2^63 stand after a minus sign, and any other radix fill the sign bit.
    boolean fits =
        radix == 10 ? value.subtract(BigInteger.ONE).bitLength() < 64 : value.bitLength() <= 64;
    if (!fits) {
      throw token.error(token + " is too large for a long.");
    }
    boolean isInt = end == text.length() && value.bitLength() <= (radix == 10 ? 31 : 32);
    return Folding.as(isInt ? Type.INT : Type.LONG, value);
  }
}
