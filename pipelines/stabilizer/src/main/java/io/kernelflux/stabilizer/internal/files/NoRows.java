package io.kernelflux.stabilizer.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text file of a tableau with no rows: a comment, since an empty file would lose the width. */
public final class NoRows {
  private static final Pattern TEXT =
      Pattern.compile("\\s*+# no rows, qubits: (\\d{1,9})\\s*+", Pattern.CASE_INSENSITIVE);

  private NoRows() {}

  public static void write(int qubits, OutputStream out) throws IOException {
    out.write(("# no rows, qubits: " + qubits + "\n").getBytes(UTF_8));
  }

  /** Gives nothing unless the comment is the whole text. */
  static OptionalInt qubitsIn(byte[] text) {
    Matcher comment = TEXT.matcher(new String(text, UTF_8));
    return comment.matches()
        ? OptionalInt.of(Integer.parseInt(comment.group(1)))
        : OptionalInt.empty();
  }
}
