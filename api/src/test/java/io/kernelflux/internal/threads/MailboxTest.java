package io.kernelflux.internal.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import reactor.util.context.Context;

class MailboxTest {
  private static final int LAST = 50;

  @Test
  void signalsComeOneAtATimeInOrderAndEndWithTheLatestProgress() {
    for (int race = 0; race < 500; race++) {
      // Not thread-safe on purpose: the mailbox alone must order the writes.
      List<Integer> seen = new ArrayList<>();
      CompletableFuture<List<Integer>> ended = new CompletableFuture<>();
      Mailbox<List<Integer>> mailbox =
          new Mailbox<>(
              ended::complete, ended::completeExceptionally, Origin.of(Context.empty(), ended));
      Consumer<int[]> observer = contents -> seen.add(contents[0]);

      for (int step = 1; step <= LAST; step++) {
        mailbox.progress(observer, new int[] {step});
      }
      mailbox.succeed(() -> List.copyOf(seen));

      assertThat(ended.join()).isSorted().doesNotHaveDuplicates().endsWith(LAST);
    }
  }
}
