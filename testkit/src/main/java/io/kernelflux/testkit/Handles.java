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
    Handle handle = new Handle(name, false);
    outstanding.add(handle);
    return handle;
  }

  /** A handle that another library owns: it may be used, and must never be released. */
  Handle borrow(String name) {
    return new Handle(name, true);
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
    private final boolean foreign;

    private Handle(String name, boolean foreign) {
      this.name = name;
      this.foreign = foreign;
    }

    void use() {
      if (!foreign && !outstanding.contains(this)) {
        misuses.add(name + " was used after its release");
      }
    }

    void release() {
      if (!outstanding.remove(this)) {
        misuses.add(name + (foreign ? " was released by its borrower" : " was released twice"));
      }
    }
  }
}
