package io.kernelflux.stabilizer;

import java.nio.file.Path;
import java.util.Locale;

/** The formats that {@link TableauFiles} writes. */
public enum TableauFormat {
  /** A dense row a line, as Stim prints it: {@code -iX_Z}. */
  PAULI,

  /** {@code [X|Z]} as 0 and 1, with blanks between them. It has no place for the phases. */
  CHECK_MATRIX,

  /** Two bits a letter, with a version and checksums. Files of it are named {@code .kft}. */
  BINARY;

  /** {@link #BINARY} if the name ends in {@code .kft} or {@code .kft.gz}, else {@link #PAULI}. */
  public static TableauFormat forName(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.endsWith(".kft") || name.endsWith(".kft.gz") ? BINARY : PAULI;
  }
}
