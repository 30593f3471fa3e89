package io.kernelflux.cli.common;

import java.io.PrintStream;
import me.tongfei.progressbar.ProgressBarConsumer;

/**
 * The line of standard error that a {@link Bar} draws on. The library's own consumer would open a
 * JLine terminal, which is slow to start and warns when standard output is redirected.
 */
final class TerminalLine implements ProgressBarConsumer {
  private static final int MAX_WIDTH = 100;

  /** The terminal echoes Ctrl-C after the bar, where it must not wrap and must be wiped too. */
  private static final int ECHO_WIDTH = "^C".length();

  private final PrintStream terminal;
  private final int width;
  private boolean closed;

  TerminalLine(Streams streams) {
    terminal = streams.err();
    // Some terminals wrap as soon as their last column is written.
    width = Math.max(0, Math.min(streams.columns() - ECHO_WIDTH - 1, MAX_WIDTH));
  }

  @Override
  public int getMaxRenderedLength() {
    return width;
  }

  @Override
  public synchronized void accept(String bar) {
    draw(bar.substring(0, Math.min(bar.length(), width)));
  }

  @Override
  public synchronized void close() {
    wipe();
    closed = true;
  }

  /** Wipes the bar, and keeps it away until the message has been printed. */
  synchronized void makeRoomFor(Runnable message) {
    wipe();
    message.run();
  }

  private void wipe() {
    draw(" ".repeat(width + ECHO_WIDTH) + "\r");
  }

  private void draw(String text) {
    if (!closed) {
      terminal.print("\r" + text);
      terminal.flush();
    }
  }
}
