package io.kernelflux.dec.internal.compile;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives temporaries their buffers. One that is no longer read passes its buffer on. */
final class Buffers {

  private Buffers() {}

  static Plan assign(Target target, List<Plan.Step> steps, List<Integer> temporaryLengths) {
    int[] lastUse = lastUses(steps, temporaryLengths.size());
    Integer[] bufferOf = new Integer[lastUse.length];
    List<Integer> lengths = new ArrayList<>();
    Map<Integer, Deque<Integer>> freeByLength = new HashMap<>();
    for (int step = 0; step < steps.size(); step++) {
      List<Runnable> releases = new ArrayList<>();
      for (int temporary : temporariesOf(steps.get(step))) {
        int length = temporaryLengths.get(temporary);
        Deque<Integer> free = freeByLength.computeIfAbsent(length, first -> new ArrayDeque<>());
        if (bufferOf[temporary] == null) {
          if (free.isEmpty()) {
            free.push(lengths.size());
            lengths.add(length);
          }
          bufferOf[temporary] = free.pop();
        }
        if (lastUse[temporary] == step) {
          releases.add(() -> free.push(bufferOf[temporary]));
        }
      }
      releases.forEach(Runnable::run);
    }
    return new Plan(target, steps, List.of(bufferOf), List.copyOf(lengths));
  }

  private static int[] lastUses(List<Plan.Step> steps, int temporaries) {
    int[] lastUse = new int[temporaries];
    for (int step = 0; step < steps.size(); step++) {
      for (int temporary : temporariesOf(steps.get(step))) {
        lastUse[temporary] = step;
      }
    }
    return lastUse;
  }

  private static int[] temporariesOf(Plan.Step step) {
    return step.arguments().stream()
        .filter(Argument.Temporary.class::isInstance)
        .mapToInt(argument -> ((Argument.Temporary) argument).number())
        .distinct()
        .toArray();
  }
}
