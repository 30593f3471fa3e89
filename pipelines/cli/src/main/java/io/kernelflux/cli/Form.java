package io.kernelflux.cli;

/** The canonical forms that {@code --form} takes. */
enum Form {
  STANDARD
}
