package io.kernelflux.qec.internal.model;

import java.util.Locale;

/** The instructions of a model. In lower case, these are their names in a file. */
public enum Kind {
  ERROR,
  DETECTOR,
  LOGICAL_OBSERVABLE,
  SHIFT_DETECTORS,
  REPEAT;

  private final String spelling = name().toLowerCase(Locale.ROOT);

  String spelling() {
    return spelling;
  }
}
