package io.kernelflux.stabilizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;

class TableauFilesTest {
  private static final String BELL_TEXT = "+XX\n-ZZ\n";
  private static final Tableau BELL = Tableau.parse(BELL_TEXT);
  private static final Tableau LARGE = Tableau.random(1000, 1);

  @TempDir Path folder;

  @Test
  void doesNothingUntilSubscribed() {
    Path file = folder.resolve("bell.txt");
    Mono<Tableau> read = TableauFiles.read(file);
    Mono<Void> write = TableauFiles.write(BELL, file);
    assertThat(file).doesNotExist();

    StepVerifier.create(write.then(read)).expectNext(BELL).verifyComplete();
    assertThat(file).hasBinaryContent(BELL_TEXT.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void followsAByteOrderMarkEvenInsideGzip(String encoding) throws IOException {
    byte[] text = "\uFEFF+XX\r\n\u2212ZZ\r\n".getBytes(Charset.forName(encoding));
    StepVerifier.create(read(text)).expectNext(BELL).verifyComplete();
    StepVerifier.create(read(gzip(text))).expectNext(BELL).verifyComplete();
  }

  @Test
  void compressesAFileNamedGz() throws IOException {
    Path file = folder.resolve("bell.txt.gz");
    StepVerifier.create(TableauFiles.write(BELL, file)).verifyComplete();
    try (InputStream text = new GZIPInputStream(Files.newInputStream(file))) {
      assertThat(text).hasContent(BELL_TEXT);
    }
  }

  @Test
  void readsEveryMemberOfConcatenatedGzip() throws IOException {
    InputStream members =
        new SequenceInputStream(
            new ByteArrayInputStream(gzip("XX\n".getBytes(UTF_8))),
            new ByteArrayInputStream(gzip("-ZZ\n".getBytes(UTF_8))));
    StepVerifier.create(TableauFiles.read(members, "in")).expectNext(BELL).verifyComplete();
  }

  @Test
  void refusesGzipCutShortAnywhere() throws IOException {
    byte[] whole = gzip(BELL_TEXT.getBytes(UTF_8));
    for (int length = 2; length < whole.length; length++) {
      assertFails(read(Arrays.copyOf(whole, length)), FileFormatException.class, "cut short");
    }
  }

  @Test
  void blamesCorruptGzipRatherThanTheTextItGives() throws IOException {
    byte[] damaged = gzip(("XQ\n" + BELL_TEXT.repeat(20_000)).getBytes(UTF_8));
    damaged[damaged.length - 8] ^= 1;
    assertFails(read(damaged), FileFormatException.class, "gzip data is corrupt");
  }

  @Test
  void namesTheFileInEveryError() throws IOException {
    Path bad = Files.writeString(folder.resolve("bad.txt"), "XX\nZQ");
    Path absent = folder.resolve("absent");
    assertFails(TableauFiles.read(bad), FileFormatException.class, bad + ":2:2: unknown letter");
    assertFails(TableauFiles.read(absent), UncheckedIOException.class, absent + ": no such file");
    assertFails(TableauFiles.read(folder), UncheckedIOException.class, folder + ": it is a folder");
    assertFails(
        TableauFiles.write(BELL, absent.resolve("out.txt")),
        UncheckedIOException.class,
        "out.txt: there is no folder " + absent);
  }

  @Test
  void aCircuitIsHandedOverOrElseRefused() throws IOException {
    Path file = Files.write(folder.resolve("bell"), gzip("\uFEFFH 0\r\nCX 0 1".getBytes(UTF_8)));
    List<Circuit> handed = new ArrayList<>();

    StepVerifier.create(
            TableauFiles.readOrRun(
                file,
                ByteProgress.NONE,
                circuit -> Mono.just(BELL).doOnNext(state -> handed.add(circuit))))
        .expectNext(BELL)
        .verifyComplete();

    assertThat(handed).containsExactly(Circuit.parse("H 0\nCX 0 1"));
    assertFails(TableauFiles.read(file), FileFormatException.class, "this is a circuit");
  }

  @Test
  void aTableauOfNoRowsCanBeWrittenAndDrawn() {
    Tableau none = new Tableau(BELL.packed().first(0));

    assertThat(Texts.written(none, TableauFormat.PAULI)).isEmpty();
    assertThat(Texts.written(none, TableauFormat.CHECK_MATRIX)).isEmpty();
    assertThat(Texts.written(none, TableauFormat.BINARY)).hasSize(28);
    StepVerifier.create(Picture.of(none).write(new ByteArrayOutputStream())).verifyComplete();
  }

  @ParameterizedTest
  @EnumSource
  void aFileOfNoRowsReadsBackWithItsWidth(TableauFormat format, @TempDir Path place) {
    Tableau none = BELL.firstRows(0);
    Path file = place.resolve("none.gz");

    StepVerifier.create(TableauFiles.write(none, file, format).then(TableauFiles.read(file)))
        .expectNext(none)
        .verifyComplete();
  }

  @Test
  void theCommentForNoRowsCountsOnlyOnItsOwn() {
    String comment = "# no rows, qubits: 70\r\n";

    assertThat(Texts.read(comment.getBytes(UTF_8))).isEqualTo(Tableau.parse("X69").firstRows(0));
    assertThat(Texts.read((comment + "XZ").getBytes(UTF_8))).isEqualTo(Tableau.parse("XZ"));
  }

  @Test
  void aLimitBoundsWhatAFewBytesCanClaim() throws IOException {
    List<byte[]> claims =
        List.of(
            "X0 Z9999".getBytes(UTF_8),
            "%%MatrixMarket matrix coordinate pattern\n9 9000 0".getBytes(UTF_8),
            "9000 9\n".getBytes(UTF_8),
            "11\n".repeat(100).getBytes(UTF_8),
            BinaryFileTest.withHeader(1, 9, 9000),
            gzip(("#".repeat(2000) + "\nX").getBytes(UTF_8)));

    for (byte[] claim : claims) {
      assertFails(
          TableauFiles.read(new ByteArrayInputStream(claim), "in", 1000),
          FileFormatException.class,
          "but the limit is 1,000.");
    }
    StepVerifier.create(TableauFiles.read(Texts.stream(BELL_TEXT), "in", 40))
        .expectNext(BELL)
        .verifyComplete();
  }

  @Test
  void flushesButClosesNoStreamOfTheCaller() throws IOException {
    AtomicInteger closes = new AtomicInteger();
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void close() {
            closes.incrementAndGet();
          }
        };
    InputStream in =
        new ByteArrayInputStream(gzip(BELL_TEXT.getBytes(UTF_8))) {
          @Override
          public void close() {
            closes.incrementAndGet();
          }
        };
    StepVerifier.create(
            TableauFiles.read(in, "in")
                .flatMap(tableau -> TableauFiles.write(tableau, new BufferedOutputStream(out))))
        .verifyComplete();
    assertThat(out.toString(UTF_8)).isEqualTo(BELL_TEXT);
    assertThat(closes).hasValue(0);
  }

  @Test
  void noticesAFailureThatAPrintStreamSwallows() {
    PrintStream closed = new PrintStream(new ByteArrayOutputStream(), false, UTF_8);
    closed.close();
    assertFails(TableauFiles.write(BELL, closed), UncheckedIOException.class, "closed or full");
  }

  @Test
  void reportsProgressUpToTheSizeOfTheFile() {
    Path file = folder.resolve("large.txt");
    List<Double> written = new ArrayList<>();
    List<Double> read = new ArrayList<>();
    StepVerifier.create(
            TableauFiles.write(
                    LARGE,
                    file,
                    TableauFormat.PAULI,
                    (bytes, total) -> written.add((double) bytes / total))
                .then(TableauFiles.read(file, (bytes, total) -> read.add((double) bytes / total))))
        .expectNext(LARGE)
        .verifyComplete();
    assertThat(written).hasSizeGreaterThan(10).isSorted().endsWith(1.0);
    assertThat(read).hasSizeGreaterThan(10).isSorted().endsWith(1.0);
  }

  @Test
  void aCancelledWriteStopsAndLeavesTheOldFile() throws Exception {
    Path file = Files.writeString(folder.resolve("out.txt"), "old");
    assertThat(
            reportsWhenCancelledAtTheFirst(
                progress -> TableauFiles.write(LARGE, file, TableauFormat.PAULI, progress)))
        .isOne();
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out.txt");
  }

  @Test
  void aCancelledReadStops() throws Exception {
    Path file = folder.resolve("large.txt");
    TableauFiles.write(LARGE, file).block();
    assertThat(reportsWhenCancelledAtTheFirst(progress -> TableauFiles.read(file, progress)))
        .isOne();
  }

  /** Returns how often the work reported progress, once its thread has let go of it. */
  private static int reportsWhenCancelledAtTheFirst(Function<ByteProgress, Mono<?>> work)
      throws InterruptedException {
    AtomicInteger reports = new AtomicInteger();
    CountDownLatch finished = new CountDownLatch(1);
    BaseSubscriber<Object> subscriber = new BaseSubscriber<>() {};
    Thread testThread = Thread.currentThread();
    Schedulers.onScheduleHook(
        "finished",
        task ->
            Thread.currentThread() != testThread
                ? task
                : () -> {
                  task.run();
                  finished.countDown();
                });
    try {
      work.apply(
              (bytes, total) -> {
                reports.incrementAndGet();
                subscriber.cancel();
              })
          .subscribe(subscriber);
    } finally {
      Schedulers.resetOnScheduleHook("finished");
    }
    finished.await();
    return reports.get();
  }

  private static Mono<Tableau> read(byte[] bytes) {
    return TableauFiles.read(new ByteArrayInputStream(bytes), "in");
  }

  private static byte[] gzip(byte[] text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text);
    }
    return bytes.toByteArray();
  }

  private static void assertFails(Mono<?> work, Class<? extends Exception> type, String message) {
    StepVerifier.create(work)
        .verifyErrorSatisfies(e -> assertThat(e).isInstanceOf(type).hasMessageContaining(message));
  }
}
