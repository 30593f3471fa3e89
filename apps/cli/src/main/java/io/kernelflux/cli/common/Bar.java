package io.kernelflux.cli.common;

import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar that appears only on a terminal, once the work has proved long, and leaves no
 * trace when it is closed. Thread-safe.
 */
public final class Bar implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMillis(400);
  private static final int STEPS = 100;
  private static final int REDRAW_MILLIS = 100;

  private final String task;
  private final boolean onTerminal;
  private final Duration patience;
  private final long start = System.nanoTime();
  private final TerminalLine line;
  private @Nullable ProgressBar shown;
  private boolean closed;

  public Bar(String task, Streams streams) {
    this(task, streams, PATIENCE);
  }

  public Bar(String task, Streams streams, Duration patience) {
    this.task = task;
    this.onTerminal = streams.columns() > 0;
    this.line = new TerminalLine(streams);
    this.patience = patience;
  }

  /** Does nothing if the total is unknown, as it is for a pipe. */
  public void update(long done, long total) {
    if (total > 0) {
      update((double) done / total);
    }
  }

  public void update(double fraction) {
    update(fraction, "");
  }

  /** Also shows a few words after the bar. */
  public synchronized void update(double fraction, String state) {
    if (closed || !onTerminal) {
      return;
    }
    if (shown == null && elapsed().compareTo(patience) >= 0) {
      shown = show();
    }
    if (shown != null) {
      shown.stepTo((long) (STEPS * Math.min(fraction, 1))).setExtraMessage(state);
    }
  }

  /** Clears the line for a message. The bar returns below it. */
  public synchronized void pause(Runnable message) {
    if (shown == null) {
      message.run();
    } else {
      line.makeRoomFor(message);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (shown != null) {
      shown.close();
      line.close();
    }
  }

  private ProgressBar show() {
    return new ProgressBarBuilder()
        .setTaskName(task)
        .setInitialMax(STEPS)
        .startsFrom(0, elapsed())
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(REDRAW_MILLIS)
        .continuousUpdate()
        .setConsumer(line)
        .build();
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
