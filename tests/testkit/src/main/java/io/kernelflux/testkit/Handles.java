package io.kernelflux.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The driver's account of what it has handed out. Thread-safe. */
final class Handles {
  private final Set<Handle> outstanding = ConcurrentHashMap.newKeySet();
  private final Queue<String> misuses = new ConcurrentLinkedQueue<>();

  Handle issue(String name) {
    Handle handle = new Handle(name);
    outstanding.add(handle);
    return handle;
  }

  void assertAllReturned() {
    List<String> problems = new ArrayList<>(misuses);
    outstanding.forEach(handle -> problems.add(handle.name + " was never released"));
    if (!problems.isEmpty()) {
      throw new AssertionError("The driver was misused: " + String.join("; ", problems) + ".");
    }
  }

  /** Misuse is noted rather than thrown, since the caller might swallow an exception. */
  final class Handle {
    private final String name;

    private Handle(String name) {
      this.name = name;
    }

    void use() {
      if (!outstanding.contains(this)) {
        misuses.add(name + " was used after its release");
      }
    }

    void release() {
      if (!outstanding.remove(this)) {
        misuses.add(name + " was released twice");
      }
    }
  }
}
