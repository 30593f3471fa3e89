package io.kernelflux.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** For code that runs in every job, where a stream's set-up would cost more than its work. */
public final class Lists {
  private Lists() {}

  /** A new list, which the caller owns. */
  public static <A, B> List<B> map(List<A> from, Function<? super A, ? extends B> function) {
    List<B> mapped = new ArrayList<>(from.size());
    for (int i = 0; i < from.size(); i++) {
      mapped.add(function.apply(from.get(i)));
    }
    return mapped;
  }
}
