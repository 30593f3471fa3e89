package io.kernelflux;

/**
 * The Java twin of a group kernel, which the JVM device runs in its place. One call does the work
 * of all the lanes of one group. Calls for different groups run at once, in any order.
 */
@FunctionalInterface
public interface GroupFunction {
  void run(Group group);

  /** One group's view of a launch. Valid only during the call. */
  interface Group {
    /** The kernel's {@code GROUP}. */
    int index();

    /** The kernel's {@code GROUPS}. */
    int count();

    /** The kernel's {@code ITERATION}: counts from 0 in a loop's phases, and is 0 elsewhere. */
    int iteration();

    /** The kernel's {@code STOP}: makes this iteration the loop's last. */
    void stop();

    /** The elements of the buffer given for this parameter. Never write to an {@code IN}. */
    <A> A array(String parameter, ElementType<A> type);

    /** The value given for this scalar parameter. */
    Number scalar(String parameter);
  }
}
