package io.kernelflux.stabilizer.internal.picture;

/** What the pictures have in common. Sizes are heights of capitals, in pixels. */
final class Style {
  static final int INK = 0x222222;
  static final int GRID = 0xE4E4E4;

  /** Okabe and Ito's colours, which the colour-blind can tell apart. */
  static final int BLUE = 0x0072B2;

  static final int VERMILION = 0xD55E00;
  static final int GREEN = 0x009E73;
  static final int PURPLE = 0xCC79A7;
  static final int ORANGE = 0xE69F00;
  static final int SKY = 0x56B4E9;

  static final int TITLE_SIZE = 15;
  static final int LABEL_SIZE = 12;
  static final int TICK_SIZE = 10;
  static final int TICK_LENGTH = 5;

  private Style() {}
}
