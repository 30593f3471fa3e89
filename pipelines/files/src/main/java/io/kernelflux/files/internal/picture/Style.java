package io.kernelflux.files.internal.picture;

/** What all pictures have in common. Sizes are heights of capitals, in pixels. */
public final class Style {
  public static final int INK = 0x222222;
  public static final int GRID = 0xE4E4E4;

  /** Okabe and Ito's colours, which the colour-blind can tell apart. */
  public static final int BLUE = 0x0072B2;

  public static final int VERMILION = 0xD55E00;
  public static final int GREEN = 0x009E73;
  public static final int PURPLE = 0xCC79A7;
  public static final int ORANGE = 0xE69F00;
  public static final int SKY = 0x56B4E9;

  public static final int TITLE_SIZE = 15;
  public static final int LABEL_SIZE = 12;
  public static final int TICK_SIZE = 10;
  public static final int TICK_LENGTH = 5;

  private Style() {}
}
