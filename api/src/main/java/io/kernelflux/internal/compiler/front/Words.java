package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.tree.Type;
import java.util.Map;
import java.util.Set;

/** The words that a kernel cannot use as names. */
final class Words {
  private static final Set<String> RESERVED =
      Set.of(
          ("KERNEL FUNCTION IN OUT INOUT ARRAY SHARED BARRIER STOP if else for while do switch case"
                  + " default break continue return const true false")
              .split(" "));

  /** What C and Java programmers type, and what to write in its place. */
  private static final Map<String, String> FOREIGN =
      Map.of(
          "unsigned", "Integers are signed and wrap, as in Java; see >>> and unsigned(x).",
          "char", "Use byte or short.",
          "bool", "Use boolean.",
          "struct", "Pass the parts one by one.",
          "goto", "Use break or continue, with a label.",
          "new", "Use ARRAY(T, name, N).",
          "static", "Begin a helper with FUNCTION, and a constant with const.",
          "final", "Use const.");

  private Words() {}

  static boolean isReserved(String word) {
    return RESERVED.contains(word) || Type.named(word) != null;
  }

  /** Call it for a word that means nothing where it stands. */
  static void refuseIfForeign(Token word) {
    String advice = FOREIGN.get(word.text());
    if (advice != null) {
      throw word.error("the kernel language has no %s. %s".formatted(word, advice));
    }
  }
}
