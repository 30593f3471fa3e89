package io.kernelflux.examples.service;

import static io.kernelflux.examples.service.Answers.bytes;
import static io.kernelflux.examples.service.Answers.detail;
import static io.kernelflux.examples.service.Answers.rows;
import static io.kernelflux.examples.service.RunningService.LIMITS;
import static io.kernelflux.examples.service.RunningService.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceOptions;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFormat;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;

class DisconnectTest {
  /** Takes more iterations than the device is given at once. */
  private static final byte[] LONG_JOB = bytes(Tableau.random(2000, 1), TableauFormat.BINARY);

  @OnBothEndpoints
  void aDisconnectStopsTheLoopAndFreesItsMemory(String path) throws IOException {
    try (RunningService service = new RunningService()) {
      service.kit.holdLaunches();
      try (Socket unused = service.begin(path, LONG_JOB, LONG_JOB.length)) {
        service.kit.heldLaunch().block(PATIENCE);
        assertThat(service.status().get("memoryUsed").asLong()).isPositive();
      }
      service.awaitRequests(0);
      service.kit.release();
      service.await("memoryUsed", 0);
      long whenCancelled = service.kit.launches();

      assertThat(rows(service.post(path, LONG_JOB))).hasSize(2000);
      long whenFinished = service.kit.launches() - whenCancelled;
      assertThat(whenCancelled).isLessThan(whenFinished / 2);
    }
  }

  @OnBothEndpoints
  void aDisconnectDuringTheUploadGivesUpItsPlace(String path) throws IOException {
    try (RunningService service = new RunningService()) {
      // What arrives is a tableau in itself, which must not be taken for the whole.
      try (Socket unused = service.begin(path, "XX\nZZ\n".getBytes(UTF_8), 3)) {
        service.awaitRequests(1);
      }
      service.awaitRequests(0);

      assertThat(service.kit.device().memory().peak()).isZero();
    }
  }

  @OnBothEndpoints
  void aClientThatReadsNothingKeepsNoDeviceMemory(String path) throws IOException {
    // Its answer of 24 MB is far more than a socket buffers.
    byte[] body = "X999\n".repeat(24_000).getBytes(UTF_8);
    Limits roomy = new Limits(16 << 20, 1, PATIENCE);
    try (RunningService service = new RunningService(roomy, DeviceOptions.defaults());
        Socket client = service.begin(path, body, body.length)) {
      assertThat(new String(client.getInputStream().readNBytes(12), UTF_8)).endsWith(" 200");

      service.await("memoryUsed", 0);
      assertThat(service.status().get("requests").asInt()).isOne();
    }
  }

  @OnBothEndpoints
  void theTimeLimitEndsARequest(String path) {
    Limits hasty = new Limits(LIMITS.bytes(), 1, Duration.ofMillis(100));
    try (RunningService service = new RunningService(hasty, DeviceOptions.defaults())) {
      service.kit.holdLaunches();

      assertThat(detail(service.post(path, "XX ZZ"), 503)).contains("time limit");
    }
  }
}
