package io.kernelflux.qec;

/** How a file holds shots. Both formats are Stim's, and neither states the width of a shot. */
public enum ShotFormat {
  /** Stim's {@code 01}: a line of 0 and 1 for each shot. */
  TEXT,
  /** Stim's {@code b8}: each shot in whole bytes, with its first bit lowest in the first byte. */
  B8
}
