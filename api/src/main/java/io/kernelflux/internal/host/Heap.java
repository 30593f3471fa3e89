package io.kernelflux.internal.host;

import java.util.Locale;

/** Tells whether the Java heap has room, so that a size can be refused before it is allocated. */
public final class Heap {
  /** The longest array that every JVM allows. */
  public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private Heap() {}

  /** Whether that many bytes fit, with a quarter more for working memory and other threads. */
  public static boolean hasRoomFor(long bytes) {
    if (bytes >= Runtime.getRuntime().maxMemory()) {
      return false;
    }
    long needed = bytes + bytes / 4;
    if (needed > free()) {
      System.gc(); // Garbage counts as used until it is collected.
    }
    return needed <= free();
  }

  /** The end of a refusal: "4,096 MiB, and the heap of 256 MiB has no room for that. Give...". */
  public static String lackOfRoomFor(long bytes) {
    long heap = Runtime.getRuntime().maxMemory();
    return String.format(
        Locale.ROOT,
        "%,d MiB, and the heap of %,d MiB has no room for that. Give Java more, such as -Xmx%dg.",
        bytes >> 20,
        heap >> 20,
        (Math.max(bytes, heap) >> 29) + 1);
  }

  private static long free() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
  }
}
