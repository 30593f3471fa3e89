package io.kernelflux.tensor.internal.io;

import java.nio.file.Path;
import java.util.Locale;

/** The kinds of result. Each can be JSON, and some have one of NumPy's forms too. */
public enum Output {
  TENSOR("a tensor", ".npz"),
  DENSE("a dense array", ".npy"),
  FACTORS("several factors", ""),
  LAYOUT("a layout", ""),
  INNER("an inner product", "");

  private final String what;
  private final String numPyExtension;

  Output(String what, String numPyExtension) {
    this.what = what;
    this.numPyExtension = numPyExtension;
  }

  /** Whether the file's name promises one of NumPy's forms. */
  public static boolean isForNumPy(Path file) {
    return hasExtension(file, ".npy") || hasExtension(file, ".npz");
  }

  /** Refuses a name that promises a form which this result does not have. */
  public void requireSuits(Path file) {
    boolean onlyJson = numPyExtension.isEmpty();
    if (isForNumPy(file) && (onlyJson || !hasExtension(file, numPyExtension))) {
      throw new IllegalArgumentException(
          "Cannot write %s to %s. End the name in %s."
              .formatted(what, file, onlyJson ? ".json" : numPyExtension + " or .json"));
    }
  }

  private static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
