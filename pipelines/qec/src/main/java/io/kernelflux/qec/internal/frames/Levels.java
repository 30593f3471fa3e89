package io.kernelflux.qec.internal.frames;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Sorts operations on rows into levels, within which none touches a row that another writes, and
 * encodes them for {@code carry-frames.kernel}. Each goes to the earliest level that it can, so a
 * circuit with one gate to a line runs as wide as one that is written in layers.
 */
final class Levels {
  private static final Comparator<Task> ORDER =
      Comparator.comparingInt(Task::level).thenComparing(Task::kind).thenComparingInt(Task::group);

  /** In the order in which a level lists them. */
  private enum Kind {
    ADD,
    SUM,
    RANDOMIZE,
    STRIKE
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Task(int level, Kind kind, int head, int[] rows) {
    /** Strikes of one channel stand together, so that they can share their draws. */
    int group() {
      return kind == Kind.STRIKE ? head : 0;
    }
  }

  private final List<Task> pending = new ArrayList<>();
  private final Map<Channel, Integer> offsets = new HashMap<>();
  private final Map<Integer, Channel> channels = new LinkedHashMap<>();
  private final IntStream.Builder tasks = IntStream.builder();
  private final IntStream.Builder lists = IntStream.builder();
  private int tasksEnd;
  private int listsEnd;
  private int channelsEnd;

  /** For each row, the first level at which it may be read, and the first to write it. */
  private final int[] readable;

  private final int[] writable;
  private int firstOpenLevel;

  Levels(int rows) {
    readable = new int[rows];
    writable = new int[rows];
  }

  /** {@code to ^= from}, where neither is in the ring of measurements. */
  void add(int to, int from) {
    int[] read = {from};
    pending.add(new Task(place(read, to), Kind.ADD, to, read));
  }

  /** Sets a row to the sum of others, among which it may be. */
  void sum(int to, int... rows) {
    pending.add(new Task(place(rows, to), Kind.SUM, to, rows));
  }

  /** Makes the sum of some rows the result of this number in its pass. */
  void output(int number, int... rows) {
    pending.add(new Task(place(rows), Kind.SUM, ~number, rows));
  }

  /** Adds one row of random bits to each of these, none of which is in the ring. */
  void randomize(int... rows) {
    pending.add(new Task(place(rows, rows), Kind.RANDOMIZE, 0, rows));
  }

  void strike(Channel channel, int... rows) {
    if (channel.isSilent()) {
      return;
    }
    int offset = offsets.computeIfAbsent(channel, unseen -> channelsEnd);
    if (channels.putIfAbsent(offset, channel) == null) {
      channelsEnd += channel.tableLength();
    }
    pending.add(new Task(place(rows, rows), Kind.STRIKE, offset, rows));
  }

  /** Where the next level will begin among the {@link #tasks}. */
  int end() {
    return tasksEnd;
  }

  /** Encodes the operations given so far, and returns their cost in operations on a row. */
  double flush() {
    pending.sort(ORDER);
    double cost = 0;
    int from = 0;
    for (int next = 1; next <= pending.size(); next++) {
      Task task = pending.get(next - 1);
      cost += Math.max(task.rows.length, 1);
      cost += task.kind == Kind.STRIKE ? task.rows.length * channelOf(task).strikes() : 0;
      if (next == pending.size() || pending.get(next).level != task.level) {
        encode(merged(pending.subList(from, next)));
        firstOpenLevel = task.level + 1;
        from = next;
      }
    }
    pending.clear();
    return cost;
  }

  int[] tasks() {
    return tasks.build().toArray();
  }

  int[] lists() {
    return lists.build().toArray();
  }

  long[] channels() {
    return channels.values().stream().flatMapToLong(Channel::table).toArray();
  }

  private int place(int[] read, int... written) {
    int level = firstOpenLevel;
    for (int row : read) {
      level = Math.max(level, readable[row]);
    }
    for (int row : written) {
      level = Math.max(level, writable[row]);
    }
    for (int row : read) {
      writable[row] = Math.max(writable[row], level + 1);
    }
    for (int row : written) {
      readable[row] = level + 1;
      writable[row] = level + 1;
    }
    return level;
  }

  /** Joins the tuples that one channel strikes into tasks of the size that suits it. */
  private List<Task> merged(List<Task> level) {
    List<Task> merged = new ArrayList<>();
    int from = 0;
    while (from < level.size()) {
      Task first = level.get(from);
      int most = first.kind == Kind.STRIKE ? channelOf(first).tuplesPerTask() : 1;
      int[] rows = first.rows;
      int count = 1;
      for (; count < Math.min(most, level.size() - from); count++) {
        Task next = level.get(from + count);
        if (next.head != first.head) {
          break;
        }
        rows = Arrays.copyOf(rows, rows.length + next.rows.length);
        System.arraycopy(next.rows, 0, rows, rows.length - next.rows.length, next.rows.length);
      }
      merged.add(new Task(first.level, first.kind, first.head, rows));
      from += count;
    }
    return merged;
  }

  private void encode(List<Task> level) {
    for (Kind kind : Kind.values()) {
      tasks.add((int) level.stream().filter(task -> task.kind == kind).count());
    }
    for (Task task : level) {
      if (task.kind == Kind.ADD) {
        tasks.add(task.head).add(task.rows[0]).add(0);
      } else {
        tasks.add(task.head).add(listsEnd).add(listsEnd + task.rows.length);
        Arrays.stream(task.rows).forEach(lists);
        listsEnd += task.rows.length;
      }
    }
    tasksEnd += Kind.values().length + 3 * level.size();
  }

  private Channel channelOf(Task strike) {
    return requireNonNull(channels.get(strike.head));
  }
}
