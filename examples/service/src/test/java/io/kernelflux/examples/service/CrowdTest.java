package io.kernelflux.examples.service;

import static io.kernelflux.examples.service.Answers.bytes;
import static io.kernelflux.examples.service.Answers.detail;
import static io.kernelflux.examples.service.Answers.expectedRows;
import static io.kernelflux.examples.service.Answers.rows;
import static io.kernelflux.examples.service.RunningService.EVENTS;
import static io.kernelflux.examples.service.RunningService.LIMITS;
import static io.kernelflux.examples.service.RunningService.PATIENCE;
import static io.kernelflux.examples.service.RunningService.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceOptions;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFormat;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** 64 clients at once on both endpoints, of which the first third disconnect early. */
class CrowdTest {
  private static final int CLIENTS = 64;
  private static final int LEAVING = CLIENTS / 3;
  private static final int PLACES = 48;
  private static final List<Client> CROWD =
      IntStream.range(0, CLIENTS).mapToObj(Client::numbered).toList();

  private record Client(String path, byte[] body, List<String> rows) {
    static Client numbered(int number) {
      Tableau tableau = Tableau.random(100 + 3 * number, number);
      return new Client(
          number % 2 == 0 ? TEXT : EVENTS,
          bytes(tableau, TableauFormat.PAULI),
          expectedRows(tableau, CanonicalOptions.defaults()));
    }
  }

  /** Too small for all at once, so some clients leave while they wait for memory. */
  @AutoClose
  private final RunningService service =
      new RunningService(
          new Limits(LIMITS.bytes(), PLACES, PATIENCE),
          DeviceOptions.defaults().withMemoryLimit(4 << 20));

  private final List<Client> staying = CROWD.subList(LEAVING, CLIENTS);

  @Test
  void onAHeldDeviceExactlyTheExcessIsRefused() throws IOException {
    service.kit.holdLaunches();
    List<Socket> leaving = beginLeaving();
    service.awaitRequests(LEAVING);
    List<CompletableFuture<HttpResponse<String>>> answers = postStaying();
    Flux.fromIterable(answers)
        .flatMap(answer -> Mono.fromFuture(answer, true))
        .take(CLIENTS - PLACES)
        .blockLast(PATIENCE);
    service.awaitRequests(PLACES);
    service.kit.heldLaunch().block(PATIENCE);

    hangUp(leaving);
    service.awaitRequests(PLACES - LEAVING);
    service.kit.release();

    assertThat(checkAndCountRefusals(answers)).isEqualTo(CLIENTS - PLACES);
    service.await("memoryUsed", 0);
  }

  @Test
  void onARunningDeviceEveryAnswerIsRightOrARefusal() throws IOException {
    List<CompletableFuture<HttpResponse<String>>> answers = postStaying();
    hangUp(beginLeaving());

    assertThat(checkAndCountRefusals(answers)).isLessThanOrEqualTo(CLIENTS - PLACES);
    service.awaitRequests(0);
    service.await("memoryUsed", 0);
  }

  /** Every third has sent only half of its body. */
  private List<Socket> beginLeaving() throws IOException {
    List<Socket> sockets = new ArrayList<>();
    for (Client client : CROWD.subList(0, LEAVING)) {
      int sent = client.body().length / (sockets.size() % 3 == 0 ? 2 : 1);
      sockets.add(service.begin(client.path(), client.body(), sent));
    }
    return sockets;
  }

  private static void hangUp(List<Socket> sockets) throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private List<CompletableFuture<HttpResponse<String>>> postStaying() {
    return staying.stream().map(client -> service.postAsync(client.path(), client.body())).toList();
  }

  /** A client that was refused tries again once the others are done, and must then succeed. */
  private int checkAndCountRefusals(List<CompletableFuture<HttpResponse<String>>> answers) {
    answers.forEach(CompletableFuture::join);
    int refusals = 0;
    for (int i = 0; i < staying.size(); i++) {
      Client client = staying.get(i);
      HttpResponse<String> answer = answers.get(i).join();
      if (answer.statusCode() != 200) {
        refusals++;
        assertThat(detail(answer, 503)).contains("limit of 48 requests");
        assertThat(answer.headers().firstValue("Retry-After")).hasValue("1");
        answer = service.post(client.path(), client.body());
      }
      assertThat(rows(answer)).isEqualTo(client.rows());
    }
    return refusals;
  }
}
