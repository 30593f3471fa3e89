package io.kernelflux.internal.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import reactor.test.util.RaceTestUtils;
import reactor.util.context.Context;

class MailboxTest {
  private static final int LAST = 50;

  @Test
  void signalsComeOneAtATimeInOrderAndEndWithTheLatestProgress() {
    for (int race = 0; race < 500; race++) {
      // Not thread-safe on purpose: the mailbox alone must order the writes.
      List<Integer> seen = new ArrayList<>();
      CompletableFuture<List<Integer>> ended = new CompletableFuture<>();
      Mailbox<List<Integer>> mailbox = mailboxOf(result -> {}, ended);
      Consumer<int[]> observer = contents -> seen.add(contents[0]);

      for (int step = 1; step <= LAST; step++) {
        mailbox.progress(observer, new int[] {step});
      }
      mailbox.succeed(() -> List.copyOf(seen));

      assertThat(ended.join()).isSorted().doesNotHaveDuplicates().endsWith(LAST);
    }
  }

  @Test
  void anEndThatRacesWithItsCollectionIsSignalledOnce() {
    for (int race = 0; race < 500; race++) {
      List<Integer> results = new ArrayList<>();
      CompletableFuture<Integer> ended = new CompletableFuture<>();
      Mailbox<Integer> mailbox = mailboxOf(results::add, ended);
      mailbox.hold();
      RaceTestUtils.race(() -> mailbox.succeed(() -> LAST), mailbox::collect);
      assertThat(ended.join()).isEqualTo(LAST);
      assertThat(results).containsExactly(LAST);
    }
  }

  @Test
  void anEndThatWasHeldIsComputedByItsCollector() {
    CompletableFuture<Thread> ended = new CompletableFuture<>();
    Mailbox<Thread> mailbox = mailboxOf(thread -> {}, ended);
    mailbox.hold();
    mailbox.succeed(Thread::currentThread);
    assertThat(ended).isNotDone();
    mailbox.collect();
    assertThat(ended).isCompletedWithValue(Thread.currentThread());
  }

  private static <T> Mailbox<T> mailboxOf(Consumer<T> onResult, CompletableFuture<T> ended) {
    return new Mailbox<>(
        onResult.andThen(ended::complete),
        ended::completeExceptionally,
        Origin.of(Context.empty(), ended));
  }
}
